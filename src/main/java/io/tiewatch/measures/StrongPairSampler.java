package io.tiewatch.measures;

import io.tiewatch.graph.Snapshot;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.SplittableRandom;

/** Samples pairs of strong ties that meet in a node, with a fixed seed, stratified by node in proportion to its pair count. */
final class StrongPairSampler {

    /** Bounds the standard error of the sampled fraction by 0.0025. */
    private static final int SAMPLE_COUNT = 40_000;

    private static final int BATCH_SIZE = 1024;

    private final Snapshot graph;
    private final boolean[] strong;
    private final int[] strongTieCounts;

    /** Pairs of a node and its number of samples. */
    private final IntArrayList strata = new IntArrayList();

    /** A bit for each node. */
    private final long[] sampledNodes;

    /** For each sampled node, the next slot of its row. */
    private final int[] cursors;

    StrongPairSampler(Snapshot graph, boolean[] strong, int[] strongTieCounts) {
        this.graph = graph;
        this.strong = strong;
        this.strongTieCounts = strongTieCounts;
        sampledNodes = new long[graph.nodes() / Long.SIZE + 1];
        cursors = new int[graph.nodes()];
    }

    static long countPairs(int tieCount) {
        return (long) tieCount * (tieCount - 1) / 2;
    }

    /** Call once. */
    double estimateOpenFraction(long pairCount) {
        int[] rows = new int[allocateSamples(pairCount)];
        fillRows(rows);
        SplittableRandom random = new SplittableRandom(0);
        int closedCount = 0;
        int sampleCount = 0;
        for (int stratum = 0; stratum < strata.size(); stratum += 2) {
            int node = strata.getInt(stratum);
            int neighbourCount = strongTieCounts[node];
            int rowStart = cursors[node] - neighbourCount;
            for (int sample = strata.getInt(stratum + 1); sample > 0; sample--) {
                int firstIndex = random.nextInt(neighbourCount);
                int secondIndex = (firstIndex + 1 + random.nextInt(neighbourCount - 1)) % neighbourCount;
                int first = rows[rowStart + firstIndex];
                int second = rows[rowStart + secondIndex];
                closedCount += (first | second) >= 0 && graph.tie(first, second) >= 0 ? 1 : 0;
                sampleCount++;
            }
        }
        return (double) (sampleCount - closedCount) / sampleCount;
    }

    /** Returns the total length of the sampled nodes' rows. */
    private int allocateSamples(long pairCount) {
        int slotCount = 0;
        int allocatedCount = 0;
        long cumulativePairCount = 0;
        for (int node = 0; node < graph.nodes(); node++) {
            cumulativePairCount += countPairs(strongTieCounts[node]);
            int sampleCount =
                    (int) Math.round((double) cumulativePairCount / pairCount * SAMPLE_COUNT) - allocatedCount;
            if (sampleCount > 0) {
                strata.add(node);
                strata.add(sampleCount);
                sampledNodes[node / Long.SIZE] |= 1L << node;
                cursors[node] = slotCount;
                slotCount += strongTieCounts[node];
                allocatedCount += sampleCount;
            }
        }
        return slotCount;
    }

    /** A row holds a node's strong neighbours, with -1 for one across a local bridge, whose pairs are all open. */
    private void fillRows(int[] rows) {
        int[] common = graph.common();
        // Tie t has the endpoints 2t and 2t + 1.
        int[] endpoints = new int[2 * BATCH_SIZE];
        for (int from = 0; from < strong.length; from += BATCH_SIZE) {
            int count = 0;
            for (int tie = from, end = Math.min(strong.length, from + BATCH_SIZE); tie < end; tie++) {
                int isStrong = strong[tie] ? 1 : 0;
                endpoints[count] = 2 * tie;
                count += isStrong & isSampled(graph.a(tie));
                endpoints[count] = 2 * tie + 1;
                count += isStrong & isSampled(graph.b(tie));
            }
            for (int index = 0; index < count; index++) {
                int tie = endpoints[index] >>> 1;
                int both = graph.a(tie) ^ graph.b(tie);
                int node = graph.a(tie) ^ (both & -(endpoints[index] & 1));
                rows[cursors[node]++] = (both ^ node) | -BranchlessMath.isEqual(common[tie], 0);
            }
        }
    }

    private int isSampled(int node) {
        return (int) (sampledNodes[node >>> 6] >>> node) & 1;
    }
}
