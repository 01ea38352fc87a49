package io.tiewatch.concurrent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BatchExecutorTest {

    @Test
    void runsAllTasksInOrderAcrossBatches() {
        List<Integer> results = new ArrayList<>();
        try (BatchExecutor executor = new BatchExecutor("test")) {
            IntStream.range(0, 100).forEach(index -> executor.submitTask(1000, () -> results.add(index)));
            executor.awaitTasks();
        }

        assertThat(results).isEqualTo(IntStream.range(0, 100).boxed().toList());
    }

    @Test
    void rethrowsAFailureAndRunsNoLaterTask() {
        UncheckedIOException failure = new UncheckedIOException(new IOException("No space left on device"));
        List<String> results = new ArrayList<>();
        try (BatchExecutor executor = new BatchExecutor("test")) {
            executor.submitTask(Integer.MAX_VALUE, () -> {
                throw failure;
            });
            executor.submitTask(1, () -> results.add("later"));

            assertThatThrownBy(executor::awaitTasks).isSameAs(failure);
        }

        assertThat(results).isEmpty();
    }
}
