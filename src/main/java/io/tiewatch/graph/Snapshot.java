package io.tiewatch.graph;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Suppliers;
import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * An immutable graph in compressed sparse row format. Nodes are numbered by name in code point order, ties by their
 * endpoints, and each row is sorted, so equal graphs have equal arrays.
 *
 * <p>The rows are built on first use, since the analysis of a large window reads only the ties.
 *
 * <p>Accessors return the internal arrays without copying: callers must not modify them.
 */
public final class Snapshot implements Adjacency {
    public static final Snapshot EMPTY =
            new Snapshot(new byte[0][], new int[0], new int[0], new double[0], new long[0], new int[0]);

    private record Rows(int[] neighbours, int[] tieAt) {}

    private final byte[][] names;
    private final int[] a;
    private final int[] b;
    private final double[] strength;
    private final long[] events;
    private final int[] offsets;

    private final int[] firstTies;

    private final Supplier<int[]> common;
    private final Supplier<Rows> rowsSupplier = Suppliers.memoize(this::buildRows);

    /** Caches {@link #rowsSupplier} without a volatile read. A record is safe to publish through a data race. */
    private @Nullable Rows cachedRows;

    /**
     * @param names in UTF-8, sorted as unsigned bytes
     * @param a each tie's lower endpoint, and {@code b} its higher; sorted by {@code (a, b)}
     * @param common each tie's common neighbour count, or null to compute the counts lazily
     */
    public Snapshot(byte[][] names, int[] a, int[] b, double[] strength, long[] events, int @Nullable [] common) {
        this.names = names;
        this.a = a;
        this.b = b;
        this.strength = strength;
        this.events = events;
        this.common =
                common != null ? () -> common : Suppliers.memoize(() -> TriangleCounter.countCommonNeighbours(this));
        offsets = new int[names.length + 1];
        firstTies = new int[names.length + 1];
        for (int tie = 0; tie < a.length; tie++) {
            firstTies[a[tie] + 1] = tie + 1;
            offsets[b[tie] + 1]++;
        }
        for (int node = 0; node < names.length; node++) {
            firstTies[node + 1] = Math.max(firstTies[node + 1], firstTies[node]);
            offsets[node + 1] += offsets[node] + firstTies[node + 1] - firstTies[node];
        }
    }

    private Rows getRows() {
        Rows rows = cachedRows;
        if (rows == null) {
            rows = rowsSupplier.get();
            cachedRows = rows;
        }
        return rows;
    }

    /** Iterating over the ties in order leaves each row sorted. */
    private Rows buildRows() {
        int[] neighbours = new int[2 * a.length];
        int[] tieAt = new int[2 * a.length];
        int[] next = offsets.clone();
        for (int tie = 0; tie < a.length; tie++) {
            int slot = next[a[tie]]++;
            neighbours[slot] = b[tie];
            tieAt[slot] = tie;
            slot = next[b[tie]]++;
            neighbours[slot] = a[tie];
            tieAt[slot] = tie;
        }
        return new Rows(neighbours, tieAt);
    }

    public int nodes() {
        return names.length;
    }

    public int ties() {
        return a.length;
    }

    public String name(int node) {
        return new String(names[node], UTF_8);
    }

    /** All names in UTF-8. Successive snapshots of a live graph share the byte array of a node that is in both. */
    public byte[][] names() {
        return names;
    }

    /** Returns the id of the node {@code name}, or {@code -1 - insertionPoint} if there is none. */
    public int node(String name) {
        return Arrays.binarySearch(names, name.getBytes(UTF_8), Arrays::compareUnsigned);
    }

    /** A node's row is the slots from {@code offsets()[node]} up to {@code offsets()[node + 1]}. */
    public int[] offsets() {
        return offsets;
    }

    /** The neighbour in each slot. */
    public int[] neighbours() {
        return getRows().neighbours();
    }

    /** The tie in each slot. */
    public int[] tieAt() {
        return getRows().tieAt();
    }

    /** The tie between two nodes, or -1. */
    public int tie(int nodeA, int nodeB) {
        int lower = Math.min(nodeA, nodeB);
        return Math.max(-1, Arrays.binarySearch(b, firstTies[lower], firstTies[lower + 1], Math.max(nodeA, nodeB)));
    }

    /** The ties whose endpoint {@link #a} is {@code node} are those from this up to {@code firstTie(node + 1)}. */
    public int firstTie(int node) {
        return firstTies[node];
    }

    /** The endpoint whose name sorts first. */
    public int a(int tie) {
        return a[tie];
    }

    public int b(int tie) {
        return b[tie];
    }

    public double strength(int tie) {
        return strength[tie];
    }

    public long events(int tie) {
        return events[tie];
    }

    /** Each tie's number of common neighbours. */
    public int[] common() {
        return common.get();
    }

    public double overlap(int tie) {
        return Overlap.of(common()[tie], degree(a[tie]), degree(b[tie]));
    }

    public double jaccard(int tie) {
        return Overlap.jaccard(common()[tie], degree(a[tie]), degree(b[tie]));
    }

    /** Each node's triangle count, recomputed on every call. */
    public long[] triangles() {
        int[] commonCounts = common();
        long[] triangleCounts = new long[nodes()];
        for (int tie = 0; tie < a.length; tie++) {
            triangleCounts[a[tie]] += commonCounts[tie];
            triangleCounts[b[tie]] += commonCounts[tie];
        }
        Arrays.setAll(triangleCounts, node -> triangleCounts[node] / 2);
        return triangleCounts;
    }

    @Override
    public int nodeLimit() {
        return names.length;
    }

    @Override
    public int degree(int node) {
        return offsets[node + 1] - offsets[node];
    }

    @Override
    public void copyNeighbours(int node, int[] destination) {
        System.arraycopy(neighbours(), offsets[node], destination, 0, degree(node));
    }
}
