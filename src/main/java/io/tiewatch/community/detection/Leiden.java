package io.tiewatch.community.detection;

import io.tiewatch.graph.Snapshot;
import io.tiewatch.measures.LabelIndex;
import java.util.SplittableRandom;

/**
 * The Leiden algorithm for modularity (Traag, Waltman and van Eck 2019), with greedy refinement. Approximately linear
 * in the tie count. Every community is connected. The result depends on the graph and the seed, not on the core count.
 *
 * <p>Both methods accept a non-negative weight for each tie, and return each node's community, numbered from 0 in the
 * order of their first nodes.
 */
public final class Leiden {
    /** A graph with at most this many ties is optimized with more attempts and iterations. */
    private static final int MAX_SMALL_TIE_COUNT = 20_000;

    private static final int MAX_ATTEMPTS = 8;
    private static final int MAX_ITERATIONS = 12;

    /** In a cold start on a larger graph, more iterations and sweeps than these add less than 0.002 of modularity. */
    private static final int ITERATIONS = 2;

    private static final int SWEEPS = 3;

    /** On a larger graph, a community with at least this fraction of changed ties is always refined. */
    private static final double CHANGED_FRACTION_THRESHOLD = 0.25;

    private static final boolean[] NONE_FROZEN = {};

    private final Resolution resolution;
    private final long seed;

    /** @param resolution 1 for plain modularity; more gives smaller communities */
    public Leiden(double resolution, long seed) {
        this(Resolution.ofFixed(resolution), seed);
    }

    Leiden(Resolution resolution, long seed) {
        this.resolution = resolution;
        this.seed = seed;
    }

    /** Detects communities without an initial partition (cold start). */
    public int[] detectCommunities(Snapshot graph, double[] weights) {
        AggregatedGraph level = AggregatedGraph.of(graph, weights);
        QualityFunction quality = QualityFunction.ofModularity(graph, level.totalVolume(), resolution);
        SplittableRandom random = new SplittableRandom(seed);
        return level.splitIntoComponents(
                graph.ties() <= MAX_SMALL_TIE_COUNT
                        ? findBestPartition(
                                Math.min(MAX_ATTEMPTS, MAX_SMALL_TIE_COUNT / Math.max(1, graph.ties())),
                                level,
                                quality,
                                random)
                        : detectOnCoarsenedGraph(level, quality, random));
    }

    /** Detects communities from the partition in {@code start}, which changes only where a gain exceeds its penalty. */
    public int[] updateCommunities(Snapshot graph, double[] weights, WarmStart start) {
        int establishedCount = LabelIndex.countLabels(start.community());
        boolean small = graph.ties() <= MAX_SMALL_TIE_COUNT;
        SplittableRandom random = new SplittableRandom(seed);
        boolean[] frozen =
                selectFrozenCommunities(graph, start, establishedCount, small ? 0 : CHANGED_FRACTION_THRESHOLD, random);
        Contraction contraction = new Contraction(graph, weights, start.community(), establishedCount);
        Contraction.Result contracted =
                contraction.contractSettledNodes(small ? NONE_FROZEN : frozen, resolution.value());
        AggregatedGraph level = contracted.level();
        int[] levelNodes = contracted.levelNodes();

        int[] community = new int[level.getNodeCount()];
        boolean[] active = new boolean[community.length];
        for (int node = 0, nextLabel = establishedCount; node < levelNodes.length; node++) {
            boolean isNewNode = start.community()[node] < 0;
            community[levelNodes[node]] = isNewNode ? nextLabel++ : start.community()[node];
            active[levelNodes[node]] = isNewNode || start.changedTies()[node] > 0;
        }
        LeidenIteration leidenIteration = new LeidenIteration(
                QualityFunction.ofModularityWithInertia(
                        graph, level.totalVolume(), resolution, establishedCount, start.inertia()),
                LocalMoving.MAX_SWEEPS,
                frozen,
                true,
                random);
        for (int iteration = 0; iteration < (small ? ITERATIONS : 1); iteration++) {
            leidenIteration.improvePartition(level, community, active);
        }

        int[] parts = level.splitIntoComponents(community);
        int[] labels = new int[levelNodes.length];
        for (int node = 0; node < labels.length; node++) {
            labels[node] = parts[levelNodes[node]];
        }
        LabelIndex.renumberLabels(labels, 0);
        return labels;
    }

    private static int[] findBestPartition(
            int attemptCount, AggregatedGraph level, QualityFunction quality, SplittableRandom random) {
        LeidenIteration leidenIteration =
                new LeidenIteration(quality, LocalMoving.MAX_SWEEPS, NONE_FROZEN, false, random);
        int[] best = {};
        double bestGain = -1;
        for (int attempt = 0; attempt < attemptCount; attempt++) {
            int[] community = level.createSingletonPartition();
            double gain = runIterations(leidenIteration, level, community, MAX_ITERATIONS);
            if (gain > bestGain) {
                best = community;
                bestGain = gain;
            }
        }
        return best;
    }

    /**
     * The base level costs more than all others together, so it is first coarsened by one refinement of the whole
     * graph. The iterations run on the coarse graph, and individual nodes move only in a final phase.
     */
    private static int[] detectOnCoarsenedGraph(
            AggregatedGraph level, QualityFunction quality, SplittableRandom random) {
        int[] order = level.createVisitOrder(random);
        LabelIndex singleCommunity = new LabelIndex(new int[] {0, order.length}, order);
        int[] community = new Refinement(level, quality, singleCommunity).refinePartition(NONE_FROZEN, true);
        AggregatedGraph coarseGraph = Aggregation.of(level, community, LabelIndex.countLabels(community));
        int[] coarseCommunity = coarseGraph.createSingletonPartition();
        runIterations(
                new LeidenIteration(quality, SWEEPS, NONE_FROZEN, false, random),
                coarseGraph,
                coarseCommunity,
                ITERATIONS);
        for (int node = 0; node < community.length; node++) {
            community[node] = coarseCommunity[community[node]];
        }
        new LocalMoving(level, quality, community, LocalMoving.createAllActiveFlags(order.length))
                .moveNodes(order, SWEEPS);
        return community;
    }

    private static double runIterations(
            LeidenIteration leidenIteration, AggregatedGraph level, int[] community, int maxIterations) {
        boolean[] active = LocalMoving.createAllActiveFlags(level.getNodeCount());
        double totalGain = 0;
        for (int iteration = 0; iteration < maxIterations; iteration++) {
            double gain = leidenIteration.improvePartition(level, community, active);
            totalGain += gain;
            if (gain == 0) {
                break;
            }
        }
        return totalGain;
    }

    /**
     * Selects the communities to exclude from refinement and, on a large graph, from merging with each other.
     * Unchanged ones are always frozen. On a large graph almost all
     * change slightly in each window, so each is refined with a probability proportional to its changed fraction.
     */
    private static boolean[] selectFrozenCommunities(
            Snapshot graph,
            WarmStart start,
            int establishedCount,
            double changedFractionThreshold,
            SplittableRandom random) {
        long[] changedTieCounts = new long[establishedCount];
        long[] tieCounts = new long[establishedCount];
        for (int node = 0; node < graph.nodes(); node++) {
            if (start.community()[node] >= 0) {
                changedTieCounts[start.community()[node]] += start.changedTies()[node];
                tieCounts[start.community()[node]] += graph.degree(node);
            }
        }
        boolean[] frozen = new boolean[establishedCount];
        for (int community = 0; community < establishedCount; community++) {
            frozen[community] = changedTieCounts[community]
                    <= random.nextDouble() * changedFractionThreshold * tieCounts[community];
        }
        return frozen;
    }
}
