package io.tiewatch.community.detection;

import io.tiewatch.graph.Snapshot;

/**
 * The objective of a move: modularity, minus a penalty for changing the previous window's communities.
 *
 * @param scaledResolution the resolution divided by the total volume; times two volumes, their expected link weight
 * @param establishedCount labels below this are the previous window's communities
 * @param movePenalty the minimum gain, in weight, for moving one person
 * @param cohesion the penalty per unit of cut weight for splitting a cohesive community
 * @param maxCohesiveVolume the maximum volume of a cohesive community
 * @param joinNoise the factor of {@link #computeJoinPenalty}; 0 at a fixed resolution
 * @param cutNoise a split's penalty also includes this times the square root of the cut weight
 */
record QualityFunction(
        double scaledResolution,
        int establishedCount,
        double movePenalty,
        double cohesion,
        double maxCohesiveVolume,
        double joinNoise,
        double cutNoise) {
    /** The move penalty as a fraction of the mean node volume. */
    private static final double MOVE_PENALTY_FRACTION = 0.07;

    /**
     * Members that move together each incur a fraction of the move penalty, which grows with the fourth root of their
     * count. A small group attached by one tie can then follow it, while two communities do not merge because of the
     * remaining ties of one or two moved nodes.
     */
    private static final double MIN_PENALTY_FRACTION = 0.27;

    private static final double MAX_PENALTY_FRACTION = 0.7;
    private static final double COHESION = 0.2;

    /** The maximum size of a cohesive community, as a multiple of the mean degree. */
    private static final int COHESIVE_SIZE_FACTOR = 30;

    /** The join penalty grows with ln(node count / this), since a larger graph has more chance links to reject. */
    private static final double JOIN_NOISE_BASE_NODE_COUNT = 100;

    private static final double JOIN_NOISE_FACTOR = 0.16;

    /** Above this, small groups with few distinct ties would be divided. */
    private static final double MAX_JOIN_NOISE = 0.6;

    /** The join penalty rises from 0 to its full value between these mean degrees. In a near-tree, one tie is all the evidence. */
    private static final double MIN_JOIN_NOISE_DEGREE = 3;

    private static final double FULL_JOIN_NOISE_DEGREE = 8;

    /** In standard deviations of the cut weight. */
    private static final double CUT_NOISE_FACTOR = 0.5;

    static QualityFunction ofModularity(Snapshot graph, double totalVolume, Resolution resolution) {
        return ofModularityWithInertia(graph, totalVolume, resolution, 0, 0);
    }

    static QualityFunction ofModularityWithInertia(
            Snapshot graph, double totalVolume, Resolution resolution, int establishedCount, double inertia) {
        if (totalVolume == 0) {
            return new QualityFunction(0, establishedCount, 0, 0, 0, 0, 0);
        }
        double meanVolume = totalVolume / graph.nodes();
        double meanDegree = 2.0 * graph.ties() / graph.nodes();
        // The weight of n ties has a standard deviation of about sqrt(n) mean ties, which is this times sqrt(weight).
        double noiseScale = resolution.estimated() ? Math.sqrt(meanVolume / meanDegree) : 0;
        double density = Math.clamp(
                (meanDegree - MIN_JOIN_NOISE_DEGREE) / (FULL_JOIN_NOISE_DEGREE - MIN_JOIN_NOISE_DEGREE), 0, 1);
        double graphScale = StrictMath.log(Math.max(1, graph.nodes() / JOIN_NOISE_BASE_NODE_COUNT));
        return new QualityFunction(
                resolution.value() / totalVolume,
                establishedCount,
                inertia * MOVE_PENALTY_FRACTION * meanVolume,
                inertia * COHESION,
                resolution.estimated() ? Double.POSITIVE_INFINITY : COHESIVE_SIZE_FACTOR * meanDegree * meanVolume,
                Math.min(MAX_JOIN_NOISE, JOIN_NOISE_FACTOR * graphScale) * density * noiseScale,
                inertia * CUT_NOISE_FACTOR * noiseScale);
    }

    /**
     * The link weight, beyond the expected one, that a group of {@code memberCount} needs to be in one community with a group of
     * {@code otherVolume}. No single resolution both keeps small groups apart and large ones whole. This term depends on the
     * two groups alone: it adds the square root of each community's volume to the quality. Single nodes are exempt.
     */
    double computeJoinPenalty(int memberCount, double volume, double otherVolume) {
        if (joinNoise == 0 || memberCount == 1 || otherVolume <= 0) {
            return 0;
        }
        return joinNoise * (Math.sqrt(volume) + Math.sqrt(otherVolume) - Math.sqrt(volume + otherVolume));
    }

    double computeMovePenalty(int memberCount) {
        return memberCount == 1
                ? movePenalty
                : movePenalty
                        * memberCount
                        * Math.min(MAX_PENALTY_FRACTION, MIN_PENALTY_FRACTION * Math.sqrt(Math.sqrt(memberCount)));
    }

    /**
     * The penalty for splitting {@code memberCount} members off an established community. In a large graph even a clean
     * split has a negligible gain per member, so a cohesive community is exempt from the move penalty. A larger
     * community consists of loosely connected groups, which without the penalty would split at random and never merge
     * again.
     */
    double computeSplitPenalty(int memberCount, double cutWeight, double communityVolume) {
        return communityVolume <= maxCohesiveVolume
                ? cohesion * cutWeight + cutNoise * Math.sqrt(cutWeight)
                : computeMovePenalty(memberCount);
    }
}
