package io.tiewatch.graph;

import it.unimi.dsi.fastutil.ints.IntArrayList;

/**
 * A snapshot, and which ties may differ from those of the snapshot that it was built from.
 *
 * @param previousNames the name array of that snapshot, which identifies it without retaining its ties
 * @param retainedNodeCount the nodes that continue from that snapshot. One that left and returned does not
 * @param tiePairs in tie order, pairs of an id in that snapshot and an id in {@code graph}; -1 where the tie is absent
 */
public record PatchedSnapshot(Snapshot graph, byte[][] previousNames, int retainedNodeCount, IntArrayList tiePairs) {

    /** Whether {@code tiePairs} describes the difference from {@code previous}, with which {@code commonNameCount} names are shared. */
    @SuppressWarnings({"ArrayEquals", "ReferenceEquality"})
    public boolean isPatchOf(Snapshot previous, int commonNameCount) {
        return previous.names() == previousNames && commonNameCount == retainedNodeCount;
    }
}
