package io.tiewatch.report;

import io.tiewatch.alert.Alert.Severity;
import io.tiewatch.community.tracking.LifecycleEvent;
import io.tiewatch.engine.MonitorSettings;
import io.tiewatch.engine.query.NetworkView;
import io.tiewatch.graph.Overlap;
import io.tiewatch.graph.Snapshot;
import io.tiewatch.output.record.AnomalyRecord;
import io.tiewatch.output.record.LabelRecord;
import io.tiewatch.web.view.AlertQueries;
import io.tiewatch.web.view.CommunityMap;
import io.tiewatch.web.view.CommunityResponse;
import io.tiewatch.web.view.NetworkSummary;
import io.tiewatch.web.view.NodeQueries;
import io.tiewatch.web.view.OverlapPlot;
import io.tiewatch.web.view.Paging;
import io.tiewatch.web.view.SubgraphView;
import io.tiewatch.web.view.Timeline;
import io.tiewatch.web.view.WindowBrokers;
import io.tiewatch.web.view.WindowHistory;
import io.tiewatch.window.WindowResult;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntLinkedOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * One network in a report.
 *
 * @param answers the API responses, keyed by the request path relative to the network
 * @param graph the whole graph or, if it is too large, the nodes in {@code answers} and their strongest neighbours
 * @param neighbourhoods the result of {@link SubgraphView#computeNeighbourhoods} for {@code graph}
 * @param triangles the triangle count by node index in {@code graph}
 * @param clustering the clustering coefficient by node index in {@code graph}
 */
record ReportedNetwork(
        String network,
        Map<String, Object> answers,
        SubgraphView graph,
        int[][] neighbourhoods,
        long[] triangles,
        double[] clustering) {
    private static final Paging FIRST_PAGE = Paging.firstPage(50);
    private static final int TIE_BUDGET_PER_NODE = 5;
    /** The maximum nodes x ties for which a report includes brokers, whose betweenness costs that much. */
    private static final long MAX_BROKER_WORK = 5_000_000;

    static ReportedNetwork of(
            NetworkView network,
            WindowResult window,
            Timeline.Response timeline,
            MonitorSettings settings,
            int maxNodeCount) {
        Snapshot graph = window.graph();
        Paging.Page<AlertQueries.OpenAlert> openAlerts =
                new AlertQueries(settings).listWindowAlerts(network, window, Optional.empty(), FIRST_PAGE);
        NodeQueries nodeQueries = new NodeQueries(UnaryOperator.identity());
        CommunityMap map = CommunityMap.of(window);

        Map<String, Object> responses = new LinkedHashMap<>();
        responses.put("", NetworkSummary.of(network, Optional.of(window), OptionalLong.empty(), settings));
        responses.put("/timeline", timeline);
        responses.put("/map", map);
        OverlapPlot overlap = OverlapPlot.of(window);
        responses.put("/overlap", overlap);
        responses.put("/hubs", nodeQueries.listHubs(window, FIRST_PAGE));
        responses.put(
                "/communities",
                FIRST_PAGE.createPage(window, window.communities().size(), window.communities()::get));
        responses.put(
                "/labels",
                FIRST_PAGE.createPage(
                        window.labels().figures().stream(),
                        figures -> LabelRecord.of(
                                network.getName(), window.statistics().windowEnd(), figures)));
        if ((long) graph.nodes() * graph.ties() <= MAX_BROKER_WORK) {
            WindowBrokers brokers = new WindowBrokers(window, settings.windows().labels());
            responses.put("/brokers", brokers.listBrokers(window, WindowBrokers.Query.ofDefaults(FIRST_PAGE)));
        }
        responses.put("/alerts", openAlerts);
        responses.put(
                "/anomalies",
                FIRST_PAGE.createPage(
                        network.getHistoryReader().streamAnomalies(0, Long.MAX_VALUE, null),
                        anomaly -> AnomalyRecord.of(network.getName(), anomaly)));
        responses.put("/alerts/recent", AlertQueries.listRecentAlerts(network, Optional.empty(), FIRST_PAGE));
        responses.put(
                "/alerts/recent?severity=warning",
                AlertQueries.listRecentAlerts(network, Optional.of(Severity.WARNING), FIRST_PAGE));
        responses.put(
                "/changes",
                WindowHistory.listChanges(
                        network,
                        Set.of(
                                LifecycleEvent.Type.BORN,
                                LifecycleEvent.Type.MERGED,
                                LifecycleEvent.Type.SPLIT,
                                LifecycleEvent.Type.DIED),
                        FIRST_PAGE));

        IntLinkedOpenHashSet referencedNodes = new IntLinkedOpenHashSet();
        openAlerts
                .items()
                .forEach(alert -> referencedNodes.addAll(IntList.of(graph.node(alert.a()), graph.node(alert.b()))));
        Arrays.stream(nodeQueries.sortByDegree(window))
                .limit(FIRST_PAGE.limit())
                .forEach(referencedNodes::add);
        for (int communityIndex = 0; communityIndex < map.communities().size(); communityIndex++) {
            String path =
                    "/communities/" + map.communities().get(communityIndex).id();
            SubgraphView excerpt = SubgraphView.ofCommunity(window, communityIndex);
            responses.put(
                    path,
                    new CommunityResponse(map.windowEnd(), map.communities().get(communityIndex)));
            responses.put(path + "/excerpt", excerpt);
            excerpt.people().forEach(person -> referencedNodes.add(graph.node(person.name())));
        }
        overlap.sample().stream()
                .takeWhile(_ -> referencedNodes.size() < maxNodeCount)
                .forEach(tie -> referencedNodes.addAll(IntList.of(graph.node(tie.a()), graph.node(tie.b()))));
        IntList nodes = expandNodeSet(graph, referencedNodes, nodeQueries.sortByDegree(window), maxNodeCount);
        SubgraphView subgraph = SubgraphView.of(window, nodes, TIE_BUDGET_PER_NODE * maxNodeCount);
        long[] triangles = graph.triangles();
        return new ReportedNetwork(
                network.getName(),
                responses,
                subgraph,
                subgraph.computeNeighbourhoods(),
                nodes.intStream().mapToLong(node -> triangles[node]).toArray(),
                nodes.intStream()
                        .mapToDouble(node -> Overlap.clustering(triangles[node], graph.degree(node)))
                        .toArray());
    }

    private static IntList expandNodeSet(
            Snapshot graph, IntLinkedOpenHashSet referencedNodes, int[] byDegree, int maxNodeCount) {
        IntLinkedOpenHashSet nodes = new IntLinkedOpenHashSet(referencedNodes);
        referencedNodes.forEach(node -> {
            if (nodes.size() < Math.min(maxNodeCount, graph.nodes())) {
                nodes.addAll(SubgraphView.selectStrongestNeighbours(graph, node));
            }
        });
        for (int i = 0; i < byDegree.length && nodes.size() < maxNodeCount; i++) {
            nodes.add(byDegree[i]);
        }
        return new IntArrayList(nodes);
    }
}
