package io.tiewatch.community.detection;

import io.tiewatch.measures.BranchlessMath;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/**
 * The first phase of Louvain and Leiden: each node moves to the neighbouring community with the highest gain. Only
 * active nodes are visited, and a move activates the neighbours outside the destination community.
 */
final class LocalMoving {
    /** Almost always suffices for convergence, and bounds the visits to a hub during a long chain of moves. */
    static final int MAX_SWEEPS = 24;

    /** A gain below this fraction of a node's volume is treated as rounding error. */
    private static final double GAIN_TOLERANCE = 1e-9;

    /** A part below this fraction of its community's volume is a fragment, not one side of a split. */
    private static final double MAX_FRAGMENT_FRACTION = 0.15;

    private final AggregatedGraph level;
    private final QualityFunction quality;
    private final int[] community;
    private final boolean[] active;

    /** For each label, its volume and its link weight to the current node; interleaved to share a cache line. */
    private final double[] table;

    private final int[] sizes;
    private final IntArrayList freeLabels = new IntArrayList();
    private int[] neighbourLabels = new int[64];

    /**
     * Modifies {@code community} and {@code active}. Labels must be below {@code establishedCount} plus the node count.
     */
    LocalMoving(AggregatedGraph level, QualityFunction quality, int[] community, boolean[] active) {
        this.level = level;
        this.quality = quality;
        this.community = community;
        this.active = active;
        sizes = new int[quality.establishedCount() + level.getNodeCount()];
        table = new double[2 * sizes.length];
        for (int node = 0; node < community.length; node++) {
            table[2 * community[node]] += level.volume()[node];
            sizes[community[node]]++;
        }
        for (int label = quality.establishedCount(); label < sizes.length; label++) {
            if (sizes[label] == 0) {
                freeLabels.add(label);
            }
        }
    }

    static boolean[] createAllActiveFlags(int nodeCount) {
        boolean[] active = new boolean[nodeCount];
        Arrays.fill(active, true);
        return active;
    }

    /** Returns the modularity gain. */
    double moveNodes(int[] order, int maxSweeps) {
        double totalGain = 0;
        for (int sweep = 0; sweep < maxSweeps; sweep++) {
            double gain = runSweep(order);
            totalGain += gain;
            if (gain == 0) {
                break;
            }
        }
        return totalGain == 0 ? 0 : 2 * totalGain / level.totalVolume();
    }

    private double runSweep(int[] order) {
        double gain = 0;
        for (int index = 0, end = level.getMovableCount(); index < end; index++) {
            int node = order[index];
            if (active[node]) {
                active[node] = false;
                gain += visitNode(node);
            }
        }
        return gain;
    }

    private double visitNode(int node) {
        int count = accumulateLinkWeights(node);
        int currentLabel = community[node];
        double volume = level.volume()[node];
        double cost = volume * quality.scaledResolution();
        int memberCount = level.memberCounts()[node];
        double remainingVolume = table[2 * currentLabel] - volume;
        double currentValue = table[2 * currentLabel + 1]
                - cost * remainingVolume
                - quality.computeJoinPenalty(memberCount, volume, remainingVolume);
        double movePenalty = computeMovePenalty(node, currentLabel);
        // A move between two new communities has no penalty.
        int penalizedLabelLimit = currentLabel < quality.establishedCount() ? sizes.length : quality.establishedCount();
        int bestLabel = currentLabel;
        double bestValue = currentValue + GAIN_TOLERANCE * volume;
        double singletonValue = currentLabel < quality.establishedCount()
                ? -quality.computeSplitPenalty(memberCount, table[2 * currentLabel + 1], table[2 * currentLabel])
                : 0;
        if (bestValue < singletonValue && sizes[currentLabel] > 1) {
            bestLabel = freeLabels.topInt();
            bestValue = singletonValue;
        }
        for (int index = 0; index < count; index++) {
            int label = neighbourLabels[index];
            double value =
                    table[2 * label + 1] - cost * table[2 * label] - (label < penalizedLabelLimit ? movePenalty : 0);
            table[2 * label + 1] = 0;
            if (value > bestValue && label != currentLabel) {
                value -= quality.computeJoinPenalty(memberCount, volume, table[2 * label]);
                if (value > bestValue) {
                    bestLabel = label;
                    bestValue = value;
                }
            }
        }
        if (bestLabel == currentLabel) {
            return 0;
        }
        moveNode(node, currentLabel, bestLabel);
        return bestValue - currentValue;
    }

    /** Returns 0 for a new node, and for a node or fragment with no tie to the rest of its community. */
    private double computeMovePenalty(int node, int currentLabel) {
        int memberCount = level.memberCounts()[node];
        if (currentLabel >= quality.establishedCount()) {
            return memberCount == 1 ? 0 : quality.computeMovePenalty(memberCount);
        }
        boolean disconnected = table[2 * currentLabel + 1] == 0
                && (memberCount == 1 || level.volume()[node] < MAX_FRAGMENT_FRACTION * table[2 * currentLabel]);
        return disconnected ? 0 : quality.computeMovePenalty(memberCount);
    }

    private int accumulateLinkWeights(int node) {
        int[] neighbours = level.neighbours();
        float[] weights = level.weights();
        int from = level.offsets()[node];
        int to = level.offsets()[node + 1];
        if (to - from > neighbourLabels.length) {
            neighbourLabels = new int[2 * (to - from)];
        }
        int count = 0;
        for (int slot = from; slot < to; slot++) {
            int label = community[neighbours[slot]];
            double link = table[2 * label + 1];
            neighbourLabels[count] = label;
            count += BranchlessMath.isZero(link);
            table[2 * label + 1] = link + weights[slot];
        }
        return count;
    }

    private void moveNode(int node, int from, int to) {
        if (sizes[to]++ == 0) {
            freeLabels.popInt();
        }
        if (--sizes[from] == 0 && from >= quality.establishedCount()) {
            freeLabels.add(from);
        }
        table[2 * from] = sizes[from] == 0 ? 0 : table[2 * from] - level.volume()[node];
        table[2 * to] += level.volume()[node];
        community[node] = to;
        int[] neighbours = level.neighbours();
        for (int slot = level.offsets()[node], end = level.offsets()[node + 1]; slot < end; slot++) {
            active[neighbours[slot]] |= community[neighbours[slot]] != to;
        }
    }
}
