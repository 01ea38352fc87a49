package io.tiewatch.window;

import io.tiewatch.community.tracking.CommunityAssignment;

/** The community id of each node in one window. Immutable, and much smaller than the window. */
public final class Membership {

    /** The community id of a node that was not in the window. Valid ids start at 1. */
    public static final long UNKNOWN = 0;

    public static final Membership NONE = new Membership(CommunityAssignment.EMPTY);

    private final CommunityAssignment assignment;
    private final long[] ids;

    Membership(CommunityAssignment assignment) {
        this.assignment = assignment;
        ids = assignment.getIds();
    }

    /** In UTF-8, in code point order: the array of the window's snapshot. */
    public byte[][] getNames() {
        return assignment.names();
    }

    /** @param node an index in {@link #getNames()} */
    public long getCommunityId(int node) {
        return ids[assignment.communityOf()[node]];
    }
}
