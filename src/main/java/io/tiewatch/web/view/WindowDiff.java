package io.tiewatch.web.view;

import io.tiewatch.community.tracking.NodeMatch;
import io.tiewatch.graph.Snapshot;
import io.tiewatch.history.CommunityMoves;
import io.tiewatch.history.CommunityMoves.Arrival;
import io.tiewatch.window.Community;
import io.tiewatch.window.TieDiff;
import io.tiewatch.window.WindowResult;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The differences between two windows. One {@link Paging} applies to all lists.
 *
 * @param from the end of the earlier window, and {@code to} of the later one
 * @param moved the people in both windows whose community differs
 * @param movesUndone the people who were in another community between the two windows, and came back
 */
public record WindowDiff(
        Instant from,
        Instant to,
        Paging.Page<Move> moved,
        Paging.Page<UndoneMove> movesUndone,
        Paging.Page<NodeQueries.Entry> peopleJoined,
        Paging.Page<NodeQueries.Entry> peopleLeft,
        Paging.Page<ChangedTie> tiesGained,
        Paging.Page<ChangedTie> tiesLost,
        Paging.Page<ChangedCommunity> communitiesBorn,
        Paging.Page<ChangedCommunity> communitiesEnded) {
    /**
     * @param from the community id in the earlier window, and {@code to} in the later one
     * @param since the window from which the person was in {@code to}
     * @param lasted whether they have not left {@code to} for another community up to the network's last window
     * @param undoneAt the first window after the later one in which they were back in {@code from}
     */
    record Move(
            String name,
            long from,
            long to,
            Instant since,
            boolean lasted,
            @Nullable Instant undoneAt) {
        static Move of(String name, long from, long to, List<Arrival> arrivals, long laterEnd) {
            List<Arrival> afterwards = arrivals.stream()
                    .filter(arrival -> arrival.windowEnd() > laterEnd)
                    .toList();
            long since = arrivals.stream()
                    .mapToLong(Arrival::windowEnd)
                    .filter(end -> end <= laterEnd)
                    .max()
                    .orElse(laterEnd);
            return new Move(
                    name,
                    from,
                    to,
                    Instant.ofEpochMilli(since),
                    afterwards.isEmpty(),
                    afterwards.stream()
                            .filter(arrival -> arrival.community() == from)
                            .map(arrival -> Instant.ofEpochMilli(arrival.windowEnd()))
                            .findFirst()
                            .orElse(null));
        }
    }

    /** @param to the first other community, from the window {@code since} on; {@code undoneAt} is the window of the last return */
    record UndoneMove(String name, long from, long to, Instant since, Instant undoneAt) {}

    record ChangedTie(String a, String b, double strength, long events) {}

    record ChangedCommunity(long id, int size, @Nullable String label) {}

    /** Lists what {@code window} has and {@code other} lacks. {@code match} maps from {@code window} to {@code other}. */
    private record Difference(WindowResult window, WindowResult other, NodeMatch match) {
        Paging.Page<NodeQueries.Entry> listPeople(Paging paging) {
            return paging.createPage(
                    IntStream.range(0, window.graph().nodes())
                            .filter(node -> match.previousToCurrent()[node] < 0)
                            .boxed(),
                    node -> NodeQueries.Entry.of(window, node));
        }

        Paging.Page<ChangedTie> listTies(Paging paging) {
            Snapshot graph = window.graph();
            IntList ties = TieDiff.ofMerge(graph, other.graph(), match).getEndedTies();
            return paging.createPage(ties.size(), index -> {
                int tie = ties.getInt(index);
                return new ChangedTie(
                        graph.name(graph.a(tie)), graph.name(graph.b(tie)), graph.strength(tie), graph.events(tie));
            });
        }

        Paging.Page<ChangedCommunity> listCommunities(Paging paging) {
            LongOpenHashSet otherIds =
                    LongOpenHashSet.toSet(other.communities().stream().mapToLong(Community::id));
            return paging.createPage(
                    window.communities().stream().filter(community -> !otherIds.contains(community.id())),
                    community -> new ChangedCommunity(community.id(), community.size(), community.label()));
        }
    }

    /** @param moves those after {@code earlier} */
    public static WindowDiff of(WindowResult earlier, WindowResult later, CommunityMoves moves, Paging paging) {
        long laterEnd = later.statistics().windowEnd();
        NodeMatch match = NodeMatch.of(earlier.graph().names(), later.graph().names());
        int[] earlierNodes = match.currentToPrevious();
        Difference added = new Difference(
                later, earlier, new NodeMatch(earlierNodes, match.previousToCurrent(), match.retainedCount()));
        Difference removed = new Difference(earlier, later, match);
        IntStream movedNodes = IntStream.range(0, earlierNodes.length)
                .filter(node -> earlierNodes[node] >= 0
                        && NodeQueries.getCommunityId(earlier, earlierNodes[node])
                                != NodeQueries.getCommunityId(later, node));
        return new WindowDiff(
                Instant.ofEpochMilli(earlier.statistics().windowEnd()),
                Instant.ofEpochMilli(later.statistics().windowEnd()),
                paging.createPage(
                        movedNodes.boxed(),
                        node -> Move.of(
                                later.graph().name(node),
                                NodeQueries.getCommunityId(earlier, earlierNodes[node]),
                                NodeQueries.getCommunityId(later, node),
                                moves.listArrivals(earlierNodes[node]),
                                laterEnd)),
                listUndoneMoves(earlier, laterEnd, moves, paging),
                added.listPeople(paging),
                removed.listPeople(paging),
                added.listTies(paging),
                removed.listTies(paging),
                added.listCommunities(paging),
                removed.listCommunities(paging));
    }

    private static Paging.Page<UndoneMove> listUndoneMoves(
            WindowResult earlier, long laterEnd, CommunityMoves moves, Paging paging) {
        Stream<UndoneMove> undoneMoves = moves.streamMovedNodes().boxed().flatMap(node -> {
            List<Arrival> arrivals = moves.listArrivals(node).stream()
                    .filter(arrival -> arrival.windowEnd() <= laterEnd)
                    .toList();
            long community = NodeQueries.getCommunityId(earlier, node);
            return arrivals.isEmpty() || arrivals.getLast().community() != community
                    ? Stream.empty()
                    : Stream.of(new UndoneMove(
                            earlier.graph().name(node),
                            community,
                            arrivals.getFirst().community(),
                            Instant.ofEpochMilli(arrivals.getFirst().windowEnd()),
                            Instant.ofEpochMilli(arrivals.getLast().windowEnd())));
        });
        return paging.createPage(undoneMoves, Function.identity());
    }
}
