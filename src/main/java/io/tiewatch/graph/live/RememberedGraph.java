package io.tiewatch.graph.live;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongArrays;
import it.unimi.dsi.fastutil.objects.ObjectArrays;
import java.util.Arrays;

/**
 * Each pair's last contact within the history's retention, by the history's person ids. All of its state follows from the
 * stored segments, so a restart changes no result. Not thread-safe.
 */
public final class RememberedGraph {
    /** The time of a contact that is not remembered. */
    public static final long NO_CONTACT = -1;

    /** Returned for an event of a pair that already has one in the live range. */
    public static final long CONTINUED = -2;

    private static final long[] NO_TIMES = {};
    private static final long FIXED_POINT_UNIT = 1 << 30;

    private final AdjacencyTable adjacency = new AdjacencyTable();
    private final NeighbourIntersector intersector = new NeighbourIntersector(adjacency);
    private final IntArrayList freePairs = new IntArrayList();

    /** For each pair: its last contact, and its last contact before the current run of contacts. */
    private final PagedLongArray pairTimes = new PagedLongArray();

    /** For each person: their last contact, and the one before it. */
    private long[] personTimes = {};

    /** For each person, the times of their first contacts in ascending order. */
    private long[][] firstContactTimes = {};

    private int[] firstContactCounts = {};
    private int pairIdLimit;
    private long startTime;

    /** A lower bound of all stored contact times. */
    private long minContactTime = Long.MAX_VALUE;

    private long minFirstContactTime = Long.MAX_VALUE;

    /** Prevents dead-code elimination of the reads in {@link #prefetch}. */
    @SuppressWarnings("UnusedVariable")
    private long checksum;

    /**
     * Records an event, and returns the pair's previous contact: {@link #CONTINUED} if it is at or after {@code liveStart},
     * and {@link #NO_CONTACT} if there is none from {@code retentionStart} on.
     */
    public long recordEvent(int a, int b, long time, long liveStart, long retentionStart) {
        int pair = findOrCreatePair(a, b);
        long lastTime = pairTimes.get(2L * pair);
        long previous =
                lastTime < Math.max(0, retentionStart) ? NO_CONTACT : lastTime < liveStart ? lastTime : CONTINUED;
        applyContacts(pair, a, b, time, time, previous);
        return previous;
    }

    /**
     * Restores events in any order.
     *
     * @param previous what {@link #recordEvent} returned for the event at {@code firstTime}
     */
    public void restoreEvents(int a, int b, long firstTime, long lastTime, long previous) {
        applyContacts(findOrCreatePair(a, b), a, b, firstTime, lastTime, previous);
    }

    /** Prefetches the memory needed to record events between the consecutive pairs of the first {@code count} of {@code people}, which it overwrites. */
    public void prefetch(int[] people, int count) {
        if (pairIdLimit == 0) {
            return;
        }
        long sum = 0;
        for (int index = 0; index < count; index++) {
            int person = Math.min(people[index], adjacency.nodeLimit() - 1);
            people[index] = person;
            sum += personTimes[2 * person]
                    + adjacency.degree(person)
                    + firstContactCounts[person]
                    + firstContactTimes[person].length;
        }
        adjacency.prefetch(people, count);
        for (int index = 0; index < count; index += 2) {
            people[index] = Math.max(0, findPair(people[index], people[index + 1]));
        }
        for (int index = 0; index < count; index += 2) {
            sum += pairTimes.get(2L * people[index]);
        }
        checksum = sum;
    }

    /** Drops all contacts, so that those from {@code newStartTime} on can be restored. */
    public void clear(long newStartTime) {
        expireBefore(Long.MAX_VALUE);
        startTime = newStartTime;
    }

    /** Drops all contacts before {@code time}. It scans the graph whenever {@code time} increases past a contact. */
    public void expireBefore(long time) {
        if (time <= startTime || time <= minContactTime) {
            return;
        }
        startTime = time;
        minContactTime = time;
        minFirstContactTime = Long.MAX_VALUE;
        for (int person = 0; person < adjacency.nodeLimit(); person++) {
            for (int other : listContacts(person)) {
                int pair = other < person ? -1 : findPair(person, other);
                if (pair >= 0 && pairTimes.get(2L * pair) < time) {
                    adjacency.remove(person, other);
                    adjacency.remove(other, person);
                    freePairs.add(pair);
                }
            }
            int keptCount = countFirstContactsSince(person, time);
            if (keptCount < firstContactCounts[person]) {
                firstContactTimes[person] = Arrays.copyOfRange(
                        firstContactTimes[person], firstContactCounts[person] - keptCount, firstContactCounts[person]);
                firstContactCounts[person] = keptCount;
            }
            if (keptCount > 0) {
                minFirstContactTime = Math.min(minFirstContactTime, firstContactTimes[person][0]);
            }
            if (adjacency.degree(person) == 0) {
                Arrays.fill(personTimes, 2 * person, 2 * person + 2, NO_CONTACT);
            }
        }
    }

    /** The exclusive upper bound of the person ids, which the other methods require. */
    public int getPersonLimit() {
        return adjacency.nodeLimit();
    }

    public int getDegree(int person) {
        return adjacency.degree(person);
    }

    /** In no particular order. */
    public int[] listContacts(int person) {
        int[] contacts = new int[adjacency.degree(person) + 1];
        adjacency.copyNeighbours(person, contacts);
        return Arrays.copyOf(contacts, contacts.length - 1);
    }

    /** The last contact of each of the person's pairs, in no particular order. */
    public long[] listLastContactTimes(int person) {
        return Arrays.stream(listContacts(person))
                .mapToLong(contact -> findLastContact(person, contact))
                .toArray();
    }

    /** The pair's last contact, or {@link #NO_CONTACT}. */
    public long findLastContact(int a, int b) {
        int pair = findPair(a, b);
        return pair < 0 ? NO_CONTACT : pairTimes.get(2L * pair);
    }

    /** The person's earliest contact; {@link #NO_CONTACT} if they have none, or one of their pairs predates the retention. */
    public long findFirstActivity(int person) {
        return firstContactCounts[person] < Math.max(1, adjacency.degree(person))
                ? NO_CONTACT
                : firstContactTimes[person][0];
    }

    /** The earliest {@link #findFirstActivity} of anyone with a contact; {@link Long#MAX_VALUE} if there is no one. */
    public long findNetworkStart() {
        for (int person = 0; person < adjacency.nodeLimit(); person++) {
            if (firstContactCounts[person] < adjacency.degree(person)) {
                return NO_CONTACT;
            }
        }
        return minFirstContactTime;
    }

    /** The person's first contact of the given {@code rank}, where 1 is the latest; or {@link #NO_CONTACT}. */
    public long findFirstContactFromEnd(int person, int rank) {
        return firstContactCounts[person] < rank
                ? NO_CONTACT
                : firstContactTimes[person][firstContactCounts[person] - rank];
    }

    /** The pair's last contact before its current run of contacts, or {@link #NO_CONTACT}. */
    public long findContactBeforeRun(int a, int b) {
        int pair = findPair(a, b);
        return pair < 0 ? NO_CONTACT : pairTimes.get(2L * pair + 1);
    }

    /** The person's last contact, not counting those at {@code now}; or {@link #NO_CONTACT}. */
    public long findLastActivityBefore(int person, long now) {
        return personTimes[personTimes[2 * person] == now ? 2 * person + 1 : 2 * person];
    }

    /** The first contact before the person's latest one, or {@link #NO_CONTACT}. */
    public long findPreviousFirstContact(int person) {
        return findFirstContactFromEnd(person, 2);
    }

    public int countFirstContactsSince(int person, long time) {
        return firstContactCounts[person]
                + 1
                + LongArrays.binarySearch(
                        firstContactTimes[person],
                        0,
                        firstContactCounts[person],
                        time,
                        (stored, key) -> stored < key ? -1 : 1);
    }

    /** The sum of 1 / degree over the common neighbours (Zhou, Lü and Zhang 2009), in fixed point so that their order does not matter. */
    public double computeResourceAllocation(int a, int b) {
        long sum = 0;
        for (int index = intersector.intersectNeighbours(a, b) - 1; index >= 0; index--) {
            sum += FIXED_POINT_UNIT / adjacency.degree(intersector.getNode(index));
        }
        return (double) sum / FIXED_POINT_UNIT;
    }

    private int findPair(int a, int b) {
        return AdjacencyTable.findTie(adjacency.getRow(a), b);
    }

    private int findOrCreatePair(int a, int b) {
        if (Math.max(a, b) >= adjacency.nodeLimit()) {
            addPeople(Math.max(a, b) + 1);
        }
        int pair = findPair(a, b);
        if (pair < 0) {
            pair = freePairs.isEmpty() ? pairIdLimit++ : freePairs.popInt();
            pairTimes.ensureCapacity(2L * pairIdLimit);
            pairTimes.set(2L * pair, NO_CONTACT);
            pairTimes.set(2L * pair + 1, NO_CONTACT);
            adjacency.add(a, b, pair);
            adjacency.add(b, a, pair);
        }
        return pair;
    }

    private void addPeople(int personLimit) {
        personTimes = LongArrays.grow(personTimes, 2 * personLimit);
        firstContactTimes = ObjectArrays.grow(firstContactTimes, personLimit);
        firstContactCounts = IntArrays.grow(firstContactCounts, personLimit);
        Arrays.fill(personTimes, 2 * adjacency.nodeLimit(), 2 * personLimit, NO_CONTACT);
        Arrays.fill(firstContactTimes, adjacency.nodeLimit(), personLimit, NO_TIMES);
        adjacency.ensureCapacity(personLimit);
    }

    private void applyContacts(int pair, int a, int b, long firstTime, long lastTime, long previous) {
        minContactTime = Math.min(minContactTime, firstTime);
        pairTimes.set(2L * pair, Math.max(pairTimes.get(2L * pair), lastTime));
        pairTimes.set(2L * pair + 1, Math.max(pairTimes.get(2L * pair + 1), previous));
        recordActivity(a, lastTime);
        recordActivity(b, lastTime);
        if (previous == NO_CONTACT) {
            minFirstContactTime = Math.min(minFirstContactTime, firstTime);
            recordFirstContact(a, firstTime);
            recordFirstContact(b, firstTime);
        }
    }

    private void recordActivity(int person, long time) {
        if (time > personTimes[2 * person]) {
            personTimes[2 * person + 1] = personTimes[2 * person];
            personTimes[2 * person] = time;
        }
    }

    private void recordFirstContact(int person, long time) {
        int count = firstContactCounts[person];
        int index = count == 0 || firstContactTimes[person][count - 1] <= time
                ? count
                : count - countFirstContactsSince(person, time);
        long[] times = LongArrays.grow(firstContactTimes[person], Math.max(4, count + 1));
        System.arraycopy(times, index, times, index + 1, count - index);
        times[index] = time;
        firstContactTimes[person] = times;
        firstContactCounts[person]++;
    }
}
