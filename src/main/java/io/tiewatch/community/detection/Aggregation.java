package io.tiewatch.community.detection;

import io.tiewatch.concurrent.ParallelRanges;
import io.tiewatch.measures.BranchlessMath;
import java.util.List;

/**
 * The last phase of Louvain and Leiden: each part becomes one node of the next level. Ties are first scattered to their
 * parts and then summed, so that both passes read memory sequentially.
 */
final class Aggregation {
    /** The slots that hold one parallel task's merged rows. */
    private record SlotRange(int start, int length) {}

    private final AggregatedGraph level;
    private final int[] part;

    /** The first slot of each part, which has capacity for all ties of its nodes. */
    private final int[] starts;

    private final int[] ends;
    private final int[] offsets;
    private final int[] neighbours;
    private final float[] weights;

    private Aggregation(AggregatedGraph level, int[] part, int[] starts) {
        this.level = level;
        this.part = part;
        this.starts = starts;
        ends = starts.clone();
        offsets = new int[starts.length];
        neighbours = new int[starts[starts.length - 1]];
        weights = new float[neighbours.length];
    }

    /** @param part each node's part, below {@code partCount} */
    static AggregatedGraph of(AggregatedGraph level, int[] part, int partCount) {
        double[] volume = new double[partCount];
        int[] memberCounts = new int[partCount];
        int[] starts = new int[partCount + 1];
        for (int node = 0; node < part.length; node++) {
            volume[part[node]] += level.volume()[node];
            memberCounts[part[node]] += level.memberCounts()[node];
            starts[part[node] + 1] += level.offsets()[node + 1] - level.offsets()[node];
        }
        computePrefixSums(starts);
        return new Aggregation(level, part, starts).build(volume, memberCounts);
    }

    private AggregatedGraph build(double[] volume, int[] memberCounts) {
        List<SlotRange> ranges = ParallelRanges.map(starts, (from, to) -> {
            scatterTies(from, to);
            return mergeParallelTies(from, to);
        });
        int index = 0;
        for (SlotRange range : ranges) {
            if (range.start() != index) {
                System.arraycopy(neighbours, range.start(), neighbours, index, range.length());
                System.arraycopy(weights, range.start(), weights, index, range.length());
            }
            index += range.length();
        }
        computePrefixSums(offsets);
        return new AggregatedGraph(offsets, neighbours, weights, volume, memberCounts, level.totalVolume(), 0);
    }

    private void scatterTies(int from, int to) {
        int[] rows = level.offsets();
        int[] fineNeighbours = level.neighbours();
        float[] fineWeights = level.weights();
        for (int node = 0; node < part.length; node++) {
            int ownPart = part[node];
            if (ownPart >= from && ownPart < to) {
                int index = ends[ownPart];
                for (int slot = rows[node], end = rows[node + 1]; slot < end; slot++) {
                    int otherPart = part[fineNeighbours[slot]];
                    neighbours[index] = otherPart;
                    weights[index] = fineWeights[slot];
                    // A tie within the part is overwritten by the next.
                    index += 1 - BranchlessMath.isEqual(otherPart, ownPart);
                }
                ends[ownPart] = index;
            }
        }
    }

    /** Merges in place: a row never grows, so the write index never passes the read index. */
    private SlotRange mergeParallelTies(int from, int to) {
        double[] links = new double[ends.length];
        int index = starts[from];
        for (int row = from; row < to; row++) {
            int first = index;
            for (int slot = starts[row], end = ends[row]; slot < end; slot++) {
                int otherPart = neighbours[slot];
                double link = links[otherPart];
                neighbours[index] = otherPart;
                index += BranchlessMath.isZero(link);
                links[otherPart] = link + weights[slot];
            }
            for (int slot = first; slot < index; slot++) {
                weights[slot] = (float) links[neighbours[slot]];
                links[neighbours[slot]] = 0;
            }
            offsets[row + 1] = index - first;
        }
        return new SlotRange(starts[from], index - starts[from]);
    }

    static void computePrefixSums(int[] counts) {
        for (int index = 1; index < counts.length; index++) {
            counts[index] += counts[index - 1];
        }
    }
}
