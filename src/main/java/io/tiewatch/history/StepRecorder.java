package io.tiewatch.history;

import com.google.common.base.Suppliers;
import io.tiewatch.alert.Alert;
import io.tiewatch.concurrent.ParallelRanges;
import io.tiewatch.event.BlockCursor;
import io.tiewatch.history.segment.Segment;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Collects the events and alerts of the open step, and holds closed steps until they are stored. Thread-safe. */
public final class StepRecorder {
    /**
     * @param steps in time order; the last is the open one
     * @param firstStep the store must supply only the steps before this
     */
    record Unstored(List<RecordedStep> steps, long firstStep) {
        List<Segment> listSegments() {
            return steps.stream().flatMap(step -> step.segments.get().stream()).toList();
        }
    }

    /** A full buffer, which another thread sorts. A lookup of one person reads {@code events} and need not wait. */
    private record FullBuffer(EventBuffer events, Supplier<Segment> segment) {}

    /** A full buffer is sorted into a segment, which takes less memory. */
    private static final int MAX_BUFFERED_EVENTS = 1 << 19;

    private final HistorySettings settings;
    private final NameTable names;
    private final Deque<RecordedStep> closedSteps = new ArrayDeque<>(2);
    private final List<Segment> segments = new ArrayList<>();
    private @Nullable FullBuffer fullBuffer;
    private EventBuffer events;
    private AlertLog alerts = new AlertLog();
    private long firstUnstoredStep;

    StepRecorder(HistorySettings settings, NameTable names, long firstUnstoredStep) {
        this.settings = settings;
        this.names = names;
        this.firstUnstoredStep = firstUnstoredStep;
        events = new EventBuffer(settings);
    }

    /** Returns the id under which the history knows {@code name}. It is valid while the person has a retained event. */
    public int internName(byte[] name) {
        return names.intern(name);
    }

    /** The inverse of {@link #internName}. */
    public String getName(int id) {
        return new String(names.getName(id), StandardCharsets.UTF_8);
    }

    /** @param previousContact the result of {@link RememberedGraph#recordEvent} */
    public synchronized void recordEvent(int sourceId, int targetId, BlockCursor event, long previousContact) {
        events.add(sourceId, targetId, event.getTime(), event.getApplyTime(), event.getWeight(), previousContact);
        if (events.size() == MAX_BUFFERED_EVENTS) {
            collectFullBuffer();
            EventBuffer full = events;
            int idLimit = names.getIdLimit();
            fullBuffer = new FullBuffer(
                    full, Suppliers.memoize(ParallelRanges.fork(full.size(), () -> full.toSegment(0, idLimit))::get));
            events = new EventBuffer(settings);
        }
    }

    public synchronized void recordAlert(Alert alert, int idA, int idB) {
        alerts.append(alert, idA, idB, names);
    }

    /** The last buffer is sorted by the thread that first reads the step's segments. */
    public synchronized RecordedStep closeStep() {
        collectFullBuffer();
        List<Segment> sorted = List.copyOf(segments);
        EventBuffer unsorted = events;
        int idLimit = names.getIdLimit();
        closedSteps.add(new RecordedStep(
                () -> unsorted.size() == 0
                        ? sorted
                        : Stream.concat(sorted.stream(), Stream.of(unsorted.toSegment(0, idLimit)))
                                .toList(),
                alerts.toByteArray()));
        events = new EventBuffer(settings);
        segments.clear();
        alerts = new AlertLog();
        return closedSteps.getLast();
    }

    /** Releases the oldest closed step, which is now stored as the window {@code step}. */
    synchronized void markStored(long step) {
        closedSteps.removeFirst();
        firstUnstoredStep = step + 1;
    }

    /** Of the buffered events, includes only the entries of the people from {@code firstPerson} up to {@code endPerson}. */
    synchronized Unstored copyUnstored(int firstPerson, int endPerson) {
        List<Segment> openSegments = new ArrayList<>(segments);
        if (fullBuffer != null && firstPerson < endPerson) {
            openSegments.add(
                    endPerson - firstPerson == 1
                            ? fullBuffer.events().toSegment(firstPerson, endPerson)
                            : fullBuffer.segment().get());
        }
        if (events.size() > 0 && firstPerson < endPerson) {
            openSegments.add(events.toSegment(firstPerson, endPerson));
        }
        List<RecordedStep> steps = new ArrayList<>(closedSteps);
        steps.add(new RecordedStep(() -> openSegments, firstPerson < endPerson ? new byte[0] : alerts.toByteArray()));
        return new Unstored(steps, firstUnstoredStep);
    }

    /** As {@link #copyUnstored}, with the open step's alerts instead of its buffered events. */
    Unstored copyUnstoredAlerts() {
        return copyUnstored(0, 0);
    }

    private void collectFullBuffer() {
        if (fullBuffer != null) {
            segments.add(fullBuffer.segment().get());
            fullBuffer = null;
        }
    }
}
