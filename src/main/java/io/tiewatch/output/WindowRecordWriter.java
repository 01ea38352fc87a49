package io.tiewatch.output;

import io.tiewatch.output.record.AnomalyRecord;
import io.tiewatch.output.record.LabelKey;
import io.tiewatch.output.record.LabelRecord;
import io.tiewatch.output.record.NetworkKey;
import io.tiewatch.output.record.NodeKey;
import io.tiewatch.output.record.WindowRecord;
import io.tiewatch.window.WindowResult;
import io.tiewatch.window.WindowUpdate;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/** Writes all records of a closed window, in a fixed order that ends with its {@code windows} record. */
public final class WindowRecordWriter implements Consumer<WindowUpdate> {

    private final RecordSink sink;
    private final RecordWriter records;
    private final Map<String, CommunityRecordWriter> communityWriters = new HashMap<>();

    public WindowRecordWriter(RecordSink sink) {
        this.sink = sink;
        records = new RecordWriter(sink);
    }

    @Override
    public void accept(WindowUpdate update) {
        WindowResult window = update.window();

        update.ties().ifPresent(changes -> new TieRecordWriter(records, window).write(changes));
        DriftRecordWriter drift = new DriftRecordWriter(records, window);
        if (update.correction()) {
            // Its member lists hold the erased name.
            communityWriters.remove(window.network());
            drift.writeMemberships(update);
            return;
        }
        communityWriters
                .computeIfAbsent(window.network(), _ -> new CommunityRecordWriter())
                .writeCommunities(records, window);
        drift.writeChanges();
        drift.writeMemberships(update);
        update.anomalies()
                .forEach(anomaly -> sink.emit(
                        Topic.ANOMALIES,
                        Json.encode(new NodeKey(window.network(), anomaly.node())),
                        Json.encode(AnomalyRecord.of(window.network(), anomaly))));
        window.labels()
                .figures()
                .forEach(figures -> sink.emit(
                        Topic.LABELS,
                        Json.encode(new LabelKey(window.network(), figures.label())),
                        Json.encode(LabelRecord.of(
                                window.network(), window.statistics().windowEnd(), figures))));
        sink.emit(
                Topic.WINDOWS,
                Json.encode(new NetworkKey(window.network())),
                Json.encode(new WindowRecord(window.network(), window.statistics())));
    }
}
