package io.tiewatch.engine;

import io.tiewatch.alert.Alert;
import io.tiewatch.alert.AlertContext;
import io.tiewatch.alert.ListChange;
import io.tiewatch.alert.LocalBridgeDetector;
import io.tiewatch.alert.NodeAttributeCache;
import io.tiewatch.alert.WarningLedger;
import io.tiewatch.alert.WarningPolicy;
import io.tiewatch.anomaly.Anomaly;
import io.tiewatch.anomaly.AnomalyDetector;
import io.tiewatch.engine.query.NetworkQueryView;
import io.tiewatch.event.BlockCursor;
import io.tiewatch.event.DuplicateAndBroadcastFilter;
import io.tiewatch.event.Erasure;
import io.tiewatch.event.Outcome;
import io.tiewatch.graph.PatchedSnapshot;
import io.tiewatch.graph.Snapshot;
import io.tiewatch.graph.live.LiveGraph;
import io.tiewatch.graph.live.RememberedGraph;
import io.tiewatch.history.HistorySettings;
import io.tiewatch.history.NetworkHistory;
import io.tiewatch.history.StepRecorder;
import io.tiewatch.history.Tuning;
import io.tiewatch.history.WarningState;
import io.tiewatch.window.AnalyzerState;
import io.tiewatch.window.Membership;
import io.tiewatch.window.WindowSnapshot;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;

/** One network's live graph and open alerts. Event thread only; other threads use its {@link NetworkQueryView}. */
final class NetworkState {
    static final Comparator<NetworkState> BY_NAME = Comparator.comparing(NetworkState::getName);

    private final String name;
    private final MonitorSettings settings;
    private final TuningSchedule tunings;

    private final InstantCursor cursor;
    private final NetworkHistory history;
    private final HistorySettings historySettings;
    private final StepRecorder recorder;
    private final WarningPolicy policy;
    private final WarningLedger ledger;
    private final RememberedGraph memory = new RememberedGraph();
    private final AnomalyDetector anomalyDetector;
    private final DuplicateAndBroadcastFilter filter;
    private final NetworkQueryView view;
    private final LocalBridgeDetector.AlertConsumer alertConsumer = this::emitAlert;
    private final ObjIntConsumer<int[]> memoryPrefetcher = this::prefetchMemory;
    private final Consumer<BlockCursor> eventConsumer = this::addToGraph;
    private final Consumer<Outcome> outcomeConsumer;
    private Tuning tuning;

    private LocalBridgeDetector detector;
    private long minEventTime;
    private long warmUpEnd;
    private boolean windowDue;
    private boolean inInstant;

    /** Whether the next window's communities do not compare with the last one's. */
    private boolean graphRedefined;

    /** Whether format 1 may have published a part of the next window, which is resumed by its count of records. */
    private boolean followsImportedWindow;

    /**
     * @param time selects the initial tuning
     * @param minEventTime until {@link #restore}, events before this time have expired, and only their ids are recorded
     */
    NetworkState(String name, NetworkContext context, long time, long minEventTime) {
        this.name = name;
        this.minEventTime = minEventTime;
        settings = context.settings();
        tunings = context.tunings();
        cursor = context.cursor();
        outcomeConsumer = cursor::countOutcome;
        policy = context.policy();
        ledger = new WarningLedger(settings.dailyLimit());
        historySettings = settings.createHistorySettings();
        history = new NetworkHistory(historySettings, context.historyStore(), name);
        recorder = history.getRecorder();
        anomalyDetector = new AnomalyDetector(memory, recorder::getName, settings.stepMs(), settings.retentionMs());
        tuning = tunings.getTuning(time);

        detector = createDetector();
        filter = new DuplicateAndBroadcastFilter(settings.broadcastSize());
        view = new NetworkQueryView(name, detector, context.lock(), history.getReader(), ledger);
    }

    String getName() {
        return name;
    }

    NetworkQueryView getView() {
        return view;
    }

    NetworkHistory getHistory() {
        return history;
    }

    /** Whether the next boundary closes a window: false before the first event and after an empty window. */
    boolean isWindowDue() {
        return windowDue;
    }

    boolean hasEventIds() {
        return filter.hasIds();
    }

    void prefetch(BlockCursor[] events, int count) {
        detector.getGraph().prefetch(events, count, memoryPrefetcher);
    }

    /** Applies an event of the current instant, and returns whether it is this network's first in that instant. */
    boolean applyEvent(BlockCursor event) {
        if (DuplicateAndBroadcastFilter.isApplicable(event)) {
            filter.bufferEvent(event);
        } else {
            addToGraph(event);
        }
        boolean first = !inInstant;
        inInstant = true;
        return first;
    }

    void restoreEventId(BlockCursor event) {
        filter.recordId(event);
    }

    void endInstant(long time) {
        inInstant = false;
        filter.flushInstant(tunings.computeIdStart(settings.floorToBoundary(time)), eventConsumer, outcomeConsumer);
    }

    /** @param cause why an alert fires on a tie that is not new */
    void reviewAlerts(long time, Alert.Cause cause) {
        detector.evaluateAlerts(time, time < warmUpEnd, cause, alertConsumer);
    }

    void expireEvents(long boundary) {
        detector.getGraph().expireBefore(boundary - tuning.sizeMs());
    }

    void removeExpiredTies() {
        detector.getGraph().releaseExpired();
    }

    /** The window thread must be idle. */
    void expireHistory(long boundary, long historyStart) {
        memory.expireBefore(computeMemoryStart(boundary));
        history.expireBefore(historyStart);
    }

    void changeLists(ListChange change) {
        detector.markListChange(change);
        reviewAlerts(change.time(), Alert.Cause.LISTED);
    }

    /** Takes the place of the expiry at {@code boundary}. The window thread must be idle. */
    void retune(long boundary) {
        Tuning previous = tuning;
        tuning = tunings.getTuning(boundary);
        warmUpEnd =
                Math.max(warmUpEnd + tuning.sizeMs() - previous.sizeMs(), history.getRetainedFrom() + tuning.sizeMs());
        graphRedefined = tuning.sizeMs() != previous.sizeMs() || tuning.mutual() != previous.mutual();
        reloadGraph(boundary);
        windowDue |= !detector.getGraph().isEmpty();
    }

    /** Removes a person from the live graph, and returns their name if the network knew it. The window thread must be idle. */
    Optional<WindowExecutor.ErasureJob> erasePerson(Erasure erasure) {
        return history.startErasure(erasure.nameHash()).map(personName -> {
            history.loadMemory(memory, computeMemoryStart(erasure.time()));
            reloadGraph(erasure.time());
            loadAnomalies(settings.floorToBoundary(erasure.time()));
            view.removeRecentAlerts(personName);
            return new WindowExecutor.ErasureJob(personName, view, history, warmUpEnd);
        });
    }

    /** Only reads the graph. */
    WindowExecutor.Job closeWindow(long boundary) {
        long start = boundary - tuning.sizeMs();
        filter.evictIdsBefore(start);
        windowDue = !detector.getGraph().isEmpty();
        boolean warmUp = boundary < warmUpEnd;
        Supplier<PatchedSnapshot> graph = detector.getGraph().captureSnapshot();
        long openAlertCount = detector.getOpenAlertCount();
        long newTieCount = detector.getNewTieCount();
        long closingTieCount = detector.getClosingTieCount();
        Supplier<WindowSnapshot> window = () -> new WindowSnapshot(
                name, start, boundary, warmUp, graph.get().graph(), openAlertCount, newTieCount, closingTieCount);
        detector.startStep();
        List<Anomaly> anomalies = warmUp || followsImportedWindow
                ? List.of()
                : anomalyDetector.detectAnomalies(
                        boundary, () -> ledger.getBudget().takeToken(boundary) && !policy.isSuppressed(boundary));
        followsImportedWindow = false;
        WindowExecutor.Job job = new WindowExecutor.Job(
                window,
                graph,
                view,
                history,
                recorder.closeStep(),
                anomalies,
                WarningState.of(ledger),
                tuning,
                graphRedefined,
                warmUpEnd,
                view.copyAlertCounts());
        graphRedefined = false;
        return job;
    }

    /** Sets the communities that alerts report from now on. */
    void setMembership(Membership membership) {
        detector.getNodeAttributes().setMembership(membership);
    }

    /** Completes the graph as it was at the stored {@code boundary}. Its open alerts were emitted then. */
    void restore(RestorePoint.StoredNetwork stored, long boundary, WindowExecutor executor) {
        CompletableFuture<?> memoryLoad = history.isRestored()
                ? CompletableFuture.runAsync(
                        () -> history.loadMemory(memory, computeMemoryStart(boundary)),
                        Thread.ofPlatform().name("tiewatch-memory").daemon()::start)
                : CompletableFuture.completedFuture(null);
        LiveGraph graph = detector.getGraph();
        Snapshot snapshot = history.isRestored()
                ? history.loadGraph(graph, boundary - tuning.sizeMs())
                : graph.captureSnapshot().get().graph();
        AnalyzerState state = stored.analyzerState().apply(snapshot);
        Supplier<Membership> membership = executor.restore(state, stored.history(), view);
        warmUpEnd = stored.warmUpEnd();
        minEventTime = Long.MIN_VALUE;
        windowDue = !graph.isEmpty();
        detector.evaluateAlertsWithoutEmitting();
        detector.startStep();
        if (!history.isRestored()) {
            history.importWindow(recorder.closeStep(), state, tuning);
            followsImportedWindow = true;
        }
        loadAnomalies(boundary);
        history.loadWarnings(ledger, state.snapshot().end());
        view.restoreRecentAlerts();
        setMembership(membership.get());
        memoryLoad.join();
    }

    /** Replaces the live graph with one loaded from the history, and emits the alerts by which the two differ. */
    private void reloadGraph(long time) {
        LocalBridgeDetector reloaded = createDetector();
        history.loadGraph(reloaded.getGraph(), settings.floorToBoundary(time) - tuning.sizeMs());
        reloaded.replaceDetector(
                detector,
                time,
                time < warmUpEnd,
                alert -> emitAlert(alert, recorder.internName(alert.nameA()), recorder.internName(alert.nameB())));
        detector = reloaded;
        view.setDetector(reloaded);
    }

    private void loadAnomalies(long boundary) {
        anomalyDetector.restoreAnomalies(
                history.getReader().streamAnomalies(boundary - anomalyDetector.getHorizonMs(), boundary, null));
    }

    private AlertContext createAlertContext() {
        return new AlertContext(
                memory,
                recorder::internName,
                policy,
                ledger,
                tuning.sizeMs(),
                settings.stepMs(),
                settings.retentionMs());
    }

    private LocalBridgeDetector createDetector() {
        return new LocalBridgeDetector(settings.createAlertRule(tuning.scope()), tuning.mutual(), createAlertContext());
    }

    private long computeMemoryStart(long time) {
        return historySettings.floorToSegment(settings.floorToBoundary(time) - settings.retentionMs());
    }

    private void prefetchMemory(int[] nodes, int count) {
        int[] people = new int[count];
        for (int index = 0; index < count; index++) {
            people[index] = detector.getNodeAttributes().getHistoryId(nodes[index]);
        }
        memory.prefetch(people, count);
    }

    private void addToGraph(BlockCursor event) {
        if (event.getTime() < minEventTime) {
            return;
        }
        if (!windowDue) {
            // An idle network may have seen no boundary for a long time.
            memory.expireBefore(computeMemoryStart(event.getApplyTime()));
            windowDue = true;
            warmUpEnd = settings.floorToBoundary(event.getApplyTime()) + tuning.sizeMs();
        }
        LiveGraph graph = detector.getGraph();
        int source = graph.internNode(event.getBytes(), event.getSourceStart(), event.getSourceLength());
        int target = graph.internNode(event.getBytes(), event.getTargetStart(), event.getTargetLength());
        graph.addEvents(source, target, settings.floorToBoundary(event.getTime()), 1, event.getWeight());
        NodeAttributeCache nodes = detector.getNodeAttributes();
        int sourceId = nodes.getHistoryId(source);
        int targetId = nodes.getHistoryId(target);
        long boundary = settings.floorToBoundary(event.getApplyTime());
        recorder.recordEvent(
                sourceId,
                targetId,
                event,
                memory.recordEvent(
                        sourceId,
                        targetId,
                        event.getTime(),
                        boundary - tuning.sizeMs(),
                        boundary - settings.retentionMs()));
        cursor.countOutcome(event.isLate() ? Outcome.LATE : Outcome.APPLIED);
    }

    private void emitAlert(Alert alert, int historyIdA, int historyIdB) {
        cursor.emitAlert(name, alert);
        recorder.recordAlert(alert, historyIdA, historyIdB);
        ledger.recordAlert(alert);
        view.recordAlert(alert, cursor.isCounting());
    }
}
