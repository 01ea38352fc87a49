package io.tiewatch.community;

import io.tiewatch.graph.Snapshot;
import java.util.Arrays;

/**
 * The fraction of weight inside communities, minus its expectation under the null model (Newman and Girvan 2004). All
 * fractions are 0 for a graph with no weight.
 *
 * @param volumes for each community, the weighted degree of its members
 */
public record Modularity(double[] volumes, double insideWeight, double totalWeight) {

    /**
     * @param weights of each tie
     * @param community of each node, from 0
     */
    public static double of(Snapshot graph, double[] weights, int[] community) {
        return new PartitionSums(graph, weights, community).getModularity().computeValue();
    }

    /** Lists the communities in {@code order}, which fixes the rounding of the sum over them. */
    public Modularity reorderCommunities(int[] order) {
        return new Modularity(
                Arrays.stream(order).mapToDouble(label -> volumes[label]).toArray(), insideWeight, totalWeight);
    }

    public double computeValue() {
        return computeInsideFraction() - computeExpectedFraction();
    }

    public double computeInsideFraction() {
        return totalWeight == 0 ? 0 : insideWeight / totalWeight;
    }

    /** The expectation of {@link #computeInsideFraction} in a random graph with the same volumes. */
    public double computeExpectedFraction() {
        double expected = 0;
        for (double volume : volumes) {
            double volumeFraction = totalWeight == 0 ? 0 : volume / (2 * totalWeight);
            expected += volumeFraction * volumeFraction;
        }
        return expected;
    }
}
