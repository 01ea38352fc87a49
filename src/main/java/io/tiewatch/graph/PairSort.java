package io.tiewatch.graph;

import java.util.Arrays;

/** Stable sort of node pairs: a counting sort by the first node, then a sort of each run by the second. */
public final class PairSort {
    private PairSort() {}

    /** Sorts {@code a} and {@code b} together, in place, and returns each pair's original index. */
    public static int[] sort(int[] a, int[] b, int nodeCount) {
        int[] runEnds = new int[nodeCount + 1];
        for (int node : a) {
            runEnds[node + 1]++;
        }
        for (int node = 0; node < nodeCount; node++) {
            runEnds[node + 1] += runEnds[node];
        }
        long[] packed = new long[a.length];
        for (int pair = 0; pair < a.length; pair++) {
            packed[runEnds[a[pair]]++] = (long) b[pair] << 32 | pair;
        }
        int[] originalIndexes = new int[a.length];
        for (int node = 0, index = 0; node < nodeCount; node++) {
            if (runEnds[node] - index > 1) {
                Arrays.sort(packed, index, runEnds[node]);
            }
            for (; index < runEnds[node]; index++) {
                a[index] = node;
                b[index] = (int) (packed[index] >>> 32);
                originalIndexes[index] = (int) packed[index];
            }
        }
        return originalIndexes;
    }
}
