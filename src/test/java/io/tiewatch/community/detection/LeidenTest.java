package io.tiewatch.community.detection;

import static io.tiewatch.graph.Graphs.parseGraph;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import io.tiewatch.TiewatchProcess;
import io.tiewatch.community.Contingency;
import io.tiewatch.community.Modularity;
import io.tiewatch.community.RandomGraphs;
import io.tiewatch.community.RealGraph;
import io.tiewatch.community.Weights;
import io.tiewatch.graph.Snapshot;
import io.tiewatch.graph.SnapshotBuilder;
import io.tiewatch.measures.LabelIndex;
import io.tiewatch.measures.UnionFind;
import io.tiewatch.simulate.TrafficProfile;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class LeidenTest {
    private static final String TWO_TRIANGLES = "a-b b-c c-a c-d d-e e-f f-d";

    @Test
    void twoTrianglesWithATieBetweenThemAreTwoCommunities() {
        Snapshot graph = parseGraph(TWO_TRIANGLES);
        for (int seed = 0; seed < 10; seed++) {
            assertThat(formatCommunities(graph, new Leiden(1, seed).detectCommunities(graph, Weights.NONE.of(graph))))
                    .containsExactly("abc", "def");
            assertThat(formatCommunities(graph, new Louvain(1, seed).detectCommunities(graph, Weights.NONE.of(graph))))
                    .containsExactly("abc", "def");
        }
    }

    @Test
    void weightsDetermineThePartition() {
        Snapshot ring = parseGraph("a-b:1 b-c:50 c-d:1 d-a:50");
        assertThat(formatCommunities(ring, detectCommunities(ring, Weights.LOG, 1)))
                .containsExactly("ad", "bc");
        assertThat(Weights.LOG.of(ring))
                .containsExactly(new double[] {Math.log(2), Math.log(51), Math.log(51), Math.log(2)}, within(1e-12));
        assertThat(Weights.NONE.of(ring)).containsOnly(1);
    }

    @Test
    void resolutionControlsCommunitySize() {
        Snapshot graph = parseGraph(TWO_TRIANGLES);
        assertThat(formatCommunities(graph, detectCommunities(graph, Weights.NONE, 0.1)))
                .containsExactly("abcdef");
        assertThat(formatCommunities(graph, detectCommunities(graph, Weights.NONE, 10)))
                .hasSize(6);
    }

    @Test
    void partitionIsInvariantToWeightScale() {
        Snapshot graph = parseGraph(TWO_TRIANGLES);
        for (double weight : new double[] {1e-200, 1e200}) {
            double[] weights = new double[graph.ties()];
            Arrays.fill(weights, weight);
            assertThat(formatCommunities(graph, new Leiden(1, 0).detectCommunities(graph, weights)))
                    .containsExactly("abc", "def");
        }
    }

    @Test
    void isolatedNodeIsASingletonAndEmptyGraphHasNoCommunity() {
        assertThat(detectCommunities(parseGraph("a-b c"), Weights.LOG, 1)).containsExactly(0, 0, 1);
        assertThat(detectCommunities(parseGraph("a b"), Weights.LOG, 1)).containsExactly(0, 1);
        assertThat(detectCommunities(parseGraph(""), Weights.LOG, 1)).isEmpty();
    }

    @Test
    void rejectsNegativeWeight() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new Leiden(1, 0).detectCommunities(parseGraph("a-b"), new double[] {-1}));
    }

    @Test
    void modularityIsInternalMinusExpectedWeight() {
        Snapshot graph = parseGraph(TWO_TRIANGLES);
        assertThat(Modularity.of(graph, Weights.NONE.of(graph), new int[] {0, 0, 0, 1, 1, 1}))
                .isCloseTo(6 / 7.0 - 0.5, within(1e-12));
    }

    @Test
    void nmiIsOneForEqualPartitionsAndZeroForIndependentOnes() {
        assertThat(new Contingency(new int[] {0, 0, 1, 1, -1}, new int[] {5, 5, 2, 2, 2}).computeNmi())
                .isEqualTo(1);
        assertThat(new Contingency(new int[] {0, 0, 1, 1}, new int[] {0, 1, 0, 1}).computeNmi())
                .isCloseTo(0, within(1e-12));
        assertThat(new Contingency(new int[] {0, 0, 1, 1}, new int[] {0, 0, 1, 2}).computeNmi())
                .isCloseTo(0.8, within(1e-12));
    }

    @ParameterizedTest
    @EnumSource(RealGraph.class)
    void coldStartApproachesBestKnownModularity(RealGraph realGraph) {
        Snapshot graph = realGraph.readGraph();
        int[] community = detectCommunities(graph, Weights.NONE, 1);
        double modularity = Modularity.of(graph, Weights.NONE.of(graph), community);
        System.out.printf(
                "| %s | %d | %.4f | %.4f |%n", realGraph, graph.ties(), realGraph.getBestModularity(), modularity);
        assertThat(modularity).isGreaterThan(realGraph.getBestModularity() - 0.005);
        assertConnected(graph, community);
    }

    @Property(seed = "3", tries = 300)
    void warmStartKeepsCommunitiesConnectedAndModularityNonDecreasing(@ForAll long seed) {
        Snapshot graph = RandomGraphs.generateSmallGraph(seed);
        double[] weights = Weights.LOG.of(graph);
        int[] start = new SplittableRandom(seed).ints(graph.nodes(), 0, 5).toArray();
        int[] changedTieCounts =
                IntStream.range(0, graph.nodes()).map(graph::degree).toArray();
        for (int inertia = 0; inertia <= 1; inertia++) {
            int[] community = new Leiden(1, seed)
                    .updateCommunities(graph, weights, new WarmStart(start, changedTieCounts, inertia));
            assertConnected(graph, community);
            assertThat(Modularity.of(graph, weights, community))
                    .isGreaterThan(Modularity.of(graph, weights, start) - 1e-6);
        }
    }

    @Test
    void nodeMovesOnlyIfGainExceedsPenalty() {
        String cliques = "a-b a-c a-d b-c b-d c-d w-x w-y w-z x-y x-z y-z a-m:1 m-w:";
        int[] start = {0, 0, 0, 0, 0, 1, 1, 1, 1};
        assertThat(updateCommunities(cliques + "1.05", start, 0)).containsExactly("abcd", "mwxyz");
        assertThat(updateCommunities(cliques + "1.05", start, 1)).containsExactly("abcdm", "wxyz");
        assertThat(updateCommunities(cliques + "2", start, 1)).containsExactly("abcd", "mwxyz");
    }

    @Test
    void warmStartDetectsSplitsMergesAndNewNodes() {
        assertThat(updateCommunities(TWO_TRIANGLES, new int[6], 1)).containsExactly("abc", "def");
        assertThat(updateCommunities("a-b a-c a-d b-c b-d c-d x-y", new int[] {0, 0, 1, 1, 2, 2}, 1))
                .containsExactly("abcd", "xy");
        assertThat(updateCommunities(TWO_TRIANGLES, new int[] {0, 0, -1, -1, -1, -1}, 1))
                .containsExactly("abc", "def");
    }

    @Test
    void warmStartSplitsWronglyMergedCommunitiesOnLargeGraph() {
        Snapshot graph = RandomGraphs.generateTrafficGraph(TrafficProfile.CHAT, 8_000, 0, 400_000);
        double[] weights = Weights.LOG.of(graph);
        int[] cold = new Leiden(1, 0).detectCommunities(graph, weights);
        int[] paired = Arrays.stream(cold).map(community -> community / 2).toArray();
        int[] changedTieCounts =
                IntStream.range(0, graph.nodes()).map(graph::degree).toArray();
        int[] warm = new Leiden(1, 0).updateCommunities(graph, weights, new WarmStart(paired, changedTieCounts, 1));
        double best = Modularity.of(graph, weights, cold);
        assertThat(graph.ties()).isGreaterThan(100_000);
        assertThat(Modularity.of(graph, weights, paired)).isLessThan(best - 0.004);
        assertThat(Modularity.of(graph, weights, warm)).isGreaterThan(best - 0.002);
    }

    @Property(seed = "5", tries = 6)
    void frozenCommunitiesOfALargeGraphStayConnectedAndReturnStrayNodes(@ForAll long seed) {
        Snapshot graph = RandomGraphs.generateTrafficGraph(TrafficProfile.CALLS, 10_000, 0, 100_000);
        double[] weights = Weights.LOG.of(graph);
        Leiden leiden = new Leiden(5, seed);
        int[] cold = leiden.detectCommunities(graph, weights);
        int[] start = cold.clone();
        int[] changedTieCounts = new int[graph.nodes()];
        SplittableRandom random = new SplittableRandom(seed);
        random.ints(graph.nodes() / 20, 0, graph.nodes()).forEach(node -> {
            start[node] = random.nextBoolean() ? -1 : cold[random.nextInt(graph.nodes())];
            changedTieCounts[node] = 1;
        });

        int[] warm = leiden.updateCommunities(graph, weights, new WarmStart(start, changedTieCounts, 1));

        assertThat(graph.ties()).isGreaterThan(20_000);
        assertConnected(graph, warm);
        assertThat(new Contingency(start, cold).computeNmi()).isLessThan(0.98);
        assertThat(new Contingency(warm, cold).computeNmi()).isGreaterThan(0.99);
    }

    @Test
    void aLargeGraphSeparatesDisconnectedPartsAndMergesWhereTiesChanged() {
        int cliqueSize = 20;
        SnapshotBuilder builder = new SnapshotBuilder();
        for (int node = 0; node < 200 * cliqueSize; node++) {
            for (int other = node - node % cliqueSize; other < node; other++) {
                builder.add("p" + (10_000 + node), "p" + (10_000 + other), 1);
            }
        }
        Snapshot graph = builder.build();
        // Cliques 0 and 1 start as one community, and clique 2 as two.
        int[] start = IntStream.range(0, graph.nodes())
                .map(node -> node < 2 * cliqueSize ? 0 : node < 3 * cliqueSize ? node / 10 - 3 : node / cliqueSize)
                .toArray();
        int[] changedTieCounts = IntStream.range(0, graph.nodes())
                .map(node -> node / cliqueSize == 2 ? graph.degree(node) : 0)
                .toArray();

        int[] warm = new Leiden(1, 0)
                .updateCommunities(graph, Weights.NONE.of(graph), new WarmStart(start, changedTieCounts, 1));

        assertConnected(graph, warm);
        assertThat(warm[0]).isNotEqualTo(warm[cliqueSize]);
        assertThat(Arrays.stream(warm, 2 * cliqueSize, 3 * cliqueSize).distinct())
                .hasSize(1);
    }

    @Test
    void theResultIsTheSameOnAnyNumberOfCores() throws IOException, InterruptedException {
        assertThat(computeFingerprint(1)).matches("-?\\d+ -?\\d+\\s*").isEqualTo(computeFingerprint(5));
    }

    /** Prints hashes of a cold and a warm partition, in a process of its own. */
    static final class Fingerprint {
        private Fingerprint() {}

        public static void main(String[] args) {
            Snapshot graph = RandomGraphs.generateTrafficGraph(TrafficProfile.HUBS, 100_000, 0, 300_000);
            int[] cold = detectCommunities(graph, Weights.LOG, 1);
            int[] start = Arrays.stream(cold).map(community -> community / 2).toArray();
            int[] changedTieCounts =
                    IntStream.range(0, graph.nodes()).map(node -> node % 2).toArray();
            int[] warm = new Leiden(1, 0)
                    .updateCommunities(graph, Weights.LOG.of(graph), new WarmStart(start, changedTieCounts, 1));
            System.out.println(Arrays.hashCode(cold) + " " + Arrays.hashCode(warm));
        }
    }

    private static String computeFingerprint(int coreCount) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(TiewatchProcess.buildClassCommand(
                        List.of("-XX:ActiveProcessorCount=" + coreCount), Fingerprint.class.getName()))
                .start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).isZero();
        return output;
    }

    private static int[] detectCommunities(Snapshot graph, Weights weights, double resolution) {
        return new Leiden(resolution, 0).detectCommunities(graph, weights.of(graph));
    }

    private static List<String> updateCommunities(String text, int[] start, double inertia) {
        Snapshot graph = parseGraph(text);
        int[] changedTieCounts =
                IntStream.range(0, graph.nodes()).map(graph::degree).toArray();
        return formatCommunities(
                graph,
                new Leiden(1, 0)
                        .updateCommunities(
                                graph, Weights.RAW.of(graph), new WarmStart(start, changedTieCounts, inertia)));
    }

    private static List<String> formatCommunities(Snapshot graph, int[] community) {
        return IntStream.range(0, LabelIndex.countLabels(community))
                .mapToObj(label -> IntStream.range(0, graph.nodes())
                        .filter(node -> community[node] == label)
                        .mapToObj(graph::name)
                        .collect(Collectors.joining()))
                .toList();
    }

    private static void assertConnected(Snapshot graph, int[] community) {
        UnionFind components = new UnionFind(graph.nodes());
        IntStream.range(0, graph.ties())
                .filter(tie -> community[graph.a(tie)] == community[graph.b(tie)])
                .forEach(tie -> components.union(graph.a(tie), graph.b(tie)));
        assertThat(components.getComponentCount()).isEqualTo(LabelIndex.countLabels(community));
    }
}
