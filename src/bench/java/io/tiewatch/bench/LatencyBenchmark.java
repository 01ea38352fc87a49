package io.tiewatch.bench;

import com.fasterxml.jackson.databind.JsonNode;
import io.tiewatch.TiewatchProcess;
import io.tiewatch.engine.MonitorHarness;
import io.tiewatch.event.Event;
import io.tiewatch.kafka.client.CommittedRecordReader;
import io.tiewatch.simulate.Traffic;
import io.tiewatch.simulate.TrafficProfile;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.Producer;
import picocli.CommandLine.Option;

/**
 * Measures the latency from an event's scheduled send time until its committed alert is read, on a live feed with a
 * step of 1m and otherwise default settings, from when the window is full. The producer, the consumer and the broker share the monitor's cores.
 */
public final class LatencyBenchmark extends BenchmarkCommand {
    /** Parsing every alert would compete with the monitor for CPU. */
    private static final int SAMPLE_INTERVAL = 20;

    @Option(names = "--rate", description = "Events a second.")
    private int eventsPerSecond = 35_000;

    @Option(names = "--window-minutes")
    private int windowMinutes = 2;

    @Option(names = "--seconds", description = "How long to measure after the window is full.")
    private int measuredSeconds = 130;

    @Option(names = "--launcher")
    private Launcher launcher = Launcher.SCRIPT;

    public static void main(String[] args) {
        new LatencyBenchmark().executeAndExit(args);
    }

    @Override
    public Integer call() throws Exception {
        LongArrayList latencies = new LongArrayList();
        try (BenchmarkEnvironment environment = new BenchmarkEnvironment();
                TiewatchProcess monitor = environment
                        .startMonitor(
                                launcher, javaFlags, "bench", "window.size=" + windowMinutes + "m", "window.step=1m")
                        .awaitReady();
                CommittedRecordReader alerts =
                        new CommittedRecordReader(environment.clients, List.of("bench.alerts"), true)) {
            long start = System.currentTimeMillis() + 2000;
            long fullTime = start + windowMinutes * 60_000L;
            long end = fullTime + measuredSeconds * 1000L;
            CompletableFuture<Void> feed =
                    CompletableFuture.runAsync(() -> sendFeed(environment, start), task -> new Thread(task).start());
            for (long readCount = 0, lastAlertTime = 0; lastAlertTime < end - 1000; ) {
                for (ConsumerRecord<byte[], byte[]> record : alerts.poll()) {
                    if (readCount++ % SAMPLE_INTERVAL == 0) {
                        JsonNode alert = MonitorHarness.parseJson(new String(record.value(), StandardCharsets.UTF_8));
                        lastAlertTime =
                                Instant.parse(alert.get("time").asText()).toEpochMilli();
                        if (lastAlertTime >= fullTime) {
                            latencies.add(System.currentTimeMillis() - lastAlertTime);
                        }
                    }
                }
            }
            feed.join();
        }
        latencies.sort(null);
        System.out.printf(
                Locale.ROOT,
                "%,d events a second for %d s, lateness 5 s: p50 %d ms, p99 %d ms, greatest %d ms, over %,d alerts%n",
                eventsPerSecond,
                measuredSeconds,
                latencies.getLong(latencies.size() / 2),
                latencies.getLong((int) (latencies.size() * 0.99)),
                latencies.getLong(latencies.size() - 1),
                latencies.size());
        return 0;
    }

    /** Sends for 6 s beyond the end, more than {@code window.lateness}, so that the last alerts have the same delay. */
    private void sendFeed(BenchmarkEnvironment environment, long start) {
        int totalSeconds = 60 * windowMinutes + measuredSeconds + 6;
        Traffic traffic = new Traffic(
                TrafficProfile.CALLS,
                TrafficProfile.CALLS.getDefaultPersonCount(),
                (long) eventsPerSecond * totalSeconds,
                start,
                Duration.ofSeconds(totalSeconds),
                7);
        try (Producer<byte[], byte[]> producer = environment.createProducer()) {
            while (traffic.next()) {
                Event event = traffic.toEvent();
                while (event.time() > System.currentTimeMillis()) {
                    LockSupport.parkNanos(Duration.ofMillis(5).toNanos());
                }
                BenchmarkEnvironment.sendEvent(producer, event);
            }
        }
    }
}
