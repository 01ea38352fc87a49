package io.tiewatch.history;

import com.google.common.collect.Range;
import io.tiewatch.alert.Alert;
import io.tiewatch.alert.WarningLedger;
import io.tiewatch.anomaly.Anomaly;
import io.tiewatch.community.labels.LabelFigures;
import io.tiewatch.community.tracking.CommunityAssignment;
import io.tiewatch.graph.Snapshot;
import io.tiewatch.graph.live.LiveGraph;
import io.tiewatch.graph.live.RememberedGraph;
import io.tiewatch.history.segment.BlobStore;
import io.tiewatch.history.segment.BlobStore.Kind;
import io.tiewatch.history.segment.HistoryStore;
import io.tiewatch.history.segment.Segment;
import io.tiewatch.history.segment.SegmentScan;
import io.tiewatch.history.segment.StoredSegment;
import io.tiewatch.window.AnalyzerState;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;

/**
 * Maintains one network's history. Its methods are called by the window thread, or by the event thread while the window
 * thread is idle; only {@link StepRecorder} and {@link HistoryReader} are used concurrently.
 */
public final class NetworkHistory {
    private static final List<Kind> ALERT_KINDS = List.of(Kind.ALERTS, Kind.OPEN_WARNINGS);

    private final HistorySettings settings;
    private final BlobStore blobs;
    private final NameTable names;
    private final StepRecorder recorder;
    private final HistoryReader reader;
    private final boolean isRestored;
    private volatile Manifest manifest;

    /** Opens the stored history of {@code network}, or starts an empty one. */
    public NetworkHistory(HistorySettings settings, HistoryStore store, String network) {
        this.settings = settings;
        blobs = new BlobStore(store, network);
        names = new NameTable(blobs);
        byte[] stored = blobs.find(Kind.MANIFEST, 0);
        isRestored = stored != null;
        manifest = stored == null ? new Manifest() : Manifest.decode(stored, blobs);
        if (isRestored) {
            names.load();
        }
        recorder = new StepRecorder(
                settings,
                names,
                manifest.segments.isEmpty()
                        ? Manifest.NO_STEP
                        : manifest.segments.getLast().getEndStep());
        reader = new HistoryReader(settings, blobs, names, recorder, () -> manifest);
    }

    public StepRecorder getRecorder() {
        return recorder;
    }

    public HistoryReader getReader() {
        return reader;
    }

    /** False for a new network, and for one that format 1 stored. */
    public boolean isRestored() {
        return isRestored;
    }

    /** Whether the retention has anything left to delete. */
    public boolean hasExpirableSegments() {
        return !blobs.store().isArchive() && !manifest.segments.isEmpty();
    }

    /** The time from which all events are retained; negative if none is missing. */
    public long getRetainedFrom() {
        return manifest.firstRetainedStep == Manifest.NO_STEP
                ? Long.MIN_VALUE / 2
                : manifest.firstRetainedStep * settings.stepMs();
    }

    /** Adds the events from {@code startTime} on, stored or not, to an empty {@code graph}, and returns its snapshot. */
    public Snapshot loadGraph(LiveGraph graph, long startTime) {
        long firstStep = settings.toStep(startTime);
        List<Segment> segments = listSegmentsFrom(firstStep);
        int[] nodes = new int[names.getIdLimit()];
        Arrays.fill(nodes, -1);
        IntUnaryOperator nodeOf = id -> {
            if (nodes[id] < 0) {
                nodes[id] = graph.internSharedNode(names.getName(id));
            }
            return nodes[id];
        };
        return graph.load(() -> new SegmentScan(segments, manifest.erasedIds).forEachEntry(entry -> {
            if (entry.other > entry.person && entry.getOwnStep() >= firstStep) {
                graph.addEvents(
                        nodeOf.applyAsInt(entry.outgoing ? entry.person : entry.other),
                        nodeOf.applyAsInt(entry.outgoing ? entry.other : entry.person),
                        entry.getOwnStep() * settings.stepMs(),
                        entry.eventCount,
                        entry.weight);
            }
        }));
    }

    /** Replaces the content of {@code memory} with the events from {@code startTime} on, stored or not. */
    public void loadMemory(RememberedGraph memory, long startTime) {
        memory.clear(startTime);
        long firstStep = settings.toStep(startTime);
        // One segment at a time, since no order is needed, and the first contacts then arrive almost sorted.
        for (Segment segment : listSegmentsFrom(firstStep)) {
            new SegmentScan(List.of(segment), manifest.erasedIds).forEachEntry(entry -> {
                if (entry.outgoing && entry.getOwnStep() >= firstStep) {
                    long firstTime = entry.getOwnStep() * settings.stepMs() + entry.firstOffset;
                    memory.restoreEvents(
                            entry.person,
                            entry.other,
                            firstTime,
                            firstTime - entry.firstOffset + entry.lastOffset,
                            entry.isFirstContact
                                    ? RememberedGraph.NO_CONTACT
                                    : entry.silenceMs != 0 ? firstTime - entry.silenceMs : RememberedGraph.CONTINUED);
                }
            });
        }
    }

    /** Fills an empty {@code ledger} as it was at the last stored window, which ends at {@code windowEnd}. */
    public void loadWarnings(WarningLedger ledger, long windowEnd) {
        reader.readOpenWarnings(windowEnd).forEach(ledger::recordAlert);
        Optional.ofNullable(blobs.find(Kind.BUDGET, 0)).ifPresent(ledger.getBudget()::restore);
    }

    /** Call before {@link #appendWindow} for the same window. */
    public void saveWarnings(WarningState state, long windowEnd) {
        AlertLog warnings = new AlertLog();
        state.openWarnings().stream()
                .sorted(Comparator.comparingLong(Alert::time))
                .forEach(alert -> warnings.append(alert, names));
        writeOrDeleteBlob(Kind.OPEN_WARNINGS, settings.toWindowStep(windowEnd), warnings.toByteArray());
        blobs.writeWithCheckpoint(Kind.BUDGET, 0, state.budget());
    }

    /** Call before {@link #appendWindow} for the same window. */
    public void saveAnomalies(List<Anomaly> anomalies, long windowEnd) {
        writeOrDeleteBlob(
                Kind.ANOMALIES,
                settings.toWindowStep(windowEnd),
                AnomalyLog.encodeEntries(anomalies.stream()
                        .map(anomaly -> AnomalyLog.Entry.of(anomaly, names))
                        .toList()));
    }

    /** Call before {@link #appendWindow} for the same window. */
    public void saveLabelFigures(List<LabelFigures> figures, long windowEnd) {
        writeOrDeleteBlob(Kind.LABELS, settings.toWindowStep(windowEnd), LabelFiguresCodec.encodeFigures(figures));
    }

    /** Starts the history with the window that format 1 stored. {@code events} holds all of its events. */
    public void importWindow(RecordedStep events, AnalyzerState state, Tuning tuning) {
        Manifest next = manifest.copy();
        next.firstRetainedStep = settings.toStep(state.snapshot().start());
        next.keyframeStep = settings.toWindowStep(state.snapshot().end()) - 1;
        addSegment(
                next,
                List.of(MembershipSegments.buildChanges(
                        CommunityAssignment.EMPTY, state.previousAssignment(), next.keyframeStep, names)));
        manifest = next;
        appendWindow(events, state, tuning);
    }

    /** Stores a published window with the events and alerts of its last step. */
    public void appendWindow(RecordedStep recorded, AnalyzerState state, Tuning tuning) {
        long step = settings.toWindowStep(state.snapshot().end());
        Manifest next = manifest.copy();
        boolean followsEmptyWindow = state.previousAssignment().names().length == 0;
        blobs.write(
                Kind.WINDOW,
                step,
                WindowCodec.encode(state, settings.windows(), followsEmptyWindow ? step : next.keyframeStep));
        writeOrDeleteBlob(Kind.ALERTS, step, recorded.alerts);
        boolean isKeyframe = followsEmptyWindow || (step - next.keyframeStep) * settings.stepMs() >= tuning.sizeMs();
        next.keyframeStep = isKeyframe ? step : next.keyframeStep;
        List<Segment> parts = new ArrayList<>(recorded.segments.get());
        parts.add(MembershipSegments.buildChanges(
                state.previousAssignment(), state.tracker().assignment(), state.match(), step, isKeyframe, names));
        addSegment(next, parts);
        next.windowSteps.add(Range.closedOpen(step, step + 1));
        if (next.tunings.isEmpty() || !next.getTuning(step).equals(tuning)) {
            next.tunings.put(step, tuning);
        }
        List<StoredSegment> replaced = SegmentMerger.mergeSegments(next, step + 1, settings, blobs);
        purgeErasedPeople(next);
        next.erasedIds.clear();
        saveManifest(next);
        recorder.markStored(step);
        replaced.forEach(StoredSegment::deleteWithCheckpoint);
    }

    /** Deletes what applied before {@code time}, and the names that nothing else refers to. */
    public void expireBefore(long time) {
        long firstStep = settings.toStep(time);
        if (!hasExpirableSegments()
                || firstStep
                        <= Math.max(
                                manifest.firstRetainedStep,
                                manifest.segments.getFirst().getFirstStep())) {
            return;
        }
        Manifest next = manifest.copy();
        next.firstRetainedStep = firstStep;
        if (!next.windowSteps.isEmpty()) {
            next.firstIntactStep = next.windowSteps.span().upperEndpoint();
        }
        long[] expiredWindows =
                next.streamWindowSteps(Range.lessThan(firstStep)).toArray();
        next.windowSteps.remove(Range.lessThan(firstStep));
        next.tunings
                .headMap(Objects.requireNonNullElse(next.tunings.floorKey(firstStep), firstStep))
                .clear();
        // The oldest window compares with the memberships of one step earlier.
        List<StoredSegment> expired = next.segments.stream()
                .filter(segment -> segment.getEndStep() < firstStep
                        && segment.getEndStep() <= settings.toStep(settings.floorToSegment(time)))
                .toList();
        next.segments.removeAll(expired);
        manifest = next;
        if (!expired.isEmpty()) {
            BitSet referencedIds = new BitSet();
            next.segments.forEach(segment -> segment.markPeople(referencedIds));
            next.erasedIds.forEach((int id) -> referencedIds.set(id));
            new SegmentScan(recorder.copyUnstored(0, names.getIdLimit()).listSegments(), IntSet.of())
                    .forEachEntry(entry -> referencedIds.set(entry.person));
            // An anomaly outlasts the last contact of a silent person.
            next.streamWindowSteps(Range.all())
                    .forEach(step -> AnomalyLog.readEntries(blobs, step)
                            .forEach(entry -> entry.streamPeople().forEach(referencedIds::set)));
            names.retainIds(referencedIds);
            expired.forEach(StoredSegment::deleteWithCheckpoint);
        }
        for (long step : expiredWindows) {
            blobs.deleteWithCheckpoint(Kind.WINDOW, step);
            blobs.deleteWithCheckpoint(Kind.ANOMALIES, step);
            blobs.deleteWithCheckpoint(Kind.LABELS, step);
            ALERT_KINDS.forEach(kind -> blobs.deleteWithCheckpoint(kind, step));
        }
        if (!expired.isEmpty() || expiredWindows.length > 0) {
            saveManifest(next);
        }
    }

    /** Hides the person with {@code nameHash} from all reads, and returns the name if the history holds it. */
    public Optional<byte[]> startErasure(long nameHash) {
        int id = names.findIdByHash(nameHash);
        if (id < 0) {
            return Optional.empty();
        }
        Manifest next = manifest.copy();
        next.erasedIds.add(id);
        manifest = next;
        return Optional.of(names.getName(id));
    }

    /** Records that people left the last window, because their only tie was to an erased person. */
    public void correctMemberships(CommunityAssignment published, AnalyzerState corrected) {
        long step = settings.toWindowStep(corrected.snapshot().end());
        Manifest next = manifest.copy();
        if (next.windowSteps.contains(step)) {
            addSegment(
                    next,
                    List.of(MembershipSegments.buildChanges(
                            published, corrected.tracker().assignment(), step, names)));
            manifest = next;
        }
    }

    /** Discards the name that {@link #startErasure} returned. Call {@link #purgeErasedPeople()} after the next checkpoint. */
    public void discardName(byte[] name) {
        names.eraseName(names.intern(name));
        reader.recordErasure();
        if (!manifest.tunings.isEmpty()) {
            saveManifest(manifest);
        }
    }

    /** Removes the hidden entries from the store. The next window repeats this, in case it was interrupted. */
    public void purgeErasedPeople() {
        purgeErasedPeople(manifest);
    }

    private void purgeErasedPeople(Manifest current) {
        if (current.erasedIds.isEmpty()) {
            return;
        }
        current.segments.forEach(segment -> segment.purgePeople(current.erasedIds));
        current.streamWindowSteps(Range.all()).forEach(step -> AnomalyLog.purgePeople(blobs, step, current.erasedIds));
        current.streamWindowSteps(Range.all())
                .forEach(step -> ALERT_KINDS.forEach(kind -> {
                    byte[] alerts = Objects.requireNonNullElse(blobs.find(kind, step), new byte[0]);
                    byte[] remaining = AlertLog.removePeople(alerts, current.erasedIds);
                    if (!Arrays.equals(remaining, alerts)) {
                        blobs.writeWithCheckpoint(kind, step, remaining);
                    }
                }));
    }

    private void writeOrDeleteBlob(Kind kind, long step, byte[] value) {
        if (value.length > 0) {
            blobs.write(kind, step, value);
        } else {
            blobs.truncate(kind, step, 0);
        }
    }

    private List<Segment> listSegmentsFrom(long firstStep) {
        return Stream.concat(
                        manifest.scanSteps(firstStep, Long.MAX_VALUE).segments().stream(),
                        recorder.copyUnstored(0, names.getIdLimit()).listSegments().stream())
                .toList();
    }

    private void addSegment(Manifest next, List<Segment> parts) {
        next.segments.add(StoredSegment.write(blobs, next.nextSequence++, new SegmentScan(parts, next.erasedIds)));
    }

    private void saveManifest(Manifest next) {
        names.saveChanges();
        blobs.writeWithCheckpoint(Kind.MANIFEST, 0, next.encode());
        manifest = next;
    }
}
