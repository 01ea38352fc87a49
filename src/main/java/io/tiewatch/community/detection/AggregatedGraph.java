package io.tiewatch.community.detection;

import io.tiewatch.concurrent.ParallelRanges;
import io.tiewatch.graph.Snapshot;
import io.tiewatch.measures.LabelIndex;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * One level of the aggregation hierarchy: a graph in compressed sparse row format whose nodes are sets of base nodes.
 *
 * @param weights the positive weight of each slot
 * @param volume for each node, the weighted degree of its members, including internal ties
 * @param memberCounts for each node, the number of base nodes that it contains
 * @param totalVolume the sum of {@code volume}
 * @param pinnedCount this many nodes, those with the highest ids, are excluded from local moving
 */
record AggregatedGraph(
        int[] offsets,
        int[] neighbours,
        float[] weights,
        double[] volume,
        int[] memberCounts,
        double totalVolume,
        int pinnedCount) {
    private static final int MAX_SHUFFLED_RUN_COUNT = 2048;

    /** Creates the base level with the node ids of {@code graph}. */
    static AggregatedGraph of(Snapshot graph, double[] tieWeights) {
        int[] offsets = graph.offsets();
        int[] tieAt = graph.tieAt();
        WeightScale scale = WeightScale.of(tieWeights);
        float[] scaled = new float[tieWeights.length];
        for (int tie = 0; tie < scaled.length; tie++) {
            scaled[tie] = scale.scaleWeight(tieWeights[tie]);
        }
        float[] weights = new float[tieAt.length];
        ParallelRanges.run(offsets, (from, to) -> {
            for (int slot = offsets[from]; slot < offsets[to]; slot++) {
                weights[slot] = scaled[tieAt[slot]];
            }
        });
        return createBaseLevel(offsets, graph.neighbours(), weights);
    }

    int getNodeCount() {
        return volume.length;
    }

    int getMovableCount() {
        return getNodeCount() - pinnedCount;
    }

    /** Each node in a community of its own. */
    int[] createSingletonPartition() {
        int[] community = new int[getNodeCount()];
        Arrays.setAll(community, node -> node);
        return community;
    }

    /**
     * Returns the nodes in random order, with the pinned ones last. A large level is shuffled in short runs, so that reads
     * stay sequential.
     */
    int[] createVisitOrder(SplittableRandom random) {
        int movableCount = getMovableCount();
        int runLength = movableCount / MAX_SHUFFLED_RUN_COUNT + 1;
        int[] starts = new int[Math.ceilDiv(movableCount, runLength)];
        for (int index = 0; index < starts.length; index++) {
            int other = random.nextInt(index + 1);
            starts[index] = starts[other];
            starts[other] = index * runLength;
        }
        int[] order = createSingletonPartition();
        int position = 0;
        for (int start : starts) {
            for (int node = start; node < Math.min(start + runLength, movableCount); node++) {
                order[position++] = node;
            }
        }
        return order;
    }

    /** Splits each community into its connected components, which never lowers modularity. */
    int[] splitIntoComponents(int[] community) {
        int[] parts = new int[getNodeCount()];
        // A node's label until it is queued, and then -1.
        int[] pendingLabels = community.clone();
        int[] pendingCounts = LabelIndex.computeSizes(community, LabelIndex.countLabels(community));
        int[] queue = new int[parts.length + 1];
        int partCount = 0;
        for (int start = 0; start < parts.length; start++) {
            int label = pendingLabels[start];
            if (label < 0) {
                continue;
            }
            pendingLabels[start] = -1;
            queue[0] = start;
            int count = 1;
            // The search stops once it has reached the whole community, which takes few of a dense one's rows.
            for (int index = 0; index < count && count < pendingCounts[label]; index++) {
                for (int slot = offsets[queue[index]], end = offsets[queue[index] + 1]; slot < end; slot++) {
                    int other = neighbours[slot];
                    int isReached = pendingLabels[other] == label ? 1 : 0;
                    queue[count] = other;
                    count += isReached;
                    pendingLabels[other] |= -isReached;
                }
            }
            pendingCounts[label] -= count;
            for (int index = 0; index < count; index++) {
                parts[queue[index]] = partCount;
            }
            partCount++;
        }
        return parts;
    }

    private static AggregatedGraph createBaseLevel(int[] offsets, int[] neighbours, float[] weights) {
        double[] volume = new double[offsets.length - 1];
        double total = 0;
        for (int node = 0; node < volume.length; node++) {
            double sum = 0;
            for (int slot = offsets[node]; slot < offsets[node + 1]; slot++) {
                sum += weights[slot];
            }
            volume[node] = sum;
            total += sum;
        }
        int[] memberCounts = new int[volume.length];
        Arrays.fill(memberCounts, 1);
        return new AggregatedGraph(offsets, neighbours, weights, volume, memberCounts, total, 0);
    }
}
