package io.tiewatch.anomaly;

import static io.tiewatch.anomaly.ContactActivity.DAY_MS;

import io.tiewatch.graph.live.RememberedGraph;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/**
 * Finds one network's anomalies at each boundary. Its only state is the anomalies within the horizon, which the history
 * also holds, so a restart changes no result. Not thread-safe.
 */
public final class AnomalyDetector {
    private static final long MAX_HORIZON_MS = 14 * DAY_MS;

    /** Added to the logarithm of the person count, so that a larger network raises no more anomalies by chance. */
    private static final double BASE_SURPRISE = 8;

    private static final Comparator<Anomaly> BY_PRIORITY = Comparator.comparing(Anomaly::type)
            .thenComparingDouble(anomaly -> anomaly.predecessor() == null ? -anomaly.contacts() : -anomaly.score())
            .thenComparing(Anomaly::node);

    private final RememberedGraph memory;
    private final IntFunction<String> names;
    private final long stepMs;
    private final long horizonMs;
    private final List<Anomaly> recentAnomalies = new ArrayList<>();

    /** @param names by the person ids of {@code memory} */
    public AnomalyDetector(RememberedGraph memory, IntFunction<String> names, long stepMs, long retentionMs) {
        this.memory = memory;
        this.names = names;
        this.stepMs = stepMs;
        horizonMs = Math.min(Math.max(MAX_HORIZON_MS, 2 * stepMs), retentionMs / 2);
    }

    /** How far back from the last boundary {@link #restoreAnomalies} needs the anomalies. */
    public long getHorizonMs() {
        return horizonMs;
    }

    /** Replaces the anomalies that count as already raised. */
    public void restoreAnomalies(Stream<Anomaly> anomalies) {
        recentAnomalies.clear();
        anomalies.forEach(recentAnomalies::add);
    }

    /**
     * Returns the anomalies that were not raised before, the most important first.
     *
     * @param warningBudget called once for each of them in that order; returns whether it is a warning
     */
    public List<Anomaly> detectAnomalies(long boundary, BooleanSupplier warningBudget) {
        recentAnomalies.removeIf(anomaly -> anomaly.windowEnd() < boundary - horizonMs);
        List<Anomaly> candidates = listCandidates(createContext(boundary));
        if (candidates.isEmpty()) {
            return List.of();
        }
        Map<RaisedKey, Long> raisedTimes = new HashMap<>();
        recentAnomalies.forEach(anomaly -> markRaised(anomaly, raisedTimes));
        List<Anomaly> anomalies = new ArrayList<>();
        candidates.sort(BY_PRIORITY);
        for (Anomaly candidate : candidates) {
            if (!isRaised(candidate, raisedTimes)) {
                markRaised(candidate, raisedTimes);
                anomalies.add(candidate.withWarning(warningBudget.getAsBoolean()));
            }
        }
        recentAnomalies.addAll(anomalies);
        return List.copyOf(anomalies);
    }

    private BoundaryContext createContext(long boundary) {
        int personCount = 1;
        for (int person = 0; person < memory.getPersonLimit(); person++) {
            personCount += Math.min(1, memory.getDegree(person));
        }
        return new BoundaryContext(
                memory,
                new ContactActivity(memory),
                names,
                boundary,
                stepMs,
                horizonMs,
                Math.min(boundary, memory.findNetworkStart()),
                BASE_SURPRISE + StrictMath.log(personCount));
    }

    private List<Anomaly> listCandidates(BoundaryContext context) {
        List<Anomaly> candidates = new ArrayList<>();
        TakeoverRule takeovers = new TakeoverRule(context);
        SilenceRule silences = new SilenceRule(context);
        SurgeRule surges = new SurgeRule(context);
        for (int person = 0; person < memory.getPersonLimit(); person++) {
            takeovers.evaluatePerson(person).ifPresent(candidates::add);
            silences.evaluatePerson(person).ifPresent(candidates::add);
            surges.evaluatePerson(person).ifPresent(candidates::add);
        }
        return candidates;
    }

    /** A takeover also stands for its predecessor's silence and its node's surge. */
    private static void markRaised(Anomaly anomaly, Map<RaisedKey, Long> raisedTimes) {
        raisedTimes.merge(new RaisedKey(anomaly.type(), anomaly.node()), anomaly.windowEnd(), Math::max);
        if (anomaly.predecessor() != null) {
            raisedTimes.merge(new RaisedKey(Anomaly.Type.SILENT, anomaly.predecessor()), Long.MAX_VALUE, Math::max);
            raisedTimes.merge(new RaisedKey(Anomaly.Type.SURGE, anomaly.node()), anomaly.windowEnd(), Math::max);
        }
    }

    private static boolean isRaised(Anomaly candidate, Map<RaisedKey, Long> raisedTimes) {
        Long raisedTime = raisedTimes.get(new RaisedKey(candidate.type(), candidate.node()));
        return raisedTime != null && (candidate.type() != Anomaly.Type.SILENT || raisedTime > candidate.since());
    }

    private record RaisedKey(Anomaly.Type type, String node) {}
}
