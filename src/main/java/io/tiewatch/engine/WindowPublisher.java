package io.tiewatch.engine;

import com.google.common.collect.Maps;
import io.tiewatch.community.tracking.CommunityAssignment;
import io.tiewatch.engine.query.NetworkQueryView;
import io.tiewatch.engine.query.NetworkView;
import io.tiewatch.event.Erasure;
import io.tiewatch.graph.Snapshot;
import io.tiewatch.window.AnalyzerState;
import io.tiewatch.window.Membership;
import io.tiewatch.window.WindowAnalyzer;
import io.tiewatch.window.WindowResult;
import io.tiewatch.window.WindowSnapshot;
import io.tiewatch.window.WindowSummary;
import io.tiewatch.window.WindowUpdate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ObjLongConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Analyses closed windows and emits their results. Window thread only, except while that thread is idle. */
final class WindowPublisher {
    /** With many networks each keeps a shorter history, so that their sum stays within this many windows. */
    private static final int MAX_TOTAL_HISTORY = 50_000;

    private final MonitorSettings settings;
    private final MonitorOutput output;
    private final LabelReloader labelReloader;
    private final Map<String, WindowAnalyzer> analyzers = new HashMap<>();
    private @Nullable ObjLongConsumer<Map<String, Snapshot>> beforeAllTies;

    WindowPublisher(MonitorSettings settings, MonitorOutput output) {
        this.settings = settings;
        this.output = output;
        labelReloader = new LabelReloader(settings.windows().labels());
    }

    /** Returns the membership of the window before the restored one. */
    Membership restoreNetwork(AnalyzerState state, List<WindowSummary> history, NetworkQueryView view) {
        WindowAnalyzer analyzer = getAnalyzer(view.getName());
        view.restoreHistory(analyzer.restore(state), history);
        return analyzer.getPreviousMembership();
    }

    void republishTies(ObjLongConsumer<Map<String, Snapshot>> beforeWindows) {
        beforeAllTies = beforeWindows;
    }

    /** A view that is valid until the next boundary is submitted. */
    Map<String, Membership> getMemberships() {
        return Maps.transformValues(analyzers, WindowAnalyzer::getMembership);
    }

    void publishWindows(List<WindowExecutor.Job> jobs, long boundary, long retainFrom, int networkCount) {
        boolean allTies = beforeAllTies != null;
        if (beforeAllTies != null) {
            beforeAllTies.accept(
                    jobs.stream()
                            .map(job -> job.window().get())
                            .collect(Collectors.toMap(WindowSnapshot::network, WindowSnapshot::graph)),
                    boundary);
            beforeAllTies = null;
        }
        int historyLimit = Math.min(
                settings.historyWindowCount(),
                Math.max(settings.historyWindowCount(), MAX_TOTAL_HISTORY) / networkCount);
        Map<String, String> labels = labelReloader.startBoundary();
        jobs.forEach(job -> getAnalyzer(job.view().getName()).setLabels(labels));
        List<Checkpoint.NetworkCheckpoint> checkpoints = jobs.stream()
                .map(job -> publishWindow(job, historyLimit, allTies))
                .toList();
        labelReloader.finishBoundary(boundary);
        output.checkpoints().accept(new Checkpoint(boundary, retainFrom, checkpoints, null));
    }

    void publishErasure(List<WindowExecutor.ErasureJob> jobs, Erasure erasure, long boundary, long retainFrom) {
        List<Checkpoint.NetworkCheckpoint> checkpoints = new ArrayList<>();
        for (WindowExecutor.ErasureJob job : jobs) {
            WindowAnalyzer analyzer = analyzers.get(job.view().getName());
            if (analyzer != null) {
                CommunityAssignment published = analyzer.getState().tracker().assignment();
                WindowUpdate correction = analyzer.erasePerson(job.name());
                output.windows().accept(correction);
                job.history().correctMemberships(published, analyzer.getState());
                job.view().correctLastWindow(correction.window());
                checkpoints.add(new Checkpoint.NetworkCheckpoint(
                        job.view().getName(),
                        job.warmUpEnd(),
                        analyzer.getState(),
                        correction.window().summary(),
                        List.of()));
            }
            job.history().discardName(job.name());
        }
        output.checkpoints().accept(new Checkpoint(boundary, retainFrom, checkpoints, erasure));
        jobs.forEach(job -> job.history().purgeErasedPeople());
    }

    private Checkpoint.NetworkCheckpoint publishWindow(WindowExecutor.Job job, int historyLimit, boolean allTies) {
        WindowAnalyzer analyzer = getAnalyzer(job.view().getName());
        WindowSnapshot snapshot = job.window().get();
        long startNanos = System.nanoTime();
        WindowResult window = analyzer.analyseWindow(snapshot, job.patch().get(), job.graphRedefined());
        double detectionSeconds = (System.nanoTime() - startNanos) / 1e9;
        output.windows().accept(analyzer.pollUpdate(allTies).withAnomalies(job.anomalies()));
        job.history().saveAnomalies(job.anomalies(), snapshot.end());
        job.view().countAnomalies(job.anomalies());
        labelReloader.recordWindow(window);
        job.history().saveLabelFigures(window.labels().figures(), snapshot.end());
        job.history().saveWarnings(job.warnings(), snapshot.end());
        job.history().appendWindow(job.lastStep(), analyzer.getState(), job.tuning());
        List<Long> evictedWindowEnds = job.view().recordWindow(window, detectionSeconds, historyLimit);
        if (!output.listeners().isEmpty()) {
            NetworkView atBoundary = job.view().copyWithAlertCounts(job.alertCounts());
            output.listeners().forEach(listener -> listener.onWindowClosed(window, atBoundary));
        }
        return new Checkpoint.NetworkCheckpoint(
                window.network(), job.warmUpEnd(), analyzer.getState(), window.summary(), evictedWindowEnds);
    }

    private WindowAnalyzer getAnalyzer(String network) {
        return analyzers.computeIfAbsent(network, _ -> new WindowAnalyzer(settings.windows()));
    }
}
