package io.tiewatch.window;

import static io.tiewatch.graph.Graphs.parseGraph;
import static io.tiewatch.window.WindowFixtures.createWeekWindow;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import io.tiewatch.community.RandomGraphs;
import io.tiewatch.engine.MonitorHarness;
import io.tiewatch.graph.Snapshot;
import io.tiewatch.graph.SnapshotBuilder;
import io.tiewatch.output.RecordSink;
import io.tiewatch.output.Topic;
import io.tiewatch.output.WindowRecordWriter;
import io.tiewatch.settings.OperationException;
import io.tiewatch.settings.Settings;
import io.tiewatch.state.codec.AnalyzerStateReader;
import io.tiewatch.state.codec.AnalyzerStateWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class WindowAnalyzerTest {
    private static final String TWO_TRIANGLES = "a-b:4 b-c:4 c-a:4 c-d:1 d-e:3 e-f:2 f-d:3";

    private final WindowAnalyzer analyzer = WindowFixtures.createAnalyzer();
    private int day = 7;

    @Test
    void reportsCommunityTiesCentralMembersAndNeighbours() {
        Map<String, String> labels = Map.of("d", "Sales", "e", "Legal", "f", "Sales");
        WindowResult window = new WindowAnalyzer(WindowSettings.from(Settings.of("labels.min-size=1"), labels))
                .analyseWindow(createWeekWindow(7, parseGraph(TWO_TRIANGLES)));
        Community second = window.communities().get(1);
        assertThat(second)
                .isEqualTo(new Community(
                        2,
                        3,
                        3,
                        1,
                        8,
                        1,
                        1 / 17.0,
                        (1 / 3.0 + 1 + 1) / 3,
                        1,
                        3,
                        0,
                        List.of("d", "e", "f"),
                        List.of(new Community.Neighbour(1, 1, 1, 1)),
                        "Sales",
                        Map.of("Sales", 2, "Legal", 1)));
        assertThat(second.labels()).containsExactly(entry("Sales", 2), entry("Legal", 1));
        assertThat(window.members()).containsExactly(0, 1, 2, 3, 4, 5);
        assertThat(window.memberOffsets()).containsExactly(0, 3, 6);
    }

    @Test
    void reportsWeakBridgeAndOpenStrongPairShares() {
        WindowStatistics statistics =
                analyseGraph("a-b:5 a-c:5 a-d:5 b-c:1 d-e:1 x-y:1").statistics();
        assertThat(statistics.weakBridgeShare()).isEqualTo(2 / 3.0);
        assertThat(statistics.openStrongPairShare()).isEqualTo(2 / 3.0);
        assertThat(statistics.giantShare()).isEqualTo(5 / 7.0);
        assertThat(statistics.moved()).isNull();
    }

    @Test
    void countsMovedAddedAndRemovedNodes() {
        analyseGraph("a-b b-c c-a a-m b-m x-y y-z z-x z-q");
        WindowResult window = analyseGraph("a-b b-c c-a x-m y-m x-y y-z z-x z-n x-n");
        assertThat(window.statistics().moved()).isEqualTo(1 / 7.0);
        assertThat(window.statistics().nmi()).isCloseTo(0.5295, within(1e-4));
        assertThat(List.of(
                        window.statistics().nodesJoined(), window.statistics().nodesLeft()))
                .containsExactly(1, 1);
        assertThat(window.communities())
                .extracting(community -> community.id() + " +" + community.joined() + " -" + community.left())
                .containsExactly("2 +2 -1", "1 +0 -1");
        assertThat(window.summary().flows())
                .containsExactlyInAnyOrder(
                        new WindowSummary.Flow(1, 1, 3),
                        new WindowSummary.Flow(1, 2, 1),
                        new WindowSummary.Flow(2, 2, 3));
        assertThat(publishRecords(analyzer))
                .filteredOn(line -> line.startsWith("memberships"))
                .containsExactly(
                        "memberships {'network':'default','node':'q'} null",
                        "memberships {'network':'default','node':'m'} {'network':'default','node':'m','windowEnd':'1970-01-09T00:00:00Z','community':2,'previous':1}",
                        "memberships {'network':'default','node':'n'} {'network':'default','node':'n','windowEnd':'1970-01-09T00:00:00Z','community':2,'previous':null}");
    }

    @Test
    void aTieGetsARecordOnlyWhenOneOfItsValuesChanged() {
        analyseGraph("a-b b-c c-a c-d p-q q-r v-w x-y");
        analyseGraph("a-b b-c c-a c-d c-e p-q q-r q-s x-y:2");
        List<String> written = new ArrayList<>();
        writeRecords(analyzer, (topic, key, value) -> {
            if (topic == Topic.TIES) {
                JsonNode tie = MonitorHarness.parseJson(new String(key, UTF_8));
                written.add(tie.get("a").asText() + tie.get("b").asText() + (value == null ? " ended" : ""));
            }
        });
        assertThat(written).containsExactly("vw ended", "ac", "bc", "ce", "qs", "xy");
    }

    @Test
    void tieRecordsCanBeDisabledAndWindowRecordIsLast() {
        WindowAnalyzer tielessAnalyzer = WindowFixtures.createAnalyzer("output.ties=none");
        tielessAnalyzer.analyseWindow(createWeekWindow(7, parseGraph(TWO_TRIANGLES)));
        assertThat(publishRecords(tielessAnalyzer))
                .noneMatch(line -> line.startsWith("ties"))
                .last()
                .asString()
                .startsWith("windows {'network':'default'} ");
    }

    @Test
    void escapesSpecialCharactersInNames() {
        String specialName = "\"\\\n\u0001 é😀";
        analyzer.analyseWindow(createWeekWindow(
                7, new SnapshotBuilder().add(specialName, "b", 1).build()));
        List<JsonNode> records = new ArrayList<>();
        writeRecords(analyzer, (topic, key, value) -> records.add(MonitorHarness.parseJson(new String(value, UTF_8))));
        assertThat(records.get(0).get("a").asText()).isEqualTo(specialName);
        assertThat(records.get(1).get("members").get(0).asText()).isEqualTo(specialName);
        assertThat(records.get(2).get("node").asText()).isEqualTo(specialName);
    }

    @Property(seed = "7", tries = 100)
    void unchangedGraphKeepsMembership(@ForAll long seed) {
        WindowAnalyzer steady = WindowFixtures.createAnalyzer();
        steady.analyseWindow(createWeekWindow(7, RandomGraphs.generateSmallGraph(seed + 1)));
        long[] ids = null;
        for (int end = 8; end < 12; end++) {
            WindowResult window = steady.analyseWindow(createWeekWindow(end, RandomGraphs.generateSmallGraph(seed)));
            if (ids != null) {
                assertThat(listCommunityIds(steady.getMembership())).isEqualTo(ids);
                assertThat(window.lifecycleEvents()).isEmpty();
            }
            ids = listCommunityIds(steady.getMembership());
        }
    }

    @Property(seed = "11", tries = 60)
    void restoredAnalyzerProducesIdenticalBytes(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        WindowAnalyzer uninterrupted = WindowFixtures.createAnalyzer();
        WindowAnalyzer restored = WindowFixtures.createAnalyzer();
        for (int end = 7; end < 20; end++) {
            // Five graphs, one of them empty, so that communities end and return.
            long graphSeed = seed + random.nextInt(5);
            Snapshot graph = graphSeed == seed ? parseGraph("") : RandomGraphs.generateSmallGraph(graphSeed);
            uninterrupted.analyseWindow(createWeekWindow(end, graph));
            restored.analyseWindow(createWeekWindow(end, graph));
            assertThat(publishRecords(restored)).isEqualTo(publishRecords(uninterrupted));

            byte[] saved = AnalyzerStateWriter.write(restored.getState());
            restored = WindowFixtures.createAnalyzer();
            restored.restore(
                    readState(saved, graphSeed == seed ? parseGraph("") : RandomGraphs.generateSmallGraph(graphSeed)));
            assertThat(AnalyzerStateWriter.write(restored.getState()))
                    .isEqualTo(AnalyzerStateWriter.write(uninterrupted.getState()));
            assertThat(formatState(restored)).isEqualTo(formatState(uninterrupted));
        }
    }

    @Property(seed = "13", tries = 60)
    void reusedMemberListsEqualNewlyEncodedOnes(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        WindowAnalyzer source = WindowFixtures.createAnalyzer("output.ties=none");
        List<String> actual = new ArrayList<>();
        List<String> expected = new ArrayList<>();
        WindowRecordWriter reusedWriter = new WindowRecordWriter((_, _, value) -> actual.add(Arrays.toString(value)));
        Consumer<WindowUpdate> bothWriters = reusedWriter.andThen(
                update -> new WindowRecordWriter((_, _, value) -> expected.add(Arrays.toString(value))).accept(update));
        Snapshot graph = RandomGraphs.generateSmallGraph(seed);
        for (int end = 7; end < 15 && graph.nodes() > 0; end++) {
            source.analyseWindow(createWeekWindow(end, graph));
            bothWriters.accept(source.pollUpdate(false));
            int removed = random.nextInt(graph.nodes());
            if (random.nextBoolean()) {
                WindowUpdate correction = source.erasePerson(graph.names()[removed]);
                bothWriters.accept(correction);
                graph = correction.window().graph();
            } else {
                graph = SnapshotBuilder.extractSubgraph(graph, node -> node != removed, _ -> true);
            }
        }

        assertThat(actual).isEqualTo(expected);
    }

    @Test
    void rejectsStateSavedWithAnotherGraph() {
        analyseGraph(TWO_TRIANGLES);
        assertThatThrownBy(() -> WindowFixtures.createAnalyzer()
                        .restore(readState(AnalyzerStateWriter.write(analyzer.getState()), parseGraph("a-b"))))
                .isInstanceOf(OperationException.class)
                .hasMessageContaining("have 6 nodes, but its graph has 2");
    }

    @Test
    void aCommunityOfTwoMillionIsPublishedInSmallPartsAndRestored() {
        SnapshotBuilder star = new SnapshotBuilder();
        for (int leaf = 10_000_001; leaf < 12_000_000; leaf++) {
            star.add("hub", Integer.toString(leaf), 1);
        }
        Snapshot graph = star.build();
        WindowAnalyzer large = WindowFixtures.createAnalyzer("output.ties=none");
        large.analyseWindow(createWeekWindow(7, graph));
        List<JsonNode> parts = new ArrayList<>();
        writeRecords(large, (topic, key, value) -> {
            if (topic == Topic.COMMUNITIES) {
                assertThat(value.length).isLessThan(100_000);
                parts.add(MonitorHarness.parseJson(new String(value, UTF_8)));
            }
        });
        assertThat(parts.stream().mapToInt(part -> part.get("members").size()).sum())
                .isEqualTo(2_000_000);
        for (int part = 1; part <= parts.size(); part++) {
            assertThat(parts.get(part - 1).get("part").asInt()).isEqualTo(part);
            assertThat(parts.get(part - 1).get("parts").asInt()).isEqualTo(parts.size());
        }
        WindowAnalyzer restored = WindowFixtures.createAnalyzer();
        restored.restore(readState(AnalyzerStateWriter.write(large.getState()), graph));
        assertThat(restored.getLastWindow().orElseThrow().communities())
                .extracting(Community::size)
                .containsExactly(2_000_000);
    }

    private static void writeRecords(WindowAnalyzer analyzer, RecordSink sink) {
        new WindowRecordWriter(sink).accept(analyzer.pollUpdate(false));
    }

    private static AnalyzerState readState(byte[] bytes, Snapshot graph) {
        return AnalyzerStateReader.read(bytes, "default", graph);
    }

    private WindowResult analyseGraph(String graph) {
        return analyzer.analyseWindow(createWeekWindow(day++, parseGraph(graph)));
    }

    private static List<String> publishRecords(WindowAnalyzer source) {
        List<String> lines = new ArrayList<>();
        writeRecords(
                source,
                (topic, key, value) -> lines.add((topic.getName() + " " + new String(key, UTF_8) + " "
                                + (value == null ? null : new String(value, UTF_8)))
                        .replace('"', '\'')));
        return lines;
    }

    private static long[] listCommunityIds(Membership membership) {
        return IntStream.range(0, membership.getNames().length)
                .mapToLong(membership::getCommunityId)
                .toArray();
    }

    private static String formatState(WindowAnalyzer source) {
        WindowResult last = source.getLastWindow().orElseThrow();
        return Arrays.deepToString(new Object[] {
            last.statistics(),
            last.communities(),
            last.communityOf(),
            last.members(),
            last.lifecycleEvents(),
            last.summary(),
            source.getMembership().getNames(),
            listCommunityIds(source.getMembership()),
            source.getPreviousMembership().getNames(),
            listCommunityIds(source.getPreviousMembership())
        });
    }
}
