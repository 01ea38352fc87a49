package io.tiewatch.history;

import io.tiewatch.graph.PairSort;
import io.tiewatch.graph.live.RememberedGraph;
import io.tiewatch.history.segment.Segment;
import io.tiewatch.history.segment.SegmentEntry;
import io.tiewatch.history.segment.SegmentWriter;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Events in the order in which they applied, until they are sorted into a segment. */
final class EventBuffer {
    private static final int TIME = 0;
    private static final int APPLY_TIME = 1;
    private static final int WEIGHT = 2;
    private static final int PREVIOUS_CONTACT = 3;
    private static final int STRIDE = 4;

    private static final int GATHER_BATCH_SIZE = 256;
    private static final int BUCKET_COUNT = 1 << 13;

    private final HistorySettings settings;
    private final IntArrayList endpoints = new IntArrayList(0);

    /** Each event's values are contiguous, since sorting reads the events in random order. */
    private final LongArrayList values = new LongArrayList(0);

    // Chains of indexes in endpoints, by person. Only a lookup builds them.
    private final IntArrayList previousInBucket = new IntArrayList(0);
    private int[] lastInBucket = {};

    EventBuffer(HistorySettings settings) {
        this.settings = settings;
    }

    int size() {
        return values.size() / STRIDE;
    }

    void add(int source, int target, long time, long applyTime, long weight, long previousContact) {
        endpoints.add(source);
        endpoints.add(target);
        values.add(time);
        values.add(applyTime);
        values.add(weight);
        values.add(previousContact);
    }

    /** Sorts the entries of the people from {@code firstPerson} up to {@code endPerson}. The buffer must not be empty. */
    Segment toSegment(int firstPerson, int endPerson) {
        // Event i has the source at index 2i of endpoints, and the target at 2i + 1.
        int[] selected = endPerson - firstPerson == 1
                ? findEndpoints(firstPerson)
                : IntStream.range(0, endpoints.size())
                        .filter(index -> endpoints.getInt(index) >= firstPerson && endpoints.getInt(index) < endPerson)
                        .toArray();
        int[] people = new int[selected.length];
        int[] directedOthers = new int[selected.length];
        for (int i = 0; i < selected.length; i++) {
            people[i] = endpoints.getInt(selected[i]) - firstPerson;
            directedOthers[i] = endpoints.getInt(selected[i] ^ 1) << 1 | (selected[i] & 1);
        }
        int[] order = PairSort.sort(people, directedOthers, endPerson - firstPerson);
        return Segment.build(
                settings.toStep(values.getLong(APPLY_TIME)),
                settings.toStep(values.getLong((size() - 1) * STRIDE + APPLY_TIME)) + 1,
                writer -> {
                    SegmentEntry entry = new SegmentEntry();
                    long[] batch = new long[GATHER_BATCH_SIZE * STRIDE];
                    for (int from = 0; from < order.length; from += GATHER_BATCH_SIZE) {
                        int count = Math.min(GATHER_BATCH_SIZE, order.length - from);
                        // In a loop of their own, the cache misses overlap.
                        for (int i = 0; i < count; i++) {
                            int offset = (selected[order[from + i]] >> 1) * STRIDE;
                            for (int field = 0; field < STRIDE; field++) {
                                batch[i * STRIDE + field] = values.elements()[offset + field];
                            }
                        }
                        for (int i = 0; i < count; i++) {
                            accumulateEvent(
                                    entry,
                                    people[from + i] + firstPerson,
                                    directedOthers[from + i],
                                    batch,
                                    i * STRIDE,
                                    writer);
                        }
                    }
                    if (entry.eventCount > 0) {
                        writer.add(entry);
                    }
                });
    }

    /** Returns the indexes of {@code person} in {@link #endpoints}, in ascending order. It first indexes the events since the last call. */
    private int[] findEndpoints(int person) {
        if (lastInBucket.length == 0) {
            lastInBucket = new int[BUCKET_COUNT];
            Arrays.fill(lastInBucket, -1);
        }
        for (int index = previousInBucket.size(); index < endpoints.size(); index++) {
            int bucket = endpoints.getInt(index) % BUCKET_COUNT;
            previousInBucket.add(lastInBucket[bucket]);
            lastInBucket[bucket] = index;
        }
        return IntArrays.reverse(
                IntStream.iterate(lastInBucket[person % BUCKET_COUNT], index -> index >= 0, previousInBucket::getInt)
                        .filter(index -> endpoints.getInt(index) == person)
                        .toArray());
    }

    /** Adds the event at index {@code event} of {@code batch} to {@code entry}, or writes the entry and starts the next. */
    private void accumulateEvent(
            SegmentEntry entry, int person, int directedOther, long[] batch, int event, SegmentWriter writer) {
        long time = batch[event + TIME];
        long applyTime = batch[event + APPLY_TIME];
        long ownStep = settings.toStep(time);
        long step = applyTime == time ? ownStep : settings.toStep(applyTime);
        long offset = time - ownStep * settings.stepMs();
        boolean outgoing = (directedOther & 1) == 0;
        long previousContact = outgoing ? batch[event + PREVIOUS_CONTACT] : RememberedGraph.CONTINUED;
        // The event that starts a run of contacts must be the first of its entry, also in time.
        if (entry.eventCount > 0
                && (previousContact != RememberedGraph.CONTINUED
                        || offset < entry.firstOffset
                        || entry.getKey() != SegmentEntry.packKey(person, directedOther >> 1)
                        || entry.outgoing != outgoing
                        || entry.step != step
                        || entry.getOwnStep() != ownStep
                        || entry.eventCount == SegmentEntry.MAX_EVENT_COUNT)) {
            writer.add(entry);
            entry.eventCount = 0;
        }
        if (entry.eventCount++ == 0) {
            entry.person = person;
            entry.other = directedOther >> 1;
            entry.outgoing = outgoing;
            entry.step = step;
            entry.lateSteps = step - ownStep;
            entry.weight = 0;
            entry.isFirstContact = previousContact == RememberedGraph.NO_CONTACT;
            entry.silenceMs = previousContact >= 0 ? time - previousContact : 0;
            entry.firstOffset = offset;
            entry.lastOffset = offset;
        }
        entry.weight += batch[event + WEIGHT];

        entry.lastOffset = Math.max(entry.lastOffset, offset);
    }
}
