package io.tiewatch.bench;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.tiewatch.TiewatchProcess;
import io.tiewatch.kafka.client.CommittedRecordReader;
import io.tiewatch.state.codec.CheckpointCodec;
import io.tiewatch.streams.state.CheckpointStore;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import picocli.CommandLine.Option;

/** Measures the time from start to readiness after {@code kill -9}, for a monitor with one large window. */
public final class RestoreBenchmark extends BenchmarkCommand {
    private static final String[] SETTINGS = {"window.step=7d", "output.ties=none", "alerts.scope=embedded"};

    @Option(names = "--events")
    private long eventCount = 30_000_000;

    @Option(names = "--people")
    private int nodeCount = 1_000_000;

    public static void main(String[] args) {
        new RestoreBenchmark().executeAndExit(args);
    }

    @Override
    public Integer call() throws Exception {
        Feed feed = new Feed();
        feed.eventCount = eventCount;
        feed.nodeCount = nodeCount;
        feed.dayCount = 7;
        try (BenchmarkEnvironment environment = new BenchmarkEnvironment()) {
            environment.loadFeed(feed);
            try (TiewatchProcess first = measureStartup(environment, "a first start")) {
                environment.awaitWindows(first.getPid(), "bench", 1);
                awaitCheckpoint(environment);
                System.out.printf(
                        Locale.ROOT,
                        "%s: %,.0f ties; the process's peak %,d MB%n",
                        feed,
                        first.sumMetric("tiewatch_window_ties"),
                        Processes.readPeakMegabytes(first.getPid()));
            }
            measureStartup(environment, "after kill -9").close();
            MoreFiles.deleteRecursively(
                    environment.directory.resolve("bench/state"), RecursiveDeleteOption.ALLOW_INSECURE);
            measureStartup(environment, "after kill -9, with the local state deleted")
                    .close();
        }
        return 0;
    }

    /** A window's checkpoint is committed after its records and its history. */
    private static void awaitCheckpoint(BenchmarkEnvironment environment) {
        String topic = "bench-" + CheckpointStore.NAME + "-changelog";
        try (CommittedRecordReader reader = new CommittedRecordReader(environment.clients, List.of(topic), true)) {
            while (true) {
                for (ConsumerRecord<byte[], byte[]> record : reader.poll()) {
                    if (new String(record.key(), StandardCharsets.UTF_8).equals(CheckpointCodec.HEAD_KEY)) {
                        return;
                    }
                }
            }
        }
    }

    private TiewatchProcess measureStartup(BenchmarkEnvironment environment, String description) throws IOException {
        long startNanos = System.nanoTime();
        TiewatchProcess monitor = environment
                .startMonitor(Launcher.SCRIPT, javaFlags, "bench", SETTINGS)
                .awaitReady();
        System.out.printf(
                Locale.ROOT,
                "ready %s: %.1f s; processor seconds: %s%n",
                description,
                Processes.getSecondsSince(startNanos),
                Processes.formatCpuByThread(monitor.getPid()));
        return monitor;
    }
}
