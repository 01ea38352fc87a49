package io.tiewatch.streams;

import static org.assertj.core.api.Assertions.assertThat;

import io.tiewatch.TestBroker;
import io.tiewatch.TiewatchProcess;
import io.tiewatch.event.Event;
import io.tiewatch.kafka.client.CommittedRecordReader;
import io.tiewatch.output.Topic;
import io.tiewatch.streams.state.MonitorTopics;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LimitsIT {
    @TempDir
    Path directory;

    @Test
    void storedStateStaysBoundedOverFiftyWindowsOfNewNodes() throws Exception {
        TopologyFixture fixture = new TopologyFixture(
                TestBroker.getBootstrapServers(),
                TestBroker.createTopicPrefix(),
                directory,
                "window.size=2s",
                "window.step=1s",
                "window.history=5",
                "history.retention=4s",
                "clock.idle=200ms",
                "topics.partitions=1",
                "output.ties=none");
        List<Long> storedSizes = new ArrayList<>();
        try (InProcessMonitor monitor = new InProcessMonitor(fixture, directory)) {
            for (int[] seconds : new int[][] {{100, 120}, {120, 220}}) {
                // A block is deleted only as a whole, so the events that are retained get blocks of their own.
                sendChainAndAwaitWindows(fixture, seconds[0], seconds[1] - 4);
                sendChainAndAwaitWindows(fixture, seconds[1] - 4, seconds[1]);
                long maxBytes = storedSizes.isEmpty() ? 60_000 : storedSizes.get(0) * 3 / 2;
                monitor.waitUntil(() -> measureStoredBytes(fixture) < maxBytes);
                storedSizes.add(measureStoredBytes(fixture));
            }
            monitor.awaitWatermark(219_990);
            assertThat(monitor.getDefaultNetwork().getLiveCounts().people()).isEqualTo(301);
        }
        assertThat(storedSizes).allMatch(bytes -> bytes > 5000);
    }

    /** Sends 100 events a second, each with a new node. The first second of the feed is 100. */
    private static void sendChainAndAwaitWindows(TopologyFixture fixture, int fromSecond, int toSecond) {
        fixture.send(IntStream.range(fromSecond * 100, toSecond * 100)
                .mapToObj(i -> new Event("p" + i, "p" + (i + 1), i * 10L, Event.UNIT_WEIGHT))
                .toList());
        fixture.awaitLines(Topic.WINDOWS, toSecond - 101);
    }

    /** With a transaction timeout of 3 s, a blocked stream thread would be fenced repeatedly. */
    @Test
    void aHubAndACliqueArePublishedAndSurviveAKill() throws Exception {
        boolean isLongRun = System.getProperty("faults.seed") != null;
        int leafCount = isLongRun ? 2_000_000 : 150_000;
        int cliqueSize = isLongRun ? 2000 : 300;
        TopologyFixture fixture = new TopologyFixture(
                TestBroker.getBootstrapServers(),
                TestBroker.createTopicPrefix(),
                directory,
                "window.size=2d",
                "window.step=1d",
                "output.ties=none",
                "kafka.transaction.timeout.ms=3000");
        List<Event> events = new ArrayList<>();
        IntStream.range(0, leafCount)
                .forEach(i -> events.add(new Event("star", "hub", "p" + i, i, Event.UNIT_WEIGHT, null, null)));
        for (int a = 0; a < cliqueSize; a++) {
            for (int b = 0; b < a; b++) {
                events.add(new Event("clique", "p" + a, "p" + b, 3_000_000, Event.UNIT_WEIGHT, null, null));
            }
        }
        fixture.send(events);
        fixture.send(List.of(fixture.createBoundaryEvent(events)));
        Object[] runArguments = fixture.buildArguments("run", "--bootstrap-servers", TestBroker.getBootstrapServers());
        try (TiewatchProcess monitor = new TiewatchProcess(List.of("-Xmx3g"), directory, runArguments)) {
            assertThat(fixture.awaitRecords(Topic.WINDOWS, 2))
                    .extracting(window -> window.get("triangles").asLong())
                    .containsExactlyInAnyOrder(0L, cliqueSize * (cliqueSize - 1L) * (cliqueSize - 2) / 6);
            assertThat(fixture.awaitRecords(Topic.COMMUNITIES, 2).stream()
                            .mapToInt(part -> part.get("members").size())
                            .sum())
                    .isEqualTo(leafCount + 1 + cliqueSize);
        }
        try (TiewatchProcess monitor = new TiewatchProcess(List.of("-Xmx3g"), directory, runArguments).awaitReady()) {
            monitor.waitUntil(
                    "restored",
                    () -> monitor.sendGetRequest("/api/networks/star/communities")
                            .body()
                            .contains("\"size\":" + (leafCount + 1)));
        }
    }

    /** Returns the size in bytes of the changelog values after compaction. */
    private static long measureStoredBytes(TopologyFixture fixture) {
        Map<List<Object>, Integer> sizes = new HashMap<>();
        List<String> changelogs = MonitorTopics.listInternalTopics(fixture.topics).stream()
                .filter(name -> name.endsWith("changelog"))
                .toList();
        try (CommittedRecordReader reader = new CommittedRecordReader(fixture.clients, changelogs, true)) {
            while (!reader.isCaughtUp()) {
                for (ConsumerRecord<byte[], byte[]> record : reader.poll()) {
                    sizes.put(
                            List.of(record.topic(), ByteBuffer.wrap(record.key())),
                            Math.max(0, record.serializedValueSize()));
                }
            }
        }
        return sizes.values().stream().mapToLong(Integer::longValue).sum();
    }
}
