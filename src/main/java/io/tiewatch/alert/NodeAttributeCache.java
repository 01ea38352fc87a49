package io.tiewatch.alert;

import io.tiewatch.graph.live.LiveGraph;
import io.tiewatch.window.Membership;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.ToIntFunction;

/** Caches the community id, the history id and the watchlist flag of each node of a live graph. */
public final class NodeAttributeCache implements AlertRule.NodeAttributes {
    private static final long NOT_CACHED = -1;

    private final LiveGraph graph;
    private final WarningPolicy policy;
    private final ToIntFunction<byte[]> historyIdLookup;
    private final BitSet watched = new BitSet();
    private Membership membership = Membership.NONE;
    private long[] communities = {};
    private int[] historyIds = {};

    NodeAttributeCache(LiveGraph graph, WarningPolicy policy, ToIntFunction<byte[]> historyIdLookup) {
        this.graph = graph;
        this.historyIdLookup = historyIdLookup;
        this.policy = policy;
    }

    void addNode(int node) {
        communities = LongArrays.grow(communities, node + 1);
        communities[node] = NOT_CACHED;
        historyIds = IntArrays.grow(historyIds, node + 1);
        historyIds[node] = historyIdLookup.applyAsInt(graph.getName(node));
        refreshWatched(node);
    }

    void refreshWatched(int node) {
        watched.set(node, policy.isWatched(graph.getName(node)));
    }

    public int getHistoryId(int node) {
        return historyIds[node];
    }

    Membership getMembership() {
        return membership;
    }

    /** Replaces the cached community ids with those of {@code newMembership}. */
    public void setMembership(Membership newMembership) {
        membership = newMembership;
        byte[][] names = newMembership.getNames();
        int next = 0;
        for (int node : graph.getSortedNodes()) {
            int order = 1;
            // A retained node has the same array in both, which compares by identity.
            while (next < names.length && (order = Arrays.compareUnsigned(names[next], graph.getName(node))) < 0) {
                next++;
            }
            communities[node] = order == 0 ? newMembership.getCommunityId(next++) : Membership.UNKNOWN;
        }
    }

    @Override
    public int getDegree(int node) {
        return graph.getDegree(node);
    }

    @Override
    public long getTriangleCount(int node) {
        return graph.getTriangleCount(node);
    }

    /** {@link Membership#UNKNOWN} for a node that has none. */
    long getCommunity(int node) {
        if (communities[node] == NOT_CACHED) {
            int index = Arrays.binarySearch(membership.getNames(), graph.getName(node), Arrays::compareUnsigned);
            communities[node] = index < 0 ? Membership.UNKNOWN : membership.getCommunityId(index);
        }
        return communities[node];
    }

    @Override
    public boolean isWatched(int node) {
        return watched.get(node);
    }
}
