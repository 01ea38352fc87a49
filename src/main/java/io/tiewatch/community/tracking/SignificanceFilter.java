package io.tiewatch.community.tracking;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** Decides which of a window's communities have enough members and traffic to appear in lifecycle events. */
final class SignificanceFilter {
    /** A new community needs this fraction of the events of {@code minSize} typical members. */
    private static final double MIN_VOLUME_FRACTION = 0.5;

    /** Below this fraction of the typical rate a new group is still forming, and may be in several fragments. */
    private static final double MIN_BIRTH_RATE_FRACTION = 0.5;

    /** A group with a lower rate is reported once it has existed for this fraction of the window size. */
    private static final double MAX_BIRTH_DELAY_FRACTION = 0.7;

    /** A new community with fewer inside ties than this must also have at most half as many outside ties. */
    private static final int MIN_CONCLUSIVE_TIE_COUNT = 10;

    private final TrackedCommunity[] communities;
    private final CommunityCounts counts;
    private final int minSize;
    private final double stepFraction;
    private final double typicalRate;

    /** @param stepFraction the window step over the window size */
    SignificanceFilter(int minSize, double stepFraction, TrackedCommunity[] communities, CommunityCounts counts) {
        this.communities = communities;
        this.counts = counts;
        this.minSize = minSize;
        this.stepFraction = stepFraction;
        // Only a community older than the window has its full traffic in it.
        List<TrackedCommunity> mature = Arrays.stream(communities)
                .filter(community -> community.reportedSize() > 0 && community.age() * stepFraction >= 1)
                .toList();
        typicalRate = computeMedianRate(mature.isEmpty() ? List.of(communities) : mature);
    }

    boolean isReportable(int label) {
        TrackedCommunity community = communities[label];
        if (community.reportedSize() > 0) {
            return community.size() >= minSize;
        }
        return hasEvidence(label)
                && (community.traffic().rate() >= MIN_BIRTH_RATE_FRACTION * typicalRate
                        || community.age() * stepFraction > MAX_BIRTH_DELAY_FRACTION);
    }

    /** False for a few quiet members who lost their tie to {@code parent}, and for a fragment of a fading group. */
    boolean isSplit(int child, int parent) {
        return hasEvidence(child) && !communities[child].traffic().isFadedFrom(communities[parent].traffic());
    }

    /** False where the last members of a fading group attach to another through their remaining ties. */
    boolean isMerge(TrackedCommunity ended) {
        return !ended.traffic().isFadedFrom(ended.traffic());
    }

    private boolean hasEvidence(int label) {
        TrackedCommunity community = communities[label];
        int insideTieCount = counts.insideTieCounts().applyAsInt(label);
        return (insideTieCount >= MIN_CONCLUSIVE_TIE_COUNT
                        || 2 * counts.outsideTieCounts().applyAsInt(label) <= insideTieCount)
                && community.size() >= minSize
                && community.traffic().rate() * community.size() >= MIN_VOLUME_FRACTION * minSize * typicalRate;
    }

    /** The median over members of their community's rate. */
    private static double computeMedianRate(List<TrackedCommunity> communities) {
        long remaining = communities.stream().mapToLong(TrackedCommunity::size).sum() / 2;
        for (TrackedCommunity community : communities.stream()
                .sorted(Comparator.comparingDouble(each -> each.traffic().rate()))
                .toList()) {
            remaining -= community.size();
            if (remaining < 0) {
                return community.traffic().rate();
            }
        }
        return 0;
    }
}
