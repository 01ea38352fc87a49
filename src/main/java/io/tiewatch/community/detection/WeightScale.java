package io.tiewatch.community.detection;

/** Converts tie weights to floats, which halve the memory traffic. Modularity is scale-invariant, so the maximum becomes 1. */
record WeightScale(double factor) {

    static WeightScale of(double[] weights) {
        double maxWeight = Double.MIN_NORMAL;
        for (double weight : weights) {
            if (!(weight >= 0 && weight < Double.POSITIVE_INFINITY)) {
                throw new IllegalArgumentException("tie weight must be finite and non-negative, but is " + weight);
            }
            if (weight > maxWeight) {
                maxWeight = weight;
            }
        }
        return new WeightScale(1 / maxWeight);
    }

    /** The result is positive. */
    float scaleWeight(double weight) {
        return (float) (weight * factor) + Float.MIN_NORMAL;
    }
}
