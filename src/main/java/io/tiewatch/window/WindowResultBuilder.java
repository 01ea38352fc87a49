package io.tiewatch.window;

import io.tiewatch.community.PartitionSums;
import io.tiewatch.community.detection.Resolution;
import io.tiewatch.community.labels.LabelGroups;
import io.tiewatch.community.tracking.CommunityTracker;
import io.tiewatch.community.tracking.LifecycleEvent;
import io.tiewatch.graph.Snapshot;
import io.tiewatch.measures.OverlapByStrength;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Computes a window's statistics and summary from its communities. */
final class WindowResultBuilder {

    /** The maximum number of communities, and of lifecycle events, in a summary. */
    private static final int MAX_SUMMARY_ENTRY_COUNT = 20;

    private WindowResultBuilder() {}

    static WindowResult of(
            AnalyzerState state,
            PartitionSums sums,
            Supplier<TieStatistics> tieStatistics,
            @Nullable LabelGroups labelGroups) {
        WindowSnapshot snapshot = state.snapshot();
        CommunityTracker tracker = state.tracker();
        MembershipDiff membershipDiff = state.computeMembershipDiff();
        Snapshot graph = snapshot.graph();
        CommunityProfiles profiles = new CommunityProfiles(graph, sums, tracker.assignment());
        TieStatistics ties = tieStatistics.get();
        GraphTotals totals = ties.totals();
        OverlapByStrength overlap = ties.overlap();
        OptionalDouble openShare = ties.openStrongPairFraction();
        List<Community> communities = profiles.buildCommunities(totals, membershipDiff, labelGroups);
        WindowStatistics statistics = new WindowStatistics(
                snapshot.start(),
                snapshot.end(),
                snapshot.warmUp(),
                totals.eventCount(),
                graph.nodes(),
                graph.ties(),
                totals.strength(),
                totals.triangleCount(),
                totals.countOpenTriads(),
                totals.computeTransitivity(),
                totals.computeAverageClustering(),
                overlap.computeMean(),
                totals.localBridgeCount(),
                snapshot.openAlerts(),
                snapshot.newTies(),
                snapshot.closingTies(),
                communities.size(),
                profiles.computeModularity(),
                state.resolution().equals(Resolution.UNKNOWN)
                        ? null
                        : state.resolution().value(),
                state.baseline() ? null : membershipDiff.computeMovedFraction(),
                state.baseline() ? null : membershipDiff.computeNmi(),
                membershipDiff.countAddedNodes(),
                membershipDiff.countRemovedNodes(),
                (double) profiles.getGiantComponentSize() / Math.max(1, graph.nodes()),
                overlap.computeBinMeans(),
                totals.localBridgeCount() == 0 ? null : (double) totals.weakBridgeCount() / totals.localBridgeCount(),
                openShare.isEmpty() ? null : openShare.getAsDouble());
        return new WindowResult(
                snapshot.network(),
                graph,
                statistics,
                communities,
                tracker.assignment().communityOf(),
                profiles.getMembers().offsets(),
                profiles.getMembers().members(),
                tracker.lifecycleEvents(),
                labelGroups == null ? WindowLabels.NONE : WindowLabels.of(graph, labelGroups),
                buildSummary(statistics, communities, membershipDiff, tracker.lifecycleEvents()));
    }

    private static WindowSummary buildSummary(
            WindowStatistics statistics,
            List<Community> communities,
            MembershipDiff membershipDiff,
            List<LifecycleEvent> events) {
        return new WindowSummary(
                statistics,
                communities.stream()
                        .limit(MAX_SUMMARY_ENTRY_COUNT)
                        .map(community -> new WindowSummary.Sized(
                                community.id(), community.size(), community.conductance(), community.label()))
                        .toList(),
                membershipDiff.computeFlows(MAX_SUMMARY_ENTRY_COUNT),
                events.stream()
                        .sorted(Comparator.comparingInt(LifecycleEvent::size).reversed())
                        .limit(MAX_SUMMARY_ENTRY_COUNT)
                        .map(WindowResultBuilder::truncateRelatedIds)
                        .toList());
    }

    private static LifecycleEvent truncateRelatedIds(LifecycleEvent event) {
        List<Long> related =
                event.related().stream().limit(MAX_SUMMARY_ENTRY_COUNT).toList();
        return new LifecycleEvent(event.type(), event.community(), event.size(), related);
    }
}
