package io.tiewatch.concurrent;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Runs tasks in order on a thread of its own, one batch while the caller fills the next. One thread at a time may submit. */
public final class BatchExecutor implements AutoCloseable {

    private static final int BATCH_COST = 8192;

    private final ExecutorService executor;
    private List<Runnable> batch = new ArrayList<>();
    private long batchCost;
    private Future<?> runningBatch = CompletableFuture.completedFuture(null);

    public BatchExecutor(String threadName) {
        executor = Executors.newSingleThreadExecutor(
                Thread.ofPlatform().name(threadName).daemon().factory());
    }

    /**
     * May wait for the running batch, and rethrow its failure.
     *
     * @param cost about the number of records that {@code task} handles
     */
    public void submitTask(int cost, Runnable task) {
        batch.add(task);
        batchCost += cost;
        if (batchCost >= BATCH_COST) {
            startBatch();
        }
    }

    /** Waits for all submitted tasks, and rethrows the first failure. */
    public void awaitTasks() {
        startBatch();
        Tasks.awaitResult(runningBatch);
    }

    /** Waits for the running batch, and drops the tasks after it. */
    @Override
    public void close() {
        executor.close();
    }

    private void startBatch() {
        Tasks.awaitResult(runningBatch);
        List<Runnable> tasks = batch;
        batch = new ArrayList<>();
        batchCost = 0;
        runningBatch = executor.submit(() -> tasks.forEach(Runnable::run));
    }
}
