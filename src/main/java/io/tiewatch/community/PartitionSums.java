package io.tiewatch.community;

import io.tiewatch.graph.Snapshot;
import io.tiewatch.measures.BranchlessMath;
import io.tiewatch.measures.LabelIndex;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;

/** The sums over a graph's ties for each community of a partition, from one pass. Doubles are added in tie order. */
public final class PartitionSums {

    private final int[] labels;
    private final double[] volumes;
    private final double[] insideStrengths;
    private final long[] insideEventCounts;
    private final int[] insideTieCounts;
    private final int[] outsideTieCounts;
    private final double[] centrality;
    private int[] crossingTies = {};
    private int crossingTieCount;
    private double insideWeight;
    private double totalWeight;

    /**
     * @param weights of each tie
     * @param labels each node's community, from 0
     */
    public PartitionSums(Snapshot graph, double[] weights, int[] labels) {
        this.labels = labels;
        int labelCount = LabelIndex.countLabels(labels);
        volumes = new double[labelCount];
        insideStrengths = new double[labelCount];
        insideEventCounts = new long[labelCount];
        insideTieCounts = new int[labelCount];
        outsideTieCounts = new int[labelCount];
        centrality = new double[labels.length];
        for (int node = 0; node < labels.length; node++) {
            addTies(graph, weights, node);
        }
    }

    public int[] getLabels() {
        return labels;
    }

    public double getInsideStrength(int label) {
        return insideStrengths[label];
    }

    public long getInsideEventCount(int label) {
        return insideEventCounts[label];
    }

    public int getInsideTieCount(int label) {
        return insideTieCounts[label];
    }

    public int getOutsideTieCount(int label) {
        return outsideTieCounts[label];
    }

    /** The weight of the ties of {@code node} within its community. */
    public double getCentrality(int node) {
        return centrality[node];
    }

    /** The ties whose endpoints are in different communities, in ascending order. */
    public IntArrayList getCrossingTies() {
        return IntArrayList.wrap(crossingTies, crossingTieCount);
    }

    public Modularity getModularity() {
        return new Modularity(volumes, insideWeight, totalWeight);
    }

    /** Adds the ties whose lower endpoint is {@code node}. Its own sums stay in registers, and the loop has no branch. */
    private void addTies(Snapshot graph, double[] weights, int node) {
        int from = graph.firstTie(node);
        int to = graph.firstTie(node + 1);
        int label = labels[node];
        double volume = volumes[label];
        double strength = insideStrengths[label];
        double nodeCentrality = centrality[node];
        long eventCount = 0;
        int crossingEnd = crossingTieCount;
        if (crossingEnd + to - from > crossingTies.length) {
            crossingTies = IntArrays.grow(crossingTies, crossingEnd + to - from);
        }
        for (int tie = from; tie < to; tie++) {
            int other = graph.b(tie);
            int otherLabel = labels[other];
            int isInside = BranchlessMath.isEqual(label, otherLabel);
            double weight = weights[tie];
            double weightInside = weight * isInside;
            volume = volume + weight + weightInside;
            volumes[otherLabel] += weight;
            strength += graph.strength(tie) * isInside;
            eventCount += graph.events(tie) * isInside;
            nodeCentrality += weightInside;
            centrality[other] += weightInside;
            outsideTieCounts[otherLabel] += 1 - isInside;
            crossingTies[crossingEnd] = tie;
            crossingEnd += 1 - isInside;
            insideWeight += weightInside;
            totalWeight += weight;
        }
        volumes[label] = volume;
        insideStrengths[label] = strength;
        insideEventCounts[label] += eventCount;
        insideTieCounts[label] += to - from - (crossingEnd - crossingTieCount);
        outsideTieCounts[label] += crossingEnd - crossingTieCount;
        centrality[node] = nodeCentrality;
        crossingTieCount = crossingEnd;
    }
}
