package io.tiewatch.window;

import com.google.common.collect.Iterables;
import io.tiewatch.community.PartitionSums;
import io.tiewatch.community.labels.LabelGroups;
import io.tiewatch.community.tracking.CommunityAssignment;
import io.tiewatch.community.tracking.TrackedCommunity;
import io.tiewatch.graph.Snapshot;
import io.tiewatch.measures.LabelIndex;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Computes the statistics of each community of a window. */
final class CommunityProfiles {
    private static final int MAX_CENTRAL_MEMBER_COUNT = 5;
    private static final int MAX_LABEL_COUNT = 20;

    private final Snapshot graph;
    private final CommunityAssignment assignment;
    private final LabelIndex members;
    private final PartitionSums sums;

    /** For each community index, its label in {@code sums}. */
    private final int[] sumLabels;

    private final InterCommunityEdges externalEdges;

    /** @param sums of the partition that {@code assignment} has, under any numbering */
    CommunityProfiles(Snapshot graph, PartitionSums sums, CommunityAssignment assignment) {
        this.graph = graph;
        this.sums = sums;
        this.assignment = assignment;
        members =
                LabelIndex.of(assignment.communityOf(), assignment.communities().size());
        sumLabels = new int[members.getGroupCount()];
        Arrays.setAll(sumLabels, index -> sums.getLabels()[members.members()[members.offsets()[index]]]);
        externalEdges = new InterCommunityEdges(
                graph,
                assignment,
                sums.getCrossingTies(),
                Arrays.stream(sumLabels).map(sums::getOutsideTieCount).toArray());
    }

    double computeModularity() {
        return sums.getModularity().reorderCommunities(sumLabels).computeValue();
    }

    LabelIndex getMembers() {
        return members;
    }

    int getGiantComponentSize() {
        return externalEdges.getGiantComponentSize();
    }

    List<Community> buildCommunities(
            GraphTotals totals, MembershipDiff membershipDiff, @Nullable LabelGroups labelGroups) {
        List<Community> communities = new ArrayList<>(members.getGroupCount());
        TopK central = new TopK(MAX_CENTRAL_MEMBER_COUNT);
        // Both loops are free of branches, so their cache misses overlap.
        double[] clusteringSums = new double[members.getGroupCount()];
        for (int node = 0; node < graph.nodes(); node++) {
            clusteringSums[assignment.communityOf()[node]] += totals.clustering()[node];
        }
        double[] memberCentrality = new double[graph.nodes()];
        for (int index = 0; index < memberCentrality.length; index++) {
            memberCentrality[index] = sums.getCentrality(members.members()[index]);
        }
        for (int communityIndex = 0; communityIndex < members.getGroupCount(); communityIndex++) {

            for (int index = members.offsets()[communityIndex];
                    index < members.offsets()[communityIndex + 1];
                    index++) {
                central.offer(members.members()[index], memberCentrality[index]);
            }
            TrackedCommunity tracked = assignment.communities().get(communityIndex);
            InterCommunityEdges.Cut cut = externalEdges.getCut(communityIndex);
            double insideStrength = sums.getInsideStrength(sumLabels[communityIndex]);
            double volume = 2 * insideStrength + cut.strength();
            double minVolume = Math.max(cut.strength(), Math.min(volume, 2 * totals.strength() - volume));
            Map<String, Integer> labels = labelGroups == null ? Map.of() : countLabels(communityIndex, labelGroups);
            communities.add(new Community(
                    tracked.id(),
                    tracked.size(),
                    sums.getInsideTieCount(sumLabels[communityIndex]),
                    cut.tieCount(),
                    Strengths.roundSum(insideStrength),
                    Strengths.roundSum(cut.strength()),
                    minVolume == 0 ? 0 : cut.strength() / minVolume,
                    clusteringSums[communityIndex] / tracked.size(),
                    tracked.age(),
                    membershipDiff.countAddedMembers(communityIndex),
                    membershipDiff.countRemovedMembers(communityIndex),
                    central.drainItems(graph::name),
                    cut.neighbours(),
                    Iterables.getFirst(labels.keySet(), null),
                    labels));
        }
        return Collections.unmodifiableList(communities);
    }

    /** Returns the counts of the most frequent groups among a community's labelled members, in descending order. */
    private Map<String, Integer> countLabels(int communityIndex, LabelGroups groups) {
        Int2IntOpenHashMap counts = new Int2IntOpenHashMap();
        for (int index = members.offsets()[communityIndex]; index < members.offsets()[communityIndex + 1]; index++) {
            int node = members.members()[index];
            if (groups.hasLabel(node)) {
                counts.addTo(groups.getGroupOf()[node], 1);
            }
        }
        Map<String, Integer> topLabels = new LinkedHashMap<>();
        counts.int2IntEntrySet().stream()
                .map(count -> Map.entry(groups.getNames().get(count.getIntKey()), count.getIntValue()))
                .sorted(Map.Entry.<String, Integer>comparingByValue()
                        .reversed()
                        .thenComparing(Map.Entry.comparingByKey()))
                .limit(MAX_LABEL_COUNT)
                .forEachOrdered(count -> topLabels.put(count.getKey(), count.getValue()));
        return Collections.unmodifiableMap(topLabels);
    }
}
