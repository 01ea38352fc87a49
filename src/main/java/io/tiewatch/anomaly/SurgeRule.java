package io.tiewatch.anomaly;

import static io.tiewatch.anomaly.ContactActivity.MIN_PAST_MS;

import io.tiewatch.graph.live.RememberedGraph;
import java.util.Optional;

/** Finds a person with far more first contacts in the last day than their past and the network's day predict. */
final class SurgeRule {
    private static final int MIN_FIRST_CONTACT_COUNT = 10;
    private static final int MIN_RATIO_TO_EXPECTED = 5;

    private final BoundaryContext context;
    private final RememberedGraph memory;
    private final long recentStart;
    private final long pastStart;

    /** The network's first contacts in the last day and before it; both negative until a candidate needs them. */
    private long networkRecentCount = -1;

    private long networkPastCount = -1;

    SurgeRule(BoundaryContext context) {
        this.context = context;
        memory = context.memory();
        recentStart = context.boundary() - context.getRecentMs();
        pastStart = Math.max(context.networkStart(), context.boundary() - 2 * context.horizonMs());
    }

    Optional<Anomaly> evaluatePerson(int person) {
        if (memory.getDegree(person) < MIN_FIRST_CONTACT_COUNT
                || memory.findLastActivityBefore(person, Long.MAX_VALUE) < context.boundary() - context.stepMs()) {
            return Optional.empty();
        }
        // At least half of the person's contacts must be recent ones.
        int minRecentCount = Math.max(MIN_FIRST_CONTACT_COUNT, Math.ceilDiv(memory.getDegree(person), 2));
        if (memory.findFirstContactFromEnd(person, minRecentCount) < Math.max(0, recentStart)) {
            return Optional.empty();
        }
        int recentCount = memory.countFirstContactsSince(person, recentStart);
        long pastMs = recentStart - Math.max(pastStart, memory.findFirstActivity(person));
        if (pastMs < MIN_PAST_MS) {
            return Optional.empty();
        }
        int pastCount = memory.countFirstContactsSince(person, pastStart) - recentCount;
        double expectedCount =
                (pastCount + 1.0) * context.getRecentMs() / pastMs * computeNetworkFactor(recentCount, pastCount);
        // The Chernoff bound on a Poisson tail.
        double surprise = recentCount * StrictMath.log(recentCount / expectedCount) - recentCount + expectedCount;
        return recentCount < MIN_RATIO_TO_EXPECTED * expectedCount || surprise < context.minSurprise()
                ? Optional.empty()
                : Optional.of(
                        context.createAnomaly(Anomaly.Type.SURGE, person, recentStart, recentCount, expectedCount));
    }

    /** The recent rate of first contacts over the past rate, at least 1, without the candidate's own pairs. */
    private double computeNetworkFactor(int ownRecentCount, int ownPastCount) {
        if (networkRecentCount < 0) {
            networkRecentCount = countNetworkFirstContacts(recentStart);
            networkPastCount = countNetworkFirstContacts(pastStart) - networkRecentCount;
        }
        double recentRate = (double) (networkRecentCount - ownRecentCount) / context.getRecentMs();
        return Math.max(1, recentRate * (recentStart - pastStart) / Math.max(1, networkPastCount - ownPastCount));
    }

    private long countNetworkFirstContacts(long since) {
        long endpointCount = 0;
        for (int person = 0; person < memory.getPersonLimit(); person++) {
            endpointCount += memory.countFirstContactsSince(person, since);
        }
        return endpointCount / 2;
    }
}
