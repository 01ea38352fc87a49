package io.tiewatch.window;

import io.tiewatch.event.Event;
import io.tiewatch.graph.Overlap;
import io.tiewatch.graph.Snapshot;
import io.tiewatch.measures.BranchlessMath;
import java.util.Arrays;

/**
 * The sums over a window's ties and nodes.
 *
 * @param triadCount paths of two ties, open or closed
 * @param clustering of each node
 */
record GraphTotals(
        long eventCount,
        double strength,
        int localBridgeCount,
        int weakBridgeCount,
        long triangleCount,
        long triadCount,
        double[] clustering) {

    static GraphTotals of(Snapshot graph, boolean[] strong) {
        int[] common = graph.common();
        long eventCount = 0;
        double thousandths = 0;
        int localBridgeCount = 0;
        int weakBridgeCount = 0;
        for (int tie = 0; tie < common.length; tie++) {
            eventCount += graph.events(tie);
            thousandths += Math.rint(graph.strength(tie) * Event.UNIT_WEIGHT);
            int bridge = BranchlessMath.isEqual(common[tie], 0);
            localBridgeCount += bridge;
            weakBridgeCount += strong[tie] ? 0 : bridge;
        }
        long[] triangleCounts = graph.triangles();
        double[] clustering = new double[triangleCounts.length];
        long triadCount = 0;
        for (int node = 0; node < triangleCounts.length; node++) {
            int degree = graph.degree(node);
            triadCount += (long) degree * (degree - 1) / 2;
            clustering[node] = Overlap.clustering(triangleCounts[node], degree);
        }
        return new GraphTotals(
                eventCount,
                thousandths / Event.UNIT_WEIGHT,
                localBridgeCount,
                weakBridgeCount,
                Arrays.stream(triangleCounts).sum() / 3,
                triadCount,
                clustering);
    }

    long countOpenTriads() {
        return triadCount - 3 * triangleCount;
    }

    double computeTransitivity() {
        return triadCount == 0 ? 0 : 3.0 * triangleCount / triadCount;
    }

    double computeAverageClustering() {
        return Arrays.stream(clustering).average().orElse(0);
    }
}
