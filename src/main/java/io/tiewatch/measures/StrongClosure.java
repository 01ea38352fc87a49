package io.tiewatch.measures;

import io.tiewatch.graph.Snapshot;
import java.util.Arrays;
import java.util.OptionalDouble;

/**
 * Strong triadic closure (Granovetter 1973): two nodes with strong ties to a third should be adjacent. A pair of one
 * node's strong ties is open if their other endpoints are not adjacent.
 */
public final class StrongClosure {
    /** The maximum tie count for which the open fraction is computed exactly rather than sampled. */
    static final int MAX_EXACT_TIES = 200_000;

    private final Snapshot graph;
    private final boolean[] strong;
    private final int[] strongTieCounts;

    /** @param strong whether each tie is strong, as classified by {@link StrengthRanks} */
    public StrongClosure(Snapshot graph, boolean[] strong) {
        this.graph = graph;
        this.strong = strong;
        strongTieCounts = new int[graph.nodes()];
        for (int tie = 0; tie < strong.length; tie++) {
            int increment = strong[tie] ? 1 : 0;
            strongTieCounts[graph.a(tie)] += increment;
            strongTieCounts[graph.b(tie)] += increment;
        }
    }

    /** Returns the strong tie count of each node. */
    public int[] getStrongTieCounts() {
        return strongTieCounts;
    }

    /**
     * Returns each node's open pair count. Visits each triangle once, from its node of highest degree: O(m^1.5) at
     * worst.
     */
    public long[] countOpenPairs() {
        long[] openCounts = new long[graph.nodes()];
        Arrays.setAll(openCounts, this::countPairs);
        int[] rowOffsets = new int[graph.nodes() + 1];
        int[] lower = buildLowerNeighbours(rowOffsets);
        int[] slotsByNode = new int[graph.nodes()];
        Arrays.fill(slotsByNode, -1);
        for (int node = 0; node < graph.nodes(); node++) {
            int first = rowOffsets[node];
            for (int slot = first; slot < rowOffsets[node + 1]; slot++) {
                slotsByNode[lower[slot] >>> 1] = slot;
            }
            for (int slot = first; slot < rowOffsets[node + 1]; slot++) {
                int firstEntry = lower[slot];
                for (int index = rowOffsets[firstEntry >>> 1], end = rowOffsets[(firstEntry >>> 1) + 1];
                        index < end;
                        index++) {
                    int secondEntry = lower[index];
                    int closingSlot = slotsByNode[secondEntry >>> 1];
                    if (closingSlot >= first) {
                        openCounts[node] -= firstEntry & lower[closingSlot] & 1;
                        openCounts[firstEntry >>> 1] -= firstEntry & secondEntry & 1;
                        openCounts[secondEntry >>> 1] -= secondEntry & lower[closingSlot] & 1;
                    }
                }
            }
        }
        return openCounts;
    }

    /**
     * Returns the fraction of pairs that are open, or empty if there is no pair. Sampled with a fixed seed above
     * {@code MAX_EXACT_TIES} ties.
     */
    public OptionalDouble computeOpenFraction() {
        long pairCount = 0;
        for (int node = 0; node < graph.nodes(); node++) {
            pairCount += countPairs(node);
        }
        if (pairCount == 0) {
            return OptionalDouble.empty();
        }
        return OptionalDouble.of(
                graph.ties() <= MAX_EXACT_TIES
                        ? (double) Arrays.stream(countOpenPairs()).sum() / pairCount
                        : new StrongPairSampler(graph, strong, strongTieCounts).estimateOpenFraction(pairCount));
    }

    private long countPairs(int node) {
        return StrongPairSampler.countPairs(strongTieCounts[node]);
    }

    /**
     * Builds CSR rows of the lower-degree neighbours that share a triangle, and fills {@code rowOffsets}. An entry is
     * {@code neighbour << 1}, with bit 0 set for a strong tie.
     */
    private int[] buildLowerNeighbours(int[] rowOffsets) {
        int[] common = graph.common();
        int[] owners = new int[graph.ties()];
        for (int tie = 0; tie < owners.length; tie++) {
            int owner = graph.degree(graph.a(tie)) > graph.degree(graph.b(tie)) ? graph.a(tie) : graph.b(tie);
            owners[tie] = common[tie] > 0 ? owner : -1;
        }
        LabelIndex rows = LabelIndex.of(owners, graph.nodes());
        System.arraycopy(rows.offsets(), 0, rowOffsets, 0, rowOffsets.length);
        int[] lower = rows.members();
        for (int slot = 0; slot < lower.length; slot++) {
            int tie = lower[slot];
            lower[slot] = (graph.a(tie) ^ graph.b(tie) ^ owners[tie]) << 1 | (strong[tie] ? 1 : 0);
        }
        return lower;
    }
}
