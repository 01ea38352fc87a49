package io.tiewatch.engine;

import io.tiewatch.anomaly.Anomaly;
import io.tiewatch.concurrent.Tasks;
import io.tiewatch.engine.query.NetworkQueryView;
import io.tiewatch.event.Erasure;
import io.tiewatch.graph.PatchedSnapshot;
import io.tiewatch.graph.Snapshot;
import io.tiewatch.history.NetworkHistory;
import io.tiewatch.history.RecordedStep;
import io.tiewatch.history.Tuning;
import io.tiewatch.history.WarningState;
import io.tiewatch.window.AnalyzerState;
import io.tiewatch.window.Membership;
import io.tiewatch.window.WindowSnapshot;
import io.tiewatch.window.WindowSummary;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.ObjLongConsumer;
import java.util.function.Supplier;

/**
 * The event thread's handle on the window thread, which processes one boundary at a time. Only immutable values cross:
 * snapshots go in, and memberships come back.
 */
final class WindowExecutor implements AutoCloseable {
    /** One network's closed window, with its {@code alertCounts} at the boundary. The first use of {@code window} builds its graph. */
    record Job(
            Supplier<WindowSnapshot> window,
            Supplier<PatchedSnapshot> patch,
            NetworkQueryView view,
            NetworkHistory history,
            RecordedStep lastStep,
            List<Anomaly> anomalies,
            WarningState warnings,
            Tuning tuning,
            boolean graphRedefined,
            long warmUpEnd,
            long[] alertCounts) {}

    /** One network that knows the erased person {@code name}. */
    record ErasureJob(byte[] name, NetworkQueryView view, NetworkHistory history, long warmUpEnd) {}

    private final WindowPublisher publisher;
    private final ExecutorService thread = Executors.newSingleThreadExecutor(
            Thread.ofPlatform().name("tiewatch-windows").daemon().factory());
    private Future<?> lastBoundary = CompletableFuture.completedFuture(null);

    WindowExecutor(WindowPublisher publisher) {
        this.publisher = publisher;
    }

    void submit(List<Job> jobs, long boundary, long retainFrom, int networkCount) {
        lastBoundary = thread.submit(() -> publisher.publishWindows(jobs, boundary, retainFrom, networkCount));
    }

    void submitErasure(List<ErasureJob> jobs, Erasure erasure, long boundary, long retainFrom) {
        lastBoundary = thread.submit(() -> publisher.publishErasure(jobs, erasure, boundary, retainFrom));
    }

    /** Starts to restore one network. The result waits for that, and gives the membership of the window before its last. */
    Supplier<Membership> restore(AnalyzerState state, List<WindowSummary> history, NetworkQueryView view) {
        Future<Membership> membership = thread.submit(() -> publisher.restoreNetwork(state, history, view));
        return () -> Tasks.awaitResult(membership);
    }

    void republishTies(ObjLongConsumer<Map<String, Snapshot>> beforeWindows) {
        thread.execute(() -> publisher.republishTies(beforeWindows));
    }

    boolean isDone() {
        return lastBoundary.isDone();
    }

    /** Waits for the last boundary, and rethrows a failure of its analysis. */
    void awaitBoundary() {
        Tasks.awaitResult(lastBoundary);
    }

    /** As {@link #awaitBoundary}, and returns the membership in each network's last window. */
    Map<String, Membership> awaitMemberships() {
        awaitBoundary();
        return publisher.getMemberships();
    }

    @Override
    public void close() {
        thread.shutdownNow();
    }
}
