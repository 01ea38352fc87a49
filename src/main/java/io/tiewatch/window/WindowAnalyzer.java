package io.tiewatch.window;

import io.tiewatch.community.PartitionSums;
import io.tiewatch.community.detection.CommunityDetector;
import io.tiewatch.community.detection.Resolution;
import io.tiewatch.community.detection.WarmStart;
import io.tiewatch.community.labels.NodeLabelCache;
import io.tiewatch.community.labels.ReloadableLabels;
import io.tiewatch.community.tracking.CommunityCounts;
import io.tiewatch.community.tracking.CommunityTracker;
import io.tiewatch.community.tracking.NodeMatch;
import io.tiewatch.concurrent.ParallelRanges;
import io.tiewatch.graph.PatchedSnapshot;
import io.tiewatch.graph.Snapshot;
import java.util.BitSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Analyses one network's closed windows, in order. Deterministic. Not thread-safe. */
public final class WindowAnalyzer {

    /** During warm-up the previous partition rests on less evidence than the current graph, so it has less inertia. */
    private static final double WARM_UP_INERTIA_FACTOR = 0.3;

    /** An estimated resolution yields finer communities, which leave more nodes near a boundary. */
    private static final double AUTO_INERTIA_FACTOR = 1.25;

    private final WindowSettings settings;
    /** Null without labels. */
    private @Nullable NodeLabelCache labelCache;

    private @Nullable AnalyzerState state;
    private @Nullable WindowResult lastWindow;
    private Membership membership = Membership.NONE;
    private Membership previousMembership = Membership.NONE;

    /** References the previous window's graph, so {@link #pollUpdate} releases it. */
    private @Nullable TieDiff pendingTieDiff;

    public WindowAnalyzer(WindowSettings settings) {
        this.settings = settings;
        setLabels(ReloadableLabels.getSnapshot(settings.labels()));
    }

    /** Applies the immutable {@code labelsByName} from the next window on. */
    public void setLabels(Map<String, String> labelsByName) {
        if (labelCache == null || !labelCache.isCacheOf(labelsByName)) {
            labelCache = labelsByName.isEmpty() ? null : new NodeLabelCache(labelsByName);
        }
    }

    /** Detects and tracks the communities of {@code snapshot}, and computes its statistics. */
    public WindowResult analyseWindow(WindowSnapshot snapshot) {
        return analyseWindow(snapshot, null, false);
    }

    /**
     * @param patch how the window's graph was built, if known. It saves comparing all ties
     * @param graphRedefined whether the window size or the definition of a tie has changed, which makes this window a baseline
     */
    public WindowResult analyseWindow(
            WindowSnapshot snapshot, @Nullable PatchedSnapshot patch, boolean graphRedefined) {
        Snapshot graph = snapshot.graph();
        Supplier<TieStatistics> tieStatistics = forkTieStatistics(graph);
        Snapshot previousGraph = lastWindow == null ? Snapshot.EMPTY : lastWindow.graph();
        CommunityTracker tracker = state == null ? CommunityTracker.INITIAL : state.tracker();
        NodeMatch match = NodeMatch.of(previousGraph.names(), graph.names());
        TieDiff diff = patch != null
                ? TieDiff.ofPatch(previousGraph, patch, match)
                : TieDiff.ofMerge(previousGraph, graph, match);

        // Communities found at a fixed resolution can be arbitrary unions of groups. Dividing them is no event in the
        // network.
        boolean baseline = state != null
                && (graphRedefined
                        || (settings.resolution().estimated()
                                && !state.resolution().estimated()))
                && match.retainedCount() > 0;
        CommunityDetector.Partition partition = detectCommunities(snapshot, baseline ? null : state, match, diff);
        pendingTieDiff = diff;
        previousMembership = membership;
        double stepFraction = state == null
                ? 0
                : (double) (snapshot.end() - state.snapshot().end()) / (snapshot.end() - snapshot.start());

        // Significance is a part of auto. At a fixed resolution, the size alone decides which events are reported.
        CommunityCounts counts =
                settings.resolution().estimated() ? CommunityCounts.of(partition.sums()) : CommunityCounts.NONE;
        CommunityTracker next = tracker.advanceWindow(
                graph.names(), match, partition.labels(), counts, stepFraction, settings.tracking());
        return applyState(
                new AnalyzerState(
                        snapshot,
                        baseline ? next.toBaseline(settings.tracking()) : next,
                        tracker.assignment(),
                        match,
                        partition.resolution(),
                        baseline),
                partition.sums(),
                tieStatistics);
    }

    /**
     * Returns how the window last analysed differs from the one before. Call it at most once for each window.
     *
     * @param allTies whether unchanged ties count as changed too
     */
    public WindowUpdate pollUpdate(boolean allTies) {
        TieDiff diff = pendingTieDiff;
        if (diff == null || lastWindow == null) {
            throw new IllegalStateException("no window has been analysed since the last pollUpdate");
        }
        pendingTieDiff = null;
        return new WindowUpdate(
                lastWindow,
                previousMembership,
                membership,
                getState().match(),
                getState().baseline(),
                false,
                collectTieChanges(diff, allTies ? lastWindow.graph().ties() : 0));
    }

    /** Removes {@code name} from the window last analysed and from all state, and returns the correction to publish. */
    public WindowUpdate erasePerson(byte[] name) {
        Snapshot publishedGraph = getState().snapshot().graph();
        Membership publishedMembership = membership;
        WindowResult corrected = restore(getState().removePerson(name));
        NodeMatch match = NodeMatch.of(publishedGraph.names(), corrected.graph().names());
        return new WindowUpdate(
                corrected,
                publishedMembership,
                membership,
                match,
                false,
                true,
                collectTieChanges(TieDiff.ofMerge(publishedGraph, corrected.graph(), match), 0));
    }

    public Optional<WindowResult> getLastWindow() {
        return Optional.ofNullable(lastWindow);
    }

    /** The membership of the window last analysed. */
    public Membership getMembership() {
        return membership;
    }

    /** The membership of the window before the one last analysed. */
    public Membership getPreviousMembership() {
        return previousMembership;
    }

    /** The state after the window last analysed. */
    public AnalyzerState getState() {
        return Objects.requireNonNull(state, "no window has been analysed");
    }

    /** Makes the analyzer continue from {@code restored}, and returns that state's window. */
    public WindowResult restore(AnalyzerState restored) {
        previousMembership = new Membership(restored.previousAssignment());
        Snapshot graph = restored.snapshot().graph();
        Supplier<TieStatistics> tieStatistics = forkTieStatistics(graph);
        return applyState(
                restored,
                new PartitionSums(
                        graph,
                        settings.weights().of(graph),
                        restored.tracker().assignment().communityOf()),
                tieStatistics);
    }

    /** @param forcedTieCount how many ties count as changed even if they are not */
    private Optional<WindowUpdate.TieChanges> collectTieChanges(TieDiff diff, int forcedTieCount) {
        if (settings.ties() == WindowSettings.TieOutput.NONE) {
            return Optional.empty();
        }
        BitSet changed = diff.findChangedTies();
        changed.set(0, forcedTieCount);
        return Optional.of(new WindowUpdate.TieChanges(diff.getPreviousGraph(), diff.getEndedTies(), changed));
    }

    private CommunityDetector.Partition detectCommunities(
            WindowSnapshot snapshot, @Nullable AnalyzerState previous, NodeMatch match, TieDiff diff) {
        // The seed varies by window, so that a split missed in one visit order can be found in the next.
        CommunityDetector detector =
                new CommunityDetector(snapshot.graph(), settings.weights().of(snapshot.graph()), snapshot.end());
        if (previous == null || match.retainedCount() == 0) {
            return detector.detectCommunities(settings.resolution());
        }
        Resolution resolution = settings.resolution().estimated() ? previous.resolution() : settings.resolution();
        int[] previousLabels = match.mapLabels(previous.tracker().assignment().communityOf());
        if (diff.isUnchanged()) {
            return detector.createPartition(previousLabels, resolution);
        }
        double inertia = settings.inertia()
                * (!resolution.estimated() ? 1 : snapshot.warmUp() ? WARM_UP_INERTIA_FACTOR : AUTO_INERTIA_FACTOR);
        return detector.updateCommunities(
                resolution, new WarmStart(previousLabels, diff.countChangedTiesByNode(), inertia));
    }

    private Supplier<TieStatistics> forkTieStatistics(Snapshot graph) {
        return ParallelRanges.fork(graph.ties(), () -> TieStatistics.of(graph, settings.strongPercentile()));
    }

    private WindowResult applyState(AnalyzerState next, PartitionSums sums, Supplier<TieStatistics> tieStatistics) {
        WindowResult window = WindowResultBuilder.of(
                next,
                sums,
                tieStatistics,
                labelCache == null
                        ? null
                        : labelCache.groupNodes(next.snapshot().graph(), settings.labelRules()));
        state = next;
        membership = new Membership(next.tracker().assignment());
        lastWindow = window;
        return window;
    }
}
