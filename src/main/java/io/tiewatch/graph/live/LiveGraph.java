package io.tiewatch.graph.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tiewatch.event.BlockCursor;
import io.tiewatch.graph.Adjacency;
import io.tiewatch.graph.NameDictionary;
import io.tiewatch.graph.PatchedSnapshot;
import io.tiewatch.graph.Snapshot;
import io.tiewatch.graph.TriangleCounter;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;
import java.util.function.IntConsumer;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The graph of the events in a sliding time range. Tie strengths, common neighbour counts and triangle counts are
 * updated incrementally. An event on an existing tie costs a few hash probes and no allocation; a tie that forms or
 * ends intersects two neighbour sets, in time bounded by the smaller. Not thread-safe.
 *
 * <p>Node and tie ids are reused, and differ after a rebuild: no result may depend on them.
 */
public final class LiveGraph {
    /** Flags that a listener may set on a tie. */
    public enum Flag {
        OPEN,
        DIRTY,
        NEW
    }

    private static final int TIED_FLAG = Flag.values().length;

    /** A graph with at most this many ties fits the CPU cache, and is not prefetched. */
    private static final int PREFETCH_TIE_THRESHOLD = 50_000;

    private static final int PREFETCH_BATCH_SIZE = 64;

    private final NameDictionary names = new NameDictionary();
    private final SortedNodeIndex sortedNodes = new SortedNodeIndex(names);
    private final AdjacencyTable adjacency = new AdjacencyTable();
    private final NeighbourIntersector intersector = new NeighbourIntersector(adjacency);
    private final TieTable ties = new TieTable();
    private final ExpiryLog expiryLog = new ExpiryLog();
    private final CachePrefetcher prefetcher = new CachePrefetcher(this, names, adjacency, ties, expiryLog);
    private final ChangeTracker changeTracker = new ChangeTracker(this);
    private final IntArrayList expiredTies = new IntArrayList();
    private final @Nullable MutualPairIndex mutualPairs;
    private final GraphListener listener;
    private long[] triangleCounts = {};
    private long eventCount;
    private int nodeCount;
    private int tieCount;
    private int localBridgeCount;
    private boolean isLoading;

    /** @param mutual whether a tie needs events started by each side */
    public LiveGraph(boolean mutual, GraphListener listener) {
        this.mutualPairs = mutual ? new MutualPairIndex() : null;
        this.listener = listener;
    }

    /**
     * Adds up to 127 events between two results of {@link #internNode}.
     *
     * @param stepStart the start of the step that the events' own times are in
     * @param weight their sum, in thousandths
     */
    public void addEvents(int source, int target, long stepStart, int count, long weight) {
        int tie = mutualPairs == null ? findTie(source, target) : mutualPairs.findTie(source, target);
        if (tie < 0) {
            tie = sortedNodes.compare(source, target) < 0
                    ? ties.createTie(source, target)
                    : ties.createTie(target, source);
            if (mutualPairs != null) {
                mutualPairs.add(source, target, tie);
            }
        }
        int directedTieId = mutualPairs != null && ties.getNodeA(tie) == source ? ~tie : tie;
        ties.setLogEntry(tie, expiryLog.append(stepStart, directedTieId, ties.getLogEntry(tie), count, weight));
        updateTie(directedTieId, count, weight);
    }

    /** Runs {@code loader}, which adds events to this empty graph, and then counts all triangles at once, in parallel. */
    public Snapshot load(Runnable loader) {
        isLoading = true;
        loader.run();
        isLoading = false;
        Snapshot snapshot = captureSnapshot().get().graph();
        setCommonCounts(snapshot);
        return snapshot;
    }

    /**
     * Prefetches the memory needed to add the first {@code count} of {@code events}.
     *
     * @param endpointConsumer receives the probable source and target node of each event, and the number of these nodes
     */
    public void prefetch(BlockCursor[] events, int count, ObjIntConsumer<int[]> endpointConsumer) {
        if (tieCount > PREFETCH_TIE_THRESHOLD) {
            prefetcher.prefetchEvents(events, count, endpointConsumer);
        }
    }

    /** Prefetches the next batch of {@code tieIds}. Call it for every {@code index} of an iteration. */
    public void prefetch(IntArrayList tieIds, int index) {
        if (index % PREFETCH_BATCH_SIZE == 0
                && tieIds.size() - index >= PREFETCH_BATCH_SIZE
                && ties.getIdLimit() > PREFETCH_TIE_THRESHOLD) {
            prefetcher.prefetchTies(tieIds.elements(), index, index + PREFETCH_BATCH_SIZE);
        }
    }

    /** Removes the events before {@code boundary}. Call {@link #releaseExpired} before adding more. */
    public void expireBefore(long boundary) {
        sortedNodes.rankPendingNodes();
        expiryLog.expireBefore(
                boundary,
                this::prefetch,
                (directedTieId, events, weight) -> updateTie(directedTieId, -events, -weight));
    }

    /** Releases the ids of the ties and nodes whose events have all expired. */
    public void releaseExpired() {
        for (int i = 0; i < expiredTies.size(); i++) {
            int tie = expiredTies.getInt(i);
            int a = ties.getNodeA(tie);
            int b = ties.getNodeB(tie);
            ties.releaseTie(tie);
            if (mutualPairs != null) {
                mutualPairs.remove(a, b);
            }
            releaseIfIsolated(a);
            releaseIfIsolated(b);
        }
        expiredTies.clear();
        expiredTies.trim();
        sortedNodes.compactRanks();
    }

    /** The graph as it is now. This copies only the changes since the last call; any thread may then evaluate the result. */
    public Supplier<PatchedSnapshot> captureSnapshot() {
        return changeTracker.captureSnapshot();
    }

    /** Whether no event is in range. */
    public boolean isEmpty() {
        return expiryLog.isEmpty();
    }

    public long getEventCount() {
        return eventCount;
    }

    public int getNodeCount() {
        return nodeCount;
    }

    public int getTieCount() {
        return tieCount;
    }

    public int getLocalBridgeCount() {
        return localBridgeCount;
    }

    public Adjacency getAdjacency() {
        return adjacency;
    }

    /** Returns the id of the node {@code name}, or -1 if it is absent or has no tie. */
    public int findNode(String name) {
        return findNode(name.getBytes(UTF_8));
    }

    public int findNode(byte[] bytes) {
        int node = names.findId(bytes, 0, bytes.length);
        return node >= 0 && getDegree(node) > 0 ? node : -1;
    }

    /** In UTF-8. */
    public byte[] getName(int node) {
        return names.getName(node);
    }

    /** All node ids, sorted by name. */
    public int[] getSortedNodes() {
        return sortedNodes.rankPendingNodes();
    }

    public int getDegree(int node) {
        return adjacency.degree(node);
    }

    public long getTriangleCount(int node) {
        return triangleCounts[node];
    }

    public void forEachTie(int node, IntConsumer action) {
        int[] row = adjacency.getRow(node);
        for (int slot = 0; slot < row.length; slot += 2) {
            if (row[slot] != 0) {
                action.accept(row[slot + 1]);
            }
        }
    }

    /** The tie between two nodes, or -1. */
    public int findTie(int nodeA, int nodeB) {
        return AdjacencyTable.findTie(adjacency.getRow(nodeA), nodeB);
    }

    /** False for a tie that has just ended. */
    public boolean isTied(int tie) {
        return ties.hasFlag(tie, TIED_FLAG);
    }

    /** The endpoint whose name sorts first. */
    public int getNodeA(int tie) {
        return ties.getNodeA(tie);
    }

    public int getNodeB(int tie) {
        return ties.getNodeB(tie);
    }

    public double getStrength(int tie) {
        return ties.getStrength(tie);
    }

    public long getTieEventCount(int tie) {
        return ties.getEventCount(tie);
    }

    public int getCommonCount(int tie) {
        return ties.getCommonCount(tie);
    }

    public boolean hasFlag(int tie, Flag flag) {
        return ties.hasFlag(tie, flag.ordinal());
    }

    public void setFlag(int tie, Flag flag, boolean enabled) {
        ties.setFlag(tie, flag.ordinal(), enabled);
    }

    /** Compares two ties by the names of their endpoints. */
    public int compareTies(int tie, int otherTie) {
        return getNodeA(tie) == getNodeA(otherTie)
                ? sortedNodes.compare(getNodeB(tie), getNodeB(otherTie))
                : sortedNodes.compare(getNodeA(tie), getNodeA(otherTie));
    }

    /** Sorts {@code tieIds} by the names of their endpoints. */
    public void sortTies(IntArrayList tieIds) {
        if (tieIds.size() < 1000 || !sortedNodes.isFullyRanked()) {
            tieIds.unstableSort(this::compareTies);
            return;
        }
        long[] keys = new long[tieIds.size()];
        long[] sorted = new long[tieIds.size()];
        for (int i = 0; i < keys.length; i++) {
            int tie = tieIds.getInt(i);
            keys[i] = (long) sortedNodes.getRank(getNodeA(tie)) << 32 | sortedNodes.getRank(getNodeB(tie));
            sorted[i] = tie;
        }
        LongArrays.radixSort(keys, sorted);
        for (int i = 0; i < keys.length; i++) {
            tieIds.set(i, (int) sorted[i]);
        }
    }

    /** Returns the id of a name in UTF-8. Add an event for the node before the next expiry. */
    public int internNode(byte[] bytes, int start, int length) {
        int previousSize = names.size();
        return registerNode(names.intern(bytes, start, length), previousSize);
    }

    /** As {@link #internNode(byte[], int, int)}, and shares {@code name} with the caller. */
    public int internSharedNode(byte[] name) {
        int previousSize = names.size();
        return registerNode(names.internShared(name), previousSize);
    }

    private int registerNode(int node, int previousNameCount) {
        if (names.size() > previousNameCount) {
            adjacency.ensureCapacity(names.getIdLimit());
            triangleCounts = LongArrays.grow(triangleCounts, names.getIdLimit());
            sortedNodes.addNode(node);
            changeTracker.addNode(node);
            listener.onNodeAdded(node);
        }
        return node;
    }

    /** Fills in the counts of a loaded graph and of its {@code snapshot}, which are all 0. */
    private void setCommonCounts(Snapshot snapshot) {
        int[] common = snapshot.common();
        System.arraycopy(TriangleCounter.countCommonNeighbours(snapshot), 0, common, 0, common.length);
        int[] nodes = Arrays.stream(getSortedNodes())
                .filter(node -> getDegree(node) > 0)
                .toArray();
        for (int index = 0; index < common.length; index++) {
            if (common[index] > 0) {
                ties.addCommonCount(findTie(nodes[snapshot.a(index)], nodes[snapshot.b(index)]), common[index]);
                localBridgeCount--;
            }
        }
        long[] triangles = snapshot.triangles();
        for (int index = 0; index < nodes.length; index++) {
            triangleCounts[nodes[index]] = triangles[index];
        }
    }

    private void releaseIfIsolated(int node) {
        if (getDegree(node) == 0 && names.isInUse(node) && (mutualPairs == null || !mutualPairs.hasPairs(node))) {
            sortedNodes.removeNode(node);
            names.remove(node);
        }
    }

    /** @param directedTieId a tie id, or its bitwise complement for events whose source is endpoint A */
    private void updateTie(int directedTieId, int eventDelta, long weight) {
        int tie = directedTieId < 0 ? ~directedTieId : directedTieId;
        ties.addEvents(tie, eventDelta, weight);
        long tieEventCount = ties.getEventCount(tie);
        boolean tied = tieEventCount > 0;
        if (mutualPairs != null) {
            mutualPairs.addForwardEvents(tie, directedTieId < 0 ? eventDelta : 0);
            tied = mutualPairs.isMutual(tie, tieEventCount);
        }
        if (tied) {
            changeTracker.markChanged(tie);
        }
        if (tied == isTied(tie)) {
            eventCount += tied ? eventDelta : 0;
        } else if (tied) {
            eventCount += tieEventCount;
            linkTie(tie);
        } else {
            eventCount -= tieEventCount - eventDelta;
            unlinkTie(tie);
        }
        if (tieEventCount == 0) {
            expiredTies.add(tie);
        }
    }

    private void linkTie(int tie) {
        if (!isLoading) {
            updateTriangles(tie, 1);
        }
        adjacency.add(getNodeA(tie), getNodeB(tie), tie);
        adjacency.add(getNodeB(tie), getNodeA(tie), tie);
        updateTieCounts(tie, 1);
        listener.onTieFormed(tie);
    }

    private void unlinkTie(int tie) {
        adjacency.remove(getNodeA(tie), getNodeB(tie));
        adjacency.remove(getNodeB(tie), getNodeA(tie));
        updateTieCounts(tie, -1);
        if (getCommonCount(tie) > 0) {
            updateTriangles(tie, -1);
        }
        changeTracker.markEnded(tie);
        listener.onTieEnded(tie);
    }

    private void updateTieCounts(int tie, int sign) {
        ties.setFlag(tie, TIED_FLAG, sign > 0);
        tieCount += sign;
        localBridgeCount += getCommonCount(tie) == 0 ? sign : 0;
        updateEndpoint(getNodeA(tie), sign);
        updateEndpoint(getNodeB(tie), sign);
    }

    private void updateEndpoint(int node, int sign) {
        int otherTieCount = sign > 0 ? getDegree(node) - 1 : getDegree(node);
        if (otherTieCount == 0) {
            nodeCount += sign;
        } else if (otherTieCount == 1) {
            listener.onSecondTieChanged(node);
        }
    }

    /** Adds ({@code sign} 1) or removes (-1) the triangles of {@code tie}, which must be in neither adjacency row. */
    private void updateTriangles(int tie, int sign) {
        int a = getNodeA(tie);
        int b = getNodeB(tie);
        int count = intersector.intersectNeighbours(a, b);
        prefetcher.prefetchTriangles(intersector, count);
        for (int i = 0; i < count; i++) {
            updateCommonCount(intersector.getFirstTie(i), sign);
            updateCommonCount(intersector.getSecondTie(i), sign);
            updateTriangleCount(intersector.getNode(i), sign);
        }
        int triangleDelta = sign * count;
        if (triangleDelta != 0) {
            ties.addCommonCount(tie, triangleDelta);
            updateTriangleCount(a, triangleDelta);
            updateTriangleCount(b, triangleDelta);
        }
    }

    private void updateCommonCount(int tie, int sign) {
        int common = ties.addCommonCount(tie, sign);
        changeTracker.markChanged(tie);
        if (common == 0 || common == sign) {
            localBridgeCount -= sign;
            listener.onLocalBridgeChanged(tie);
        }
    }

    private void updateTriangleCount(int node, int delta) {
        triangleCounts[node] += delta;
        if (triangleCounts[node] == 0 || triangleCounts[node] == delta) {
            listener.onEmbeddingChanged(node);
        }
    }
}
