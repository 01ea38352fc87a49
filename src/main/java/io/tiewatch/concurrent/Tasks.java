package io.tiewatch.concurrent;

import com.google.common.base.Throwables;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;

/** Waits for work on another thread as if it ran on the caller's. */
public final class Tasks {

    private Tasks() {}

    /**
     * Returns the result of {@code task}, or rethrows its unchecked failure.
     *
     * @throws CancellationException if the caller is interrupted
     */
    public static <T> T awaitResult(Future<T> task) {
        try {
            return task.get();
        } catch (ExecutionException e) {
            Throwables.throwIfUnchecked(Objects.requireNonNull(e.getCause()));
            throw new IllegalStateException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
    }
}
