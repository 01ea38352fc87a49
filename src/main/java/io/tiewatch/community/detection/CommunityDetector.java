package io.tiewatch.community.detection;

import io.tiewatch.community.PartitionSums;
import io.tiewatch.graph.Snapshot;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Runs {@link Leiden} on one graph, and repeats it until an estimated resolution agrees with the result. Deterministic. */
public record CommunityDetector(Snapshot graph, double[] weights, long seed) {
    /** A resolution is kept while the estimate is within this factor of it, so that it is steady across windows. */
    private static final double TOLERANCE_FACTOR = 1.5;

    private static final int MAX_ESTIMATE_ROUNDS = 6;

    /** A cold start on a large graph leaves a few groups joined or divided, which later windows would report as events. */
    private static final int POLISH_ROUNDS = 3;

    public record Partition(PartitionSums sums, Resolution resolution) {

        /** Each node's community, numbered from 0. */
        public int[] labels() {
            return sums.getLabels();
        }
    }

    public Partition createPartition(int[] labels, Resolution resolution) {
        return new Partition(new PartitionSums(graph, weights, labels), resolution);
    }

    /** Detects without an initial partition. */
    public Partition detectCommunities(Resolution initial) {
        Partition partition = iterateResolution(initial, leiden -> leiden.detectCommunities(graph, weights));
        if (!initial.estimated() || graph.nodes() == 0) {
            return partition;
        }
        int[] labels = partition.labels();
        int[] degrees = IntStream.range(0, graph.nodes()).map(graph::degree).toArray();
        for (int round = 1; round <= POLISH_ROUNDS; round++) {
            labels = new Leiden(partition.resolution(), seed + round)
                    .updateCommunities(graph, weights, new WarmStart(labels, degrees, 0));
        }
        return createPartition(labels, partition.resolution());
    }

    public Partition updateCommunities(Resolution previous, WarmStart start) {
        return iterateResolution(previous, leiden -> leiden.updateCommunities(graph, weights, start));
    }

    private Partition iterateResolution(Resolution initial, Function<Leiden, int[]> detection) {
        Resolution resolution = initial;
        for (int round = 1; ; round++) {
            Partition partition = createPartition(detection.apply(new Leiden(resolution, seed)), resolution);
            if (!resolution.estimated() || round == MAX_ESTIMATE_ROUNDS) {
                return partition;
            }
            double estimate =
                    ResolutionEstimator.estimateResolution(partition.sums().getModularity(), graph.ties());
            if (Math.max(estimate / resolution.value(), resolution.value() / estimate) < TOLERANCE_FACTOR) {
                return partition;
            }
            resolution = new Resolution(estimate, true);
        }
    }
}
