package io.tiewatch.bench;

import com.fasterxml.jackson.databind.JsonNode;
import io.tiewatch.TiewatchProcess;
import io.tiewatch.event.Event;
import io.tiewatch.simulate.Traffic;
import io.tiewatch.simulate.TrafficProfile;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.IOException;
import java.time.Duration;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.producer.Producer;
import picocli.CommandLine.Option;

/**
 * Runs one large network through Kafka at 7d / 1h, with a retention of two windows. A week's events arrive within the first
 * hour of event time, so that loading closes one window. Hours with a 168th of them follow, one at a time, beside lookups.
 */
public final class ScaleBenchmark extends BenchmarkCommand {
    private static final long HOUR_MS = Duration.ofHours(1).toMillis();
    private static final int HOURS_PER_WINDOW = 168;
    private static final long LOOKUP_INTERVAL_NANOS = Duration.ofMillis(20).toNanos();
    private static final int WARM_UP_LOOKUP_COUNT = 200;

    @Option(names = "--events")
    private long eventCount = 8_000_000;

    @Option(names = "--people")
    private int personCount = 2_000_000;

    @Option(names = "--hours")
    private int hourCount = 4;

    @Option(names = "--launcher")
    private Launcher launcher = Launcher.SCRIPT;

    private volatile boolean isFinished;

    public static void main(String[] args) {
        new ScaleBenchmark().executeAndExit(args);
    }

    @Override
    public Integer call() throws Exception {
        try (BenchmarkEnvironment environment = new BenchmarkEnvironment();
                TiewatchProcess monitor = environment
                        .startMonitor(launcher, javaFlags, "bench", "history.retention=14d", "output.ties=none")
                        .awaitReady()) {
            System.out.printf(
                    Locale.ROOT,
                    "at the start: %,d MB resident, %,d MB of live heap%n",
                    Processes.readPeakMegabytes(monitor.getPid()),
                    measureLiveHeapBytes(monitor) >> 20);
            long hourlyCount = eventCount / HOURS_PER_WINDOW;
            Traffic traffic = new Traffic(
                    TrafficProfile.CALLS,
                    personCount,
                    eventCount + hourCount * hourlyCount,
                    Feed.START,
                    Duration.ofDays(7),
                    7);
            long startNanos = System.nanoTime();
            sendHour(environment, traffic, 0, eventCount);
            JsonNode window = environment.awaitWindows(monitor.getPid(), "bench", 1);
            System.out.printf(
                    Locale.ROOT,
                    "%,d events sent and their window published in %.0f s%n",
                    eventCount,
                    Processes.getSecondsSince(startNanos));
            FutureTask<LongArrayList> lookups = new FutureTask<>(() -> measureLookups(monitor));
            Thread.ofPlatform().daemon().start(lookups);
            for (int hour = 1; hour <= hourCount; hour++) {
                sendHour(environment, traffic, hour, hourlyCount);
                startNanos = System.nanoTime();
                window = environment.awaitWindows(monitor.getPid(), "bench", hour + 1);
                System.out.printf(
                        Locale.ROOT, "hour %d published in %.1f s%n", hour, Processes.getSecondsSince(startNanos));
            }
            isFinished = true;
            LongArrayList latencies = lookups.get();
            latencies.sort(null);
            long tieCount = window.get("ties").asLong();
            System.out.printf(
                    Locale.ROOT,
                    "%,d lookups: p50 %.1f ms, p99 %.1f ms, greatest %.1f ms%n",
                    latencies.size(),
                    latencies.getLong(latencies.size() / 2) / 1e6,
                    latencies.getLong((int) (latencies.size() * 0.99)) / 1e6,
                    latencies.getLong(latencies.size() - 1) / 1e6);
            System.out.printf(
                    Locale.ROOT,
                    "%,d ties among %,d people; bytes a tie: %d resident at the peak, %d of live heap; processor seconds: %s%n",
                    tieCount,
                    window.get("nodes").asLong(),
                    (Processes.readPeakMegabytes(monitor.getPid()) << 20) / tieCount,
                    measureLiveHeapBytes(monitor) / tieCount,
                    Processes.formatCpuByThread(monitor.getPid()));
        }
        return 0;
    }

    /** Sends {@code count} events within {@code hour}, and then one after its end and the lateness, which closes its window. */
    private static void sendHour(BenchmarkEnvironment environment, Traffic traffic, int hour, long count) {
        long marginMs = Duration.ofMinutes(1).toMillis();
        long start = Feed.START + hour * HOUR_MS + marginMs;
        try (Producer<byte[], byte[]> producer = environment.createProducer()) {
            for (long index = 0; index < count && traffic.next(); index++) {
                Event event = traffic.toEvent();
                BenchmarkEnvironment.sendEvent(
                        producer,
                        new Event(
                                event.source(),
                                event.target(),
                                start + index * (HOUR_MS - marginMs) / count,
                                event.weight()));
            }
            BenchmarkEnvironment.sendEvent(producer, new Event("first", "second", start + HOUR_MS, Event.UNIT_WEIGHT));
        }
    }

    /** Returns the latencies in nanoseconds, each from when its request was due. */
    private LongArrayList measureLookups(TiewatchProcess monitor) throws IOException, InterruptedException {
        SplittableRandom random = new SplittableRandom(7);
        LongArrayList latencies = new LongArrayList();
        long dueNanos = 0;
        for (int index = 0; !isFinished || latencies.isEmpty(); index++) {
            dueNanos = index <= WARM_UP_LOOKUP_COUNT ? System.nanoTime() : dueNanos + LOOKUP_INTERVAL_NANOS;
            LockSupport.parkNanos(dueNanos - System.nanoTime());
            int status = monitor.sendGetRequest(
                            "/api/networks/default/people/" + Traffic.formatName(random.nextInt(personCount)))
                    .statusCode();
            if (status != 200 && status != 404) {
                throw new IllegalStateException("a lookup answered " + status);
            }
            if (index >= WARM_UP_LOOKUP_COUNT) {
                latencies.add(System.nanoTime() - dueNanos);
            }
        }
        return latencies;
    }

    private static long measureLiveHeapBytes(TiewatchProcess monitor) throws IOException, InterruptedException {
        Processes.runProcess(new ProcessBuilder("jcmd", String.valueOf(monitor.getPid()), "GC.run"));
        return (long) monitor.sumMetric("jvm_memory_used_bytes{area=\"heap\"");
    }
}
