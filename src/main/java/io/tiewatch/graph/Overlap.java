package io.tiewatch.graph;

/** Similarity measures of the neighbourhoods of a tie's endpoints. */
public final class Overlap {
    private Overlap() {}

    /** The overlap of Onnela et al. 2007, which excludes the endpoints themselves. 0 if {@code common} is 0. */
    public static double of(int common, int degreeA, int degreeB) {
        return (double) common / Math.max(1, degreeA + degreeB - 2 - common);
    }

    public static double jaccard(int common, int degreeA, int degreeB) {
        return common == 0 ? 0 : (double) common / (degreeA + degreeB - common);
    }

    /** The local clustering coefficient; 0 if {@code degree} is below 2. */
    public static double clustering(long triangles, int degree) {
        return degree < 2 ? 0 : 2.0 * triangles / ((long) degree * (degree - 1));
    }
}
