package io.tiewatch.community.detection;

import io.tiewatch.graph.Snapshot;
import io.tiewatch.measures.BranchlessMath;
import io.tiewatch.measures.LabelIndex;
import io.tiewatch.measures.UnionFind;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/**
 * Builds the base level of a warm start, in which only what can change is explicit. A node is settled if its community is
 * frozen and no move would gain, even if all its other ties led to one community. Each connected set of settled nodes in a
 * community becomes one pinned node, so the communities of the result are connected in the graph too.
 */
final class Contraction {

    /** @param levelNodes for each node of the graph, the node of {@code level} that contains it */
    record Result(AggregatedGraph level, int[] levelNodes) {}

    /** Ties between two pinned nodes of at least this many members are omitted. Smaller ones can still merge. */
    private static final int MIN_CORE_SIZE = 8;

    private static final int BATCH_SIZE = 1024;

    private final Snapshot graph;
    private final double[] weights;
    private final WeightScale scale;
    private final int[] labels;
    private final int labelCount;

    /** For each node, its volume and its weight inside its community; interleaved to share a cache line. */
    private final double[] nodeWeights;

    /** @param labels each node's community, below {@code labelCount}, or -1 for a new node */
    Contraction(Snapshot graph, double[] weights, int[] labels, int labelCount) {
        this.graph = graph;
        this.weights = weights;
        this.labels = labels;
        this.labelCount = labelCount;
        scale = WeightScale.of(weights);
        nodeWeights = new double[2 * graph.nodes()];
        for (int node = 0; node < labels.length; node++) {
            addNodeWeights(node);
        }
    }

    /** @param frozen by label; labels beyond its length are not frozen */
    Result contractSettledNodes(boolean[] frozen, double resolution) {
        UnionFind components = new UnionFind(graph.nodes());
        IntArrayList ties = joinSettledNodes(labelSettledNodes(frozen, resolution), components);
        int[] movableNodes = listMovableNodes(components);
        int[] levelNodes = numberNodes(movableNodes, components);

        double[] volume = new double[components.getComponentCount()];
        int[] memberCounts = new int[volume.length];
        for (int node = 0; node < levelNodes.length; node++) {
            volume[levelNodes[node]] += nodeWeights[2 * node];
            memberCounts[levelNodes[node]]++;
        }
        double totalVolume = 0;
        for (double nodeVolume : volume) {
            totalVolume += nodeVolume;
        }
        int[] offsets = removeCoreTies(ties, levelNodes, memberCounts);
        int slotCount = offsets[volume.length];
        AggregatedGraph level = new AggregatedGraph(
                offsets,
                new int[slotCount],
                new float[slotCount],
                volume,
                memberCounts,
                totalVolume,
                volume.length - movableNodes.length);
        fillRows(level, ties, levelNodes);
        return new Result(level, levelNodes);
    }

    /** Adds the ties whose lower endpoint is {@code node}. */
    private void addNodeWeights(int node) {
        int label = labels[node];
        double volume = nodeWeights[2 * node];
        double inside = nodeWeights[2 * node + 1];
        for (int tie = graph.firstTie(node), end = graph.firstTie(node + 1); tie < end; tie++) {
            int other = graph.b(tie);
            double weight = scale.scaleWeight(weights[tie]);
            double insideWeight = weight * BranchlessMath.isEqual(label, labels[other]);
            volume += weight;
            inside += insideWeight;
            nodeWeights[2 * other] += weight;
            nodeWeights[2 * other + 1] += insideWeight;
        }
        nodeWeights[2 * node] = volume;
        nodeWeights[2 * node + 1] = inside;
    }

    /** Returns the community of each settled node, and a distinct negative label for each other node. */
    private int[] labelSettledNodes(boolean[] frozen, double resolution) {
        // Indexes are offset by 1 for new nodes.
        double[] communityVolumes = new double[labelCount + 1];
        for (int node = 0; node < labels.length; node++) {
            communityVolumes[labels[node] + 1] += nodeWeights[2 * node];
        }
        double scaledResolution = resolution / Arrays.stream(communityVolumes).sum();
        int[] settledLabels = new int[labels.length];
        for (int node = 0; node < labels.length; node++) {
            int label = labels[node];
            double volume = nodeWeights[2 * node];
            double inside = nodeWeights[2 * node + 1];
            boolean isSettled = label >= 0
                    && label < frozen.length
                    && frozen[label]
                    && inside - scaledResolution * volume * (communityVolumes[label + 1] - volume) >= volume - inside;
            settledLabels[node] = isSettled ? label : ~node;
        }
        return settledLabels;
    }

    /** Joins the endpoints of each tie within one settled label, and returns all other ties. */
    private IntArrayList joinSettledNodes(int[] settledLabels, UnionFind components) {
        IntArrayList otherTies = new IntArrayList();
        int[] joinedBatch = new int[BATCH_SIZE];
        int[] otherBatch = new int[BATCH_SIZE];
        for (int from = 0; from < weights.length; from += BATCH_SIZE) {
            int joinedCount = 0;
            int otherCount = 0;
            for (int tie = from, end = Math.min(weights.length, from + BATCH_SIZE); tie < end; tie++) {
                int isJoined = BranchlessMath.isEqual(settledLabels[graph.a(tie)], settledLabels[graph.b(tie)]);
                joinedBatch[joinedCount] = tie;
                joinedCount += isJoined;
                otherBatch[otherCount] = tie;
                otherCount += 1 - isJoined;
            }
            otherTies.addElements(otherTies.size(), otherBatch, 0, otherCount);
            for (int index = 0; index < joinedCount; index++) {
                components.union(graph.a(joinedBatch[index]), graph.b(joinedBatch[index]));
            }
        }
        return otherTies;
    }

    /** Lists the uncontracted nodes in community order, which has better cache locality than name order, with new nodes last. */
    private int[] listMovableNodes(UnionFind components) {
        int[] sortKeys = new int[labels.length];
        for (int node = 0; node < labels.length; node++) {
            sortKeys[node] = components.getComponentSize(node) > 1 ? -1 : labels[node] < 0 ? labelCount : labels[node];
        }
        return LabelIndex.of(sortKeys, labelCount + 1).members();
    }

    private int[] numberNodes(int[] movableNodes, UnionFind components) {
        int[] levelNodes = new int[labels.length];
        Arrays.fill(levelNodes, -1);
        int levelNodeCount = 0;
        for (int node : movableNodes) {
            levelNodes[node] = levelNodeCount++;
        }
        for (int node = 0; node < levelNodes.length; node++) {
            int root = components.findRoot(node);
            if (levelNodes[root] < 0) {
                levelNodes[root] = levelNodeCount++;
            }
            levelNodes[node] = levelNodes[root];
        }
        return levelNodes;
    }

    /** Removes the ties between two cores from {@code ties}, and returns the row offsets for the remaining ones. */
    private int[] removeCoreTies(IntArrayList ties, int[] levelNodes, int[] memberCounts) {
        int[] offsets = new int[memberCounts.length + 1];
        int[] elements = ties.elements();
        int keptCount = 0;
        for (int index = 0, count = ties.size(); index < count; index++) {
            int tie = elements[index];
            int a = levelNodes[graph.a(tie)];
            int b = levelNodes[graph.b(tie)];
            int isKept = (Math.min(memberCounts[a], memberCounts[b]) - MIN_CORE_SIZE) >>> 31;
            elements[keptCount] = tie;
            keptCount += isKept;
            offsets[a + 1] += isKept;
            offsets[b + 1] += isKept;
        }
        ties.size(keptCount);
        Aggregation.computePrefixSums(offsets);
        return offsets;
    }

    private void fillRows(AggregatedGraph level, IntArrayList ties, int[] levelNodes) {
        int[] nextSlots = level.offsets().clone();
        for (int index = 0; index < ties.size(); index++) {
            int tie = ties.getInt(index);
            int a = levelNodes[graph.a(tie)];
            int b = levelNodes[graph.b(tie)];
            float weight = scale.scaleWeight(weights[tie]);
            level.neighbours()[nextSlots[a]] = b;
            level.weights()[nextSlots[a]++] = weight;
            level.neighbours()[nextSlots[b]] = a;
            level.weights()[nextSlots[b]++] = weight;
        }
    }
}
