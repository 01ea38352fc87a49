package io.tiewatch.window;

import io.tiewatch.community.tracking.CommunityAssignment;
import io.tiewatch.community.tracking.TrackedCommunity;
import io.tiewatch.graph.Snapshot;
import io.tiewatch.measures.BranchlessMath;
import io.tiewatch.measures.UnionFind;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;

/** The ties between communities, summed for each community and for each pair of them, in linear time. */
final class InterCommunityEdges {

    private static final int MAX_NEIGHBOUR_COUNT = 5;

    /** One community's external ties. */
    record Cut(int tieCount, double strength, List<Community.Neighbour> neighbours) {}

    private final long[] ids;
    private final List<Cut> cuts = new ArrayList<>();
    private final UnionFind components;
    private final TopK strongest = new TopK(MAX_NEIGHBOUR_COUNT);

    // Each crossing tie has a slot in the rows of both its communities.
    /** The other community's index times 2, plus 1 for a local bridge. */
    private final int[] slotTargets;

    private final double[] slotStrengths;

    // By community index, the sums of the current row.
    private final int[] tieCounts;
    private final int[] bridgeCounts;
    private final double[] strengths;
    private final int[] adjacentCommunities;

    /** @param rowLengths for each community index, its number of {@code crossingTies} */
    InterCommunityEdges(Snapshot graph, CommunityAssignment assignment, IntArrayList crossingTies, int[] rowLengths) {
        ids = assignment.getIds();
        components = new UnionFind(assignment.communities().stream()
                .mapToInt(TrackedCommunity::size)
                .toArray());
        tieCounts = new int[ids.length];
        bridgeCounts = new int[ids.length];
        strengths = new double[ids.length];
        adjacentCommunities = new int[ids.length + 1];
        slotTargets = new int[2 * crossingTies.size()];
        slotStrengths = new double[slotTargets.length];

        int[] nextSlots = new int[ids.length];
        for (int index = 1; index < ids.length; index++) {
            nextSlots[index] = nextSlots[index - 1] + rowLengths[index - 1];
        }
        fillRows(graph, assignment.communityOf(), crossingTies, nextSlots);
        for (int index = 0; index < ids.length; index++) {
            cuts.add(sumRow(index, nextSlots[index] - rowLengths[index], nextSlots[index]));
        }
    }

    Cut getCut(int communityIndex) {
        return cuts.get(communityIndex);
    }

    /** The size of the largest component. Each community is connected, so inter-community ties determine it. */
    int getGiantComponentSize() {
        return components.getGiantSize();
    }

    private void fillRows(Snapshot graph, int[] communityOf, IntArrayList crossingTies, int[] nextSlots) {
        int[] common = graph.common();
        int[] ties = crossingTies.elements();
        for (int index = 0, count = crossingTies.size(); index < count; index++) {
            int tie = ties[index];
            int a = communityOf[graph.a(tie)];
            int b = communityOf[graph.b(tie)];
            int isBridge = BranchlessMath.isEqual(common[tie], 0);
            slotTargets[nextSlots[a]] = 2 * b + isBridge;
            slotStrengths[nextSlots[a]++] = graph.strength(tie);
            slotTargets[nextSlots[b]] = 2 * a + isBridge;
            slotStrengths[nextSlots[b]++] = graph.strength(tie);
        }
    }

    private Cut sumRow(int communityIndex, int from, int to) {
        int adjacentCount = 0;
        for (int slot = from; slot < to; slot++) {
            int other = slotTargets[slot] >> 1;
            adjacentCommunities[adjacentCount] = other;
            adjacentCount += BranchlessMath.isEqual(tieCounts[other]++, 0);
            strengths[other] += slotStrengths[slot];
            bridgeCounts[other] += slotTargets[slot] & 1;
        }
        double totalStrength = 0;
        for (int index = 0; index < adjacentCount; index++) {
            int other = adjacentCommunities[index];
            strongest.offer(other, strengths[other]);
            components.union(communityIndex, other);
            totalStrength += strengths[other];
        }
        Cut cut = new Cut(
                to - from,
                totalStrength,
                strongest.drainItems(other -> new Community.Neighbour(
                        ids[other], tieCounts[other], Strengths.roundSum(strengths[other]), bridgeCounts[other])));
        for (int index = 0; index < adjacentCount; index++) {
            int other = adjacentCommunities[index];
            tieCounts[other] = 0;
            bridgeCounts[other] = 0;
            strengths[other] = 0;
        }
        return cut;
    }
}
