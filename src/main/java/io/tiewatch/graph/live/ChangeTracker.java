package io.tiewatch.graph.live;

import com.google.common.base.Suppliers;
import io.tiewatch.graph.PatchedSnapshot;
import io.tiewatch.graph.Snapshot;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.Supplier;

/** Records what changed in a live graph since its last snapshot, so that the next one reads only that from the graph. */
final class ChangeTracker {

    private final LiveGraph graph;
    private final BitSet changedTies = new BitSet();

    /** Pairs of node ids in the last snapshot, since live ids are reused. */
    private final IntArrayList endedPairs = new IntArrayList();

    /** For each live node, its id in the last snapshot, or -1. */
    private int[] snapshotNodes = {};

    private int snapshotNodeCount;
    private Supplier<Snapshot> lastSnapshot = () -> Snapshot.EMPTY;

    ChangeTracker(LiveGraph graph) {
        this.graph = graph;
    }

    void addNode(int node) {
        snapshotNodes = IntArrays.grow(snapshotNodes, node + 1);
        snapshotNodes[node] = -1;
    }

    /** Call for a tie that formed, or whose values changed. */
    void markChanged(int tie) {
        changedTies.set(tie);
    }

    void markEnded(int tie) {
        changedTies.clear(tie);
        int a = snapshotNodes[graph.getNodeA(tie)];
        int b = snapshotNodes[graph.getNodeB(tie)];
        if ((a | b) >= 0) {
            endedPairs.add(a);
            endedPairs.add(b);
        }
    }

    /** Captures the changes. The result builds the snapshot once, on any thread, and then releases the previous one. */
    Supplier<PatchedSnapshot> captureSnapshot() {
        byte[][] names = new byte[graph.getNodeCount()][];
        int[] previousToCurrent = new int[snapshotNodeCount];
        Arrays.fill(previousToCurrent, -1);
        snapshotNodeCount = 0;
        for (int node : graph.getSortedNodes()) {
            int current = graph.getDegree(node) > 0 ? snapshotNodeCount++ : -1;
            if (snapshotNodes[node] >= 0) {
                previousToCurrent[snapshotNodes[node]] = current;
            }
            if (current >= 0) {
                names[current] = graph.getName(node);
            }
            snapshotNodes[node] = current;
        }
        SnapshotPatch patch =
                new SnapshotPatch(names, previousToCurrent, graph.getTieCount(), drainChanges(previousToCurrent));
        Supplier<Snapshot> previous = lastSnapshot;
        Supplier<PatchedSnapshot> patched = Suppliers.memoize(() -> patch.applyTo(previous.get()));
        lastSnapshot = () -> patched.get().graph();
        return patched;
    }

    private TieColumns drainChanges(int[] previousToCurrent) {
        int endedCount = 0;
        int[] pairs = endedPairs.elements();
        for (int index = 0; index < endedPairs.size(); index += 2) {
            int a = previousToCurrent[pairs[index]];
            int b = previousToCurrent[pairs[index + 1]];
            pairs[2 * endedCount] = a;
            pairs[2 * endedCount + 1] = b;
            endedCount += (a | b) >= 0 ? 1 : 0;
        }
        TieColumns changes = TieColumns.allocate(endedCount + changedTies.cardinality());
        for (int index = 0; index < endedCount; index++) {
            changes.setTie(index, pairs[2 * index], pairs[2 * index + 1], 0, 0, 0);
        }
        for (int index = endedCount, tie = changedTies.nextSetBit(0); tie >= 0; tie = changedTies.nextSetBit(tie + 1)) {
            changes.setTie(
                    index++,
                    snapshotNodes[graph.getNodeA(tie)],
                    snapshotNodes[graph.getNodeB(tie)],
                    graph.getStrength(tie),
                    graph.getTieEventCount(tie),
                    graph.getCommonCount(tie));
        }
        changedTies.clear();
        endedPairs.clear();
        return changes;
    }
}
