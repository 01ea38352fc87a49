package io.tiewatch.community.detection;

import io.tiewatch.graph.Snapshot;
import io.tiewatch.measures.LabelIndex;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * The Louvain algorithm (Blondel et al. 2008): move nodes, make each community a node, and repeat. About linear in the
 * ties, and deterministic for a seed. Unlike {@link Leiden}'s, a community may come out disconnected.
 */
public final class Louvain {
    private final double resolution;
    private final long seed;

    public Louvain(double resolution, long seed) {
        this.resolution = resolution;
        this.seed = seed;
    }

    /** Each node's community, numbered from 0 in the order of their first nodes. */
    public int[] detectCommunities(Snapshot graph, double[] weights) {
        AggregatedGraph level = AggregatedGraph.of(graph, weights);
        return optimizeLevel(
                level,
                QualityFunction.ofModularity(graph, level.totalVolume(), Resolution.ofFixed(resolution)),
                new SplittableRandom(seed));
    }

    private static int[] optimizeLevel(AggregatedGraph level, QualityFunction quality, SplittableRandom random) {
        int[] community = level.createSingletonPartition();
        new LocalMoving(level, quality, community, LocalMoving.createAllActiveFlags(level.getNodeCount()))
                .moveNodes(level.createVisitOrder(random), LocalMoving.MAX_SWEEPS);
        int communityCount = LabelIndex.renumberLabels(community, 0);
        if (communityCount < level.getNodeCount()) {
            int[] coarseCommunity = optimizeLevel(Aggregation.of(level, community, communityCount), quality, random);
            Arrays.setAll(community, node -> coarseCommunity[community[node]]);
        }
        return community;
    }
}
