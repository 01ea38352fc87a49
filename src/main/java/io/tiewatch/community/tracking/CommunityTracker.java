package io.tiewatch.community.tracking;

import io.tiewatch.measures.LabelIndex;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntComparator;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * One window's communities, with ids that are stable across windows. Immutable and deterministic.
 *
 * @param assignment its communities are sorted by descending size, then by id
 * @param lifecycleEvents the lifecycle events since the previous window
 * @param lastId the highest id assigned so far
 */
public record CommunityTracker(
        CommunityAssignment assignment,
        List<LifecycleEvent> lifecycleEvents,
        InactiveCommunities inactive,
        long lastId) {
    public static final CommunityTracker INITIAL =
            new CommunityTracker(CommunityAssignment.EMPTY, List.of(), InactiveCommunities.NONE, 0);

    /**
     * @param minSize the minimum size of a community that emits lifecycle events
     * @param sizeChange the minimum relative difference from the last reported size that emits a size event
     * @param memory the number of windows during which an ended community's id can be reused
     */
    public record Rules(int minSize, double sizeChange, int memory) {}

    /**
     * Returns the tracker of the next window.
     *
     * @param match maps this window's names to {@code names}
     * @param labels each name's community, numbered consecutively from 0
     * @param counts by label
     * @param stepFraction the window step over the window size
     */
    public CommunityTracker advanceWindow(
            byte[][] names, NodeMatch match, int[] labels, CommunityCounts counts, double stepFraction, Rules rules) {
        LabelIndex members = LabelIndex.of(labels, LabelIndex.countLabels(labels));
        CommunityMatching matching = new CommunityMatching(
                assignment.communities(), match.mapLabels(assignment.communityOf()), labels, members);
        int[] order = new int[members.getGroupCount()];
        Arrays.setAll(order, current -> current);
        IntComparator largestFirst = (first, second) -> members.getGroupSize(second) - members.getGroupSize(first);
        IntArrays.mergeSort(order, largestFirst);

        TrackedCommunity[] communities = new TrackedCommunity[order.length];
        LongSet activeIds = new LongOpenHashSet(assignment.getIds());
        double peakDecay = CommunityTraffic.computePeakDecay(stepFraction);
        long id = lastId;
        for (int current : order) {
            int predecessor = matching.getPredecessor(current);
            Optional<TrackedCommunity> previous = predecessor >= 0
                    ? Optional.of(assignment.communities().get(predecessor))
                    : inactive.findReturningCommunity(names, members, current, activeIds)
                            .map(community -> community.withReportedSize(0));
            int size = members.getGroupSize(current);
            communities[current] = (previous.isPresent()
                            ? previous.get()
                            : new TrackedCommunity(++id, 0, 0, 0, CommunityTraffic.NONE))
                    .advanceWindow(size, 2.0 * counts.insideEventCounts().applyAsLong(current) / size, peakDecay);
            activeIds.add(communities[current].id());
        }
        IntComparator byId = (first, second) -> Long.compare(communities[first].id(), communities[second].id());
        IntArrays.mergeSort(order, largestFirst.thenComparing(byId));
        List<LifecycleEvent> events = new LifecycleEventDetector(
                        rules,
                        new SignificanceFilter(rules.minSize(), stepFraction, communities, counts),
                        matching,
                        assignment.communities(),
                        communities)
                .detectEvents(order);
        return new CommunityTracker(
                createSortedAssignment(names, labels, communities, order),
                events,
                inactive.advanceWindow(assignment, match, matching, rules.memory()),
                id);
    }

    /** This tracker as a new baseline: it has no lifecycle events, and its communities count as reported. */
    public CommunityTracker toBaseline(Rules rules) {
        List<TrackedCommunity> reported = assignment.communities().stream()
                .map(community ->
                        community.withReportedSize(community.size() >= rules.minSize() ? community.size() : 0))
                .toList();
        return new CommunityTracker(
                new CommunityAssignment(assignment.names(), assignment.communityOf(), reported),
                List.of(),
                InactiveCommunities.NONE,
                lastId);
    }

    private static CommunityAssignment createSortedAssignment(
            byte[][] names, int[] labels, TrackedCommunity[] communities, int[] order) {
        int[] newIndexes = new int[order.length];
        for (int index = 0; index < order.length; index++) {
            newIndexes[order[index]] = index;
        }
        int[] communityOf = new int[labels.length];
        for (int node = 0; node < labels.length; node++) {
            communityOf[node] = newIndexes[labels[node]];
        }
        return new CommunityAssignment(
                names,
                communityOf,
                Arrays.stream(order).mapToObj(current -> communities[current]).toList());
    }
}
