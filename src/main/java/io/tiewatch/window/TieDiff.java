package io.tiewatch.window;

import io.tiewatch.community.tracking.NodeMatch;
import io.tiewatch.graph.PatchedSnapshot;
import io.tiewatch.graph.Snapshot;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntConsumer;

/**
 * The difference between the ties of two windows.
 */
public final class TieDiff {
    private final Snapshot previous;
    private final Snapshot current;
    private final NodeMatch match;

    /** The current ties that are new or differ in strength. */
    private final IntArrayList strengthChangedTies = new IntArrayList();

    /** The current ties that differ only in event count or common neighbour count. */
    private final BitSet countChangedTies = new BitSet();

    private final IntArrayList endedTies = new IntArrayList();

    private TieDiff(Snapshot previous, Snapshot current, NodeMatch match) {
        this.previous = previous;
        this.current = current;
        this.match = match;
    }

    /** Compares all ties. */
    public static TieDiff ofMerge(Snapshot previous, Snapshot current, NodeMatch match) {
        TieDiff diff = new TieDiff(previous, current, match);
        int tie = 0;
        for (int previousTie = 0; previousTie < previous.ties(); previousTie++) {
            // Negative if an endpoint was removed.
            long pair = (long) match.previousToCurrent()[previous.a(previousTie)] << 32
                    | match.previousToCurrent()[previous.b(previousTie)];
            while (diff.packEndpoints(tie) < pair) {
                diff.compareTies(-1, tie++);
            }
            diff.compareTies(previousTie, diff.packEndpoints(tie) == pair ? tie++ : -1);
        }
        while (tie < current.ties()) {
            diff.compareTies(-1, tie++);
        }
        return diff;
    }

    /** Compares only the ties that {@code patch} lists, if it was built from {@code previous}. */
    static TieDiff ofPatch(Snapshot previous, PatchedSnapshot patch, NodeMatch match) {
        if (!patch.isPatchOf(previous, match.retainedCount())) {
            return ofMerge(previous, patch.graph(), match);
        }
        TieDiff diff = new TieDiff(previous, patch.graph(), match);
        for (int index = 0; index < patch.tiePairs().size(); index += 2) {
            diff.compareTies(patch.tiePairs().getInt(index), patch.tiePairs().getInt(index + 1));
        }
        return diff;
    }

    public Snapshot getPreviousGraph() {
        return previous;
    }

    /** Whether both graphs have the same nodes, ties and strengths. */
    boolean isUnchanged() {
        return strengthChangedTies.isEmpty()
                && endedTies.isEmpty()
                && match.retainedCount() == previous.nodes()
                && match.retainedCount() == current.nodes();
    }

    /** The ids, in the previous graph, of the ties that ended. */
    public IntArrayList getEndedTies() {
        return endedTies;
    }

    /** Returns, for each current node, the number of its ties that formed, ended or changed in strength. */
    int[] countChangedTiesByNode() {
        // Indexes are offset by 1, so that removed nodes (-1) need no branch.
        int[] changed = new int[current.nodes() + 1];
        for (int index = 0; index < strengthChangedTies.size(); index++) {
            changed[current.a(strengthChangedTies.getInt(index)) + 1]++;
            changed[current.b(strengthChangedTies.getInt(index)) + 1]++;
        }
        for (int index = 0; index < endedTies.size(); index++) {
            changed[match.previousToCurrent()[previous.a(endedTies.getInt(index))] + 1]++;
            changed[match.previousToCurrent()[previous.b(endedTies.getInt(index))] + 1]++;
        }
        return Arrays.copyOfRange(changed, 1, changed.length);
    }

    /** Returns the current ties that are new or have any changed value. */
    public BitSet findChangedTies() {
        int[] degreeDeltas = new int[current.nodes()];
        for (int node = 0; node < degreeDeltas.length; node++) {
            int previousId = match.currentToPrevious()[node];
            degreeDeltas[node] = current.degree(node) - (previousId < 0 ? 0 : previous.degree(previousId));
        }
        // Overlap and Jaccard follow from the common neighbours and the sum of the two degrees, and are 0 with none.
        int[] common = current.common();
        long[] words = new long[common.length / Long.SIZE + 1];
        for (int tie = 0; tie < common.length; tie++) {
            long overlapChange = (long) common[tie] * (degreeDeltas[current.a(tie)] + degreeDeltas[current.b(tie)]);
            words[tie / Long.SIZE] |= ((overlapChange | -overlapChange) >>> 63) << tie;
        }
        BitSet changed = BitSet.valueOf(words);
        changed.or(countChangedTies);
        strengthChangedTies.forEach((IntConsumer) changed::set);
        return changed;
    }

    /** One of the two ids may be -1, for a tie that formed or ended. */
    private void compareTies(int previousTie, int tie) {
        if (tie < 0) {
            endedTies.add(previousTie);
        } else if (previousTie < 0 || current.strength(tie) != previous.strength(previousTie)) {
            strengthChangedTies.add(tie);
        } else if (current.events(tie) != previous.events(previousTie)
                || current.common()[tie] != previous.common()[previousTie]) {
            countChangedTies.set(tie);
        }
    }

    private long packEndpoints(int tie) {
        return tie < current.ties() ? (long) current.a(tie) << 32 | current.b(tie) : Long.MAX_VALUE;
    }
}
