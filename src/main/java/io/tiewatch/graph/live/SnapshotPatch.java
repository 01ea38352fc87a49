package io.tiewatch.graph.live;

import io.tiewatch.graph.PatchedSnapshot;
import io.tiewatch.graph.Snapshot;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/**
 * The difference between two consecutive snapshots of a live graph. It shares no mutable state with the graph.
 *
 * @param names of the new snapshot, as is {@code tieCount}
 * @param previousToCurrent for each node of the previous snapshot, its new id, or -1
 * @param changes in any order, by new node ids. A tie without events has ended. Of two entries for a pair, the later applies.
 */
record SnapshotPatch(byte[][] names, int[] previousToCurrent, int tieCount, TieColumns changes) {
    /** Merges the changes into the ties of {@code previous}. Call it once, since it sorts their endpoints in place. */
    PatchedSnapshot applyTo(Snapshot previous) {
        int changeCount = changes.a().length;
        TieColumns sorted = changes.sortByEndpoints(names.length);
        TieColumns merged = TieColumns.allocate(tieCount);
        IntArrayList tiePairs = new IntArrayList(2 * changeCount);
        int[] previousCommon = previous.common();
        int count = 0;
        int tie = 0;
        for (int index = 0; index <= changeCount; index++) {
            long changedPair = getChangedPair(index);
            if (index < changeCount && changedPair == getChangedPair(index + 1)) {
                continue;
            }
            int replacedTie = -1;
            for (; tie < previous.ties(); tie++) {
                int a = previousToCurrent[previous.a(tie)];
                int b = previousToCurrent[previous.b(tie)];
                // Negative if an endpoint was removed.
                long pair = (long) a << 32 | b;
                if (pair >= changedPair) {
                    replacedTie = pair == changedPair ? tie++ : -1;
                    break;
                }
                if (pair >= 0) {
                    merged.setTie(count++, a, b, previous.strength(tie), previous.events(tie), previousCommon[tie]);
                } else {
                    tiePairs.add(tie);
                    tiePairs.add(-1);
                }
            }
            boolean isTied = index < changeCount && sorted.events()[index] > 0;
            if (isTied || replacedTie >= 0) {
                tiePairs.add(replacedTie);
                tiePairs.add(isTied ? count : -1);
            }
            if (isTied) {
                merged.setTie(
                        count++,
                        sorted.a()[index],
                        sorted.b()[index],
                        sorted.strength()[index],
                        sorted.events()[index],
                        sorted.common()[index]);
            }
        }
        return new PatchedSnapshot(
                new Snapshot(names, merged.a(), merged.b(), merged.strength(), merged.events(), merged.common()),
                previous.names(),
                (int) Arrays.stream(previousToCurrent).filter(node -> node >= 0).count(),
                tiePairs);
    }

    private long getChangedPair(int index) {
        return index < changes.a().length ? (long) changes.a()[index] << 32 | changes.b()[index] : Long.MAX_VALUE;
    }
}
