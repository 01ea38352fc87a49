package io.tiewatch.history;

import static org.assertj.core.api.Assertions.assertThat;

import io.tiewatch.engine.MonitorHarness;
import io.tiewatch.event.Event;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class StepRecorderTest {

    private static final int BATCH_SIZE = 400_000;

    /** More pairs than the buffer's index has buckets, so that people share them. */
    private static final int PAIR_COUNT = 10_000;

    @Test
    void aLookupCountsEachEventOnceWhileTheOpenStepFillsSeveralBuffers() {
        try (MonitorHarness harness = new MonitorHarness("output.ties=none")) {
            for (int batch = 1; batch <= 3; batch++) {
                List<Event> events = IntStream.range((batch - 1) * BATCH_SIZE, batch * BATCH_SIZE)
                        .mapToObj(time ->
                                new Event("a" + time % PAIR_COUNT, "b" + time % PAIR_COUNT, time, Event.UNIT_WEIGHT))
                        .toList();
                MonitorHarness.encodeBlocks(events).forEach(harness.monitor::add);
                harness.monitor.advance(events.getLast().time());

                assertThat(countEvents(harness)).isEqualTo(batch * BATCH_SIZE / PAIR_COUNT);
            }
            harness.monitor.finish();

            assertThat(countEvents(harness)).isEqualTo(3 * BATCH_SIZE / PAIR_COUNT);
        }
    }

    private static long countEvents(MonitorHarness harness) {
        return harness
                .monitor
                .findNetwork(Event.DEFAULT_NETWORK)
                .orElseThrow()
                .getHistoryReader()
                .readTieSteps("a7", "b7", Long.MAX_VALUE)
                .stream()
                .mapToLong(TieStep::countEvents)
                .sum();
    }
}
