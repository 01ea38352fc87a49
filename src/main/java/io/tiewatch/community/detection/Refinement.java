package io.tiewatch.community.detection;

import io.tiewatch.concurrent.ParallelRanges;
import io.tiewatch.measures.BranchlessMath;
import io.tiewatch.measures.LabelIndex;

/**
 * Leiden's second phase: within each community, singleton nodes join the part with the highest gain. The parts become
 * the next level's nodes, so a community can later lose a part or split.
 *
 * <p>A part's label is an index in its community's range of the member list. One read then yields both a neighbour's
 * community and its part, and communities can be refined in parallel.
 */
final class Refinement {
    private final AggregatedGraph level;
    private final QualityFunction quality;
    private final LabelIndex communities;
    private final int[] part;

    /** For each part, its volume and its link weight to the current node. */
    private final double[] table;

    private final boolean[] joined;

    Refinement(AggregatedGraph level, QualityFunction quality, LabelIndex communities) {
        this.level = level;
        this.quality = quality;
        this.communities = communities;
        part = new int[level.getNodeCount()];
        table = new double[2 * part.length];
        joined = new boolean[part.length];
        for (int index = 0; index < part.length; index++) {
            int node = communities.members()[index];
            part[node] = index;
            table[2 * index] = level.volume()[node];
        }
    }

    /**
     * Returns each node's part, numbered from 0 in community order, for memory locality on the next level.
     *
     * @param frozen by label, whether a community is excluded from splitting; labels beyond its length are not
     * @param secondSweep whether every node is reassigned once more, since one misassigned node can prevent a split
     */
    int[] refinePartition(boolean[] frozen, boolean secondSweep) {
        int[] offsets = communities.offsets();
        ParallelRanges.run(offsets, (first, last) -> {
            int[] neighbourLabels = new int[findMaxCommunitySize(first, last) + 1];
            for (int community = first; community < last; community++) {
                if (community < frozen.length && frozen[community]) {
                    assignSinglePart(offsets[community], offsets[community + 1]);
                } else if (communities.getGroupSize(community) > 1) {
                    runSweep(offsets[community], offsets[community + 1], neighbourLabels, false);
                    if (secondSweep) {
                        runSweep(offsets[community], offsets[community + 1], neighbourLabels, true);
                    }
                }
            }
        });
        return renumberParts();
    }

    private int findMaxCommunitySize(int first, int last) {
        int maxSize = 0;
        for (int community = first; community < last; community++) {
            maxSize = Math.max(maxSize, communities.getGroupSize(community));
        }
        return maxSize;
    }

    private void assignSinglePart(int from, int to) {
        for (int index = from; index < to; index++) {
            part[communities.members()[index]] = from;
        }
    }

    private void runSweep(int from, int to, int[] neighbourLabels, boolean includeJoined) {
        for (int index = from; index < to; index++) {
            if (includeJoined || !joined[index]) {
                int node = communities.members()[index];
                assignBestPart(node, neighbourLabels, accumulateLinkWeights(node, from, to, neighbourLabels));
            }
        }
    }

    private int accumulateLinkWeights(int node, int from, int to, int[] neighbourLabels) {
        int[] neighbours = level.neighbours();
        float[] weights = level.weights();
        int count = 0;
        for (int slot = level.offsets()[node], end = level.offsets()[node + 1]; slot < end; slot++) {
            int label = part[neighbours[slot]];
            if (label >= from && label < to) {
                double link = table[2 * label + 1];
                neighbourLabels[count] = label;
                count += BranchlessMath.isZero(link);
                table[2 * label + 1] = link + weights[slot];
            }
        }
        return count;
    }

    private void assignBestPart(int node, int[] neighbourLabels, int count) {
        double volume = level.volume()[node];
        double cost = volume * quality.scaledResolution();
        int memberCount = level.memberCounts()[node];
        int bestLabel = part[node];
        table[2 * bestLabel] -= volume;
        double bestValue = table[2 * bestLabel + 1]
                - cost * table[2 * bestLabel]
                - quality.computeJoinPenalty(memberCount, volume, table[2 * bestLabel]);
        for (int index = 0; index < count; index++) {
            int label = neighbourLabels[index];
            double value = table[2 * label + 1] - cost * table[2 * label];
            table[2 * label + 1] = 0;
            if (value > bestValue) {
                value -= quality.computeJoinPenalty(memberCount, volume, table[2 * label]);
                if (value > bestValue) {
                    bestLabel = label;
                    bestValue = value;
                }
            }
        }
        table[2 * bestLabel] += volume;
        joined[bestLabel] = true;
        part[node] = bestLabel;
    }

    private int[] renumberParts() {
        int[] newLabels = new int[part.length];
        for (int label : part) {
            newLabels[label] = 1;
        }
        for (int label = 0, count = 0; label < newLabels.length; label++) {
            int used = newLabels[label];
            newLabels[label] = count;
            count += used;
        }
        for (int node = 0; node < part.length; node++) {
            part[node] = newLabels[part[node]];
        }
        return part;
    }
}
