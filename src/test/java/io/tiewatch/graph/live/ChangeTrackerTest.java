package io.tiewatch.graph.live;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tiewatch.graph.PatchedSnapshot;
import io.tiewatch.graph.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class ChangeTrackerTest {
    private static final int STEP_COUNT = 25;
    private static final int WINDOW_STEP_COUNT = 3;

    /** Snapshots are skipped at random, so that ties and names end and return between two, and are built after the graph has changed. */
    @Property(tries = 200, seed = "19")
    void patchedSnapshotsEqualTheLiveGraphWhenCaptured(
            @ForAll long seed, @ForAll @IntRange(min = 2, max = 30) int personCount, @ForAll boolean mutual) {
        SplittableRandom random = new SplittableRandom(seed);
        LiveGraph graph = new LiveGraph(mutual, new GraphListener() {});
        List<Supplier<PatchedSnapshot>> snapshots = new ArrayList<>();
        List<List<String>> expected = new ArrayList<>();
        for (int step = 0; step < STEP_COUNT; step++) {
            for (int remaining = random.nextInt(40); remaining > 0; remaining--) {
                int source = random.nextInt(personCount);
                int target = (source + 1 + random.nextInt(personCount - 1)) % personCount;
                graph.addEvents(
                        internPerson(graph, source),
                        internPerson(graph, target),
                        step - random.nextInt(WINDOW_STEP_COUNT + 1),
                        1,
                        random.nextInt(5000));
            }
            graph.expireBefore(step + 1L - WINDOW_STEP_COUNT);
            graph.releaseExpired();
            if (random.nextBoolean()) {
                snapshots.add(graph.captureSnapshot());
                expected.add(formatLiveTies(graph));
            }
        }

        assertThat(snapshots.reversed())
                .map(snapshot -> formatTies(snapshot.get().graph()))
                .isEqualTo(expected.reversed());
    }

    private static int internPerson(LiveGraph graph, int person) {
        byte[] name = ("p" + (100 + person)).getBytes(UTF_8);
        return graph.internNode(name, 0, name.length);
    }

    private static List<String> formatLiveTies(LiveGraph graph) {
        List<String> ties = new ArrayList<>();
        for (int node : graph.getSortedNodes()) {
            graph.forEachTie(node, tie -> {
                if (graph.getNodeA(tie) == node) {
                    int other = graph.getNodeB(tie);
                    ties.add(List.of(
                                    new String(graph.getName(node), UTF_8),
                                    new String(graph.getName(other), UTF_8),
                                    graph.getStrength(tie),
                                    graph.getTieEventCount(tie),
                                    graph.getCommonCount(tie),
                                    graph.getDegree(node),
                                    graph.getDegree(other))
                            .toString());
                }
            });
        }
        return ties.stream().sorted().toList();
    }

    private static List<String> formatTies(Snapshot graph) {
        return IntStream.range(0, graph.ties())
                .mapToObj(tie -> List.of(
                                graph.name(graph.a(tie)),
                                graph.name(graph.b(tie)),
                                graph.strength(tie),
                                graph.events(tie),
                                graph.common()[tie],
                                graph.degree(graph.a(tie)),
                                graph.degree(graph.b(tie)))
                        .toString())
                .toList();
    }
}
