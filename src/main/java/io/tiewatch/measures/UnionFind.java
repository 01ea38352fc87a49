package io.tiewatch.measures;

import io.tiewatch.graph.Snapshot;
import java.util.Arrays;

/** Incremental connected components: union by size with path halving, in near-constant amortised time per operation. */
public final class UnionFind {
    /** Each node's parent; for a root, the negated size of its component. */
    private final int[] parent;

    private int componentCount;
    private int giantSize;

    /** Creates {@code nodeCount} singleton components. */
    public UnionFind(int nodeCount) {
        parent = new int[nodeCount];
        Arrays.fill(parent, -1);
        componentCount = nodeCount;
        giantSize = Math.min(1, nodeCount);
    }

    /** Creates one component per element of {@code sizes}, each a single node that counts as that size. */
    public UnionFind(int[] sizes) {
        parent = Arrays.stream(sizes).map(size -> -size).toArray();
        componentCount = sizes.length;
        giantSize = Arrays.stream(sizes).max().orElse(0);
    }

    public static UnionFind of(Snapshot graph) {
        UnionFind components = new UnionFind(graph.nodes());
        for (int tie = 0; tie < graph.ties(); tie++) {
            components.union(graph.a(tie), graph.b(tie));
        }
        return components;
    }

    /** Merges the components of {@code nodeA} and {@code nodeB}. Returns false if they were already the same. */
    public boolean union(int nodeA, int nodeB) {
        int rootA = findRoot(nodeA);
        int rootB = findRoot(nodeB);
        if (rootA == rootB) {
            return false;
        }
        int larger = parent[rootA] <= parent[rootB] ? rootA : rootB;
        int smaller = rootA + rootB - larger;
        parent[larger] += parent[smaller];
        parent[smaller] = larger;
        giantSize = Math.max(giantSize, -parent[larger]);
        componentCount--;
        return true;
    }

    /** Returns the representative of the component of {@code node}, valid until the next union. */
    public int findRoot(int node) {
        int current = node;
        while (parent[current] >= 0) {
            if (parent[parent[current]] >= 0) {
                parent[current] = parent[parent[current]];
            }
            current = parent[current];
        }
        return current;
    }

    /** The size of the component of {@code node}. */
    public int getComponentSize(int node) {
        return -parent[findRoot(node)];
    }

    public int getComponentCount() {
        return componentCount;
    }

    /** The size of the largest component. */
    public int getGiantSize() {
        return giantSize;
    }

    /** Returns each node's component label, numbered from 0 in order of the components' lowest nodes. */
    public int[] computeLabels() {
        int[] labels = new int[parent.length];
        Arrays.setAll(labels, this::findRoot);
        LabelIndex.renumberLabels(labels, 0);
        return labels;
    }
}
