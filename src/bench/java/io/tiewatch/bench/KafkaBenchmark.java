package io.tiewatch.bench;

import com.fasterxml.jackson.databind.JsonNode;
import io.tiewatch.TiewatchProcess;
import io.tiewatch.kafka.client.Topics;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/**
 * Measures exactly-once throughput from Kafka to Kafka on a backlog at 7d / 1h, with the broker on the same cores. Each run
 * is timed from readiness until its last result is committed.
 */
public final class KafkaBenchmark extends BenchmarkCommand {
    enum Run {
        /** {@link ParsingPeer}. */
        PARSE,
        /** The monitor with {@code output.ties=none}. */
        LEAN,
        /** {@code FlinkPeer}, of the Maven profile {@code flink}. */
        FLINK,
        /** The monitor under its defaults. */
        DEFAULT,
        /** {@link ProducerPeer}, with the records of the monitor that ran last. */
        PRODUCER
    }

    /** Waits for the end of a run. */
    @FunctionalInterface
    private interface Completion {
        void awaitEnd() throws IOException, InterruptedException;
    }

    @Mixin
    private Feed feed;

    @Option(names = "--runs", split = ",")
    private List<Run> runs = new ArrayList<>(List.of(Run.values()));

    @Option(names = "--launchers", split = ",")
    private List<Launcher> launchers = new ArrayList<>(List.of(Launcher.values()));

    private BenchmarkEnvironment environment;
    private String monitorPrefix = "";
    private List<Long> expectedCounts;

    public static void main(String[] args) {
        new KafkaBenchmark().executeAndExit(args);
    }

    @Override
    public Integer call() throws Exception {
        System.out.println(feed + "; JVM flags: " + javaFlags + "\n");
        System.out.println(
                "| Run | Seconds | Events a second | Peak MB | Broker MB | Processor seconds |\n|---|---|---|---|---|---|");
        try (BenchmarkEnvironment started = new BenchmarkEnvironment()) {
            environment = started;
            environment.loadFeed(feed);
            for (Run run : runs) {
                String prefix = "bench" + run.ordinal();
                switch (run) {
                    case PARSE -> measureParsingPeer(prefix);
                    case LEAN -> measureMonitors(prefix, "output.ties=none");
                    case FLINK -> measureFlinkPeer(prefix);
                    case DEFAULT -> measureMonitors(prefix);
                    case PRODUCER -> measureProducerPeer();
                }
            }
        }
        return 0;
    }

    private void measureMonitors(String runPrefix, String... settings) throws IOException, InterruptedException {
        for (Launcher launcher : launchers) {
            String prefix = runPrefix + launcher.ordinal();
            monitorPrefix = prefix;
            try (TiewatchProcess monitor = environment
                    .startMonitor(launcher, javaFlags, prefix, settings)
                    .awaitReady()) {
                measureRun(
                        launcher + " " + String.join(" ", settings),
                        prefix,
                        monitor.getPid(),
                        () -> awaitLastWindow(monitor.getPid(), prefix));
                monitor.stop();
            }
        }
    }

    private void measureParsingPeer(String prefix) throws IOException, InterruptedException {
        Process peer = Processes.startAndAwaitReady(buildPeerCommand(ParsingPeer.class.getName(), prefix));
        try (Admin admin = environment.clients.createAdmin()) {
            measureRun("parsing only", prefix, peer.pid(), () -> {
                while (environment
                                .clients
                                .awaitResult(
                                        "read the offsets of group " + prefix,
                                        admin.listConsumerGroupOffsets(prefix).partitionsToOffsetAndMetadata())
                                .values()
                                .stream()
                                .mapToLong(offset -> offset.offset())
                                .sum()
                        < feed.eventCount) {
                    Thread.sleep(100);
                }
            });
        } finally {
            peer.destroyForcibly().waitFor();
        }
    }

    private void measureFlinkPeer(String prefix) throws IOException, InterruptedException {
        Topics.createMissing(
                environment.clients,
                Stream.of(".alerts", ".windows")
                        .map(suffix ->
                                Topics.defineCompactedTopic(prefix + suffix, BenchmarkEnvironment.PARTITION_COUNT))
                        .toList());
        List<String> command = new ArrayList<>(buildPeerCommand("io.tiewatch.bench.FlinkPeer", prefix));
        int classPathIndex = command.indexOf("-cp") + 1;
        command.set(classPathIndex, "target/flink/*" + File.pathSeparator + command.get(classPathIndex));
        Process peer = Processes.startAndAwaitReady(command);
        try {
            measureRun("Flink", prefix, peer.pid(), () -> awaitLastWindow(peer.pid(), prefix));
        } finally {
            peer.destroyForcibly().waitFor();
        }
    }

    private void measureProducerPeer() throws IOException, InterruptedException {
        Process peer = Processes.startAndAwaitReady(buildPeerCommand(ProducerPeer.class.getName(), monitorPrefix));
        try {
            measureRun(
                    "writing only",
                    "none",
                    peer.pid(),
                    () -> System.err.println(peer.inputReader().readLine()));
        } finally {
            peer.destroyForcibly().waitFor();
        }
    }

    private List<String> buildPeerCommand(String mainClass, String prefix) {
        return TiewatchProcess.buildClassCommand(
                javaFlags,
                mainClass,
                environment.clients.getBootstrapServers(),
                prefix,
                environment.directory.resolve(prefix));
    }

    /** Fails unless all runs agree on the last window. */
    private void awaitLastWindow(long pid, String prefix) {
        JsonNode window = environment.awaitWindows(pid, prefix, 24 * feed.dayCount);
        List<Long> counts =
                List.of(window.get("ties").asLong(), window.get("localBridges").asLong());
        if (expectedCounts != null && !counts.equals(expectedCounts)) {
            throw new IllegalStateException(
                    "the last window has the ties and local bridges " + counts + ", expected " + expectedCounts);
        }
        expectedCounts = counts;
    }

    private void measureRun(String name, String prefix, long pid, Completion completion)
            throws IOException, InterruptedException {
        long startNanos = System.nanoTime();
        double initialBrokerCpuSeconds = Processes.getCpuSeconds(environment.broker.toHandle());
        completion.awaitEnd();
        double seconds = Processes.getSecondsSince(startNanos);
        System.out.printf(
                Locale.ROOT,
                "| %s | %.1f | %,.0f | %,d | %,d | %s; broker %.0f |%n",
                name,
                seconds,
                feed.eventCount / seconds,
                Processes.readPeakMegabytes(pid),
                environment.measureTopicMegabytes(prefix),
                Processes.formatCpuByThread(pid),
                Processes.getCpuSeconds(environment.broker.toHandle()) - initialBrokerCpuSeconds);
    }
}
