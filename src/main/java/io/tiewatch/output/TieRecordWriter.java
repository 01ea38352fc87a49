package io.tiewatch.output;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.io.SerializedString;
import io.tiewatch.graph.Overlap;
import io.tiewatch.graph.Snapshot;
import io.tiewatch.window.WindowResult;
import io.tiewatch.window.WindowUpdate;
import java.io.IOException;
import java.util.PrimitiveIterator;
import java.util.function.IntConsumer;

/**
 * Writes the {@code ties} records of one window. There can be millions, so field names are pre-encoded.
 */
public final class TieRecordWriter {
    private static final SerializableString A = new SerializedString("a");
    private static final SerializableString B = new SerializedString("b");
    private static final SerializableString WINDOW_END = new SerializedString("windowEnd");
    private static final SerializableString STRENGTH = new SerializedString("strength");
    private static final SerializableString EVENTS = new SerializedString("events");
    private static final SerializableString COMMON = new SerializedString("common");
    private static final SerializableString OVERLAP = new SerializedString("overlap");
    private static final SerializableString JACCARD = new SerializedString("jaccard");
    private static final SerializableString LOCAL_BRIDGE = new SerializedString("localBridge");

    private static final int BATCH_SIZE = 128;

    private final RecordWriter records;
    private final WindowResult window;
    private final Snapshot graph;

    private final int[] batchTies = new int[BATCH_SIZE];
    private final int[] nameLengthsB = new int[BATCH_SIZE];
    private final int[] degreesB = new int[BATCH_SIZE];

    public TieRecordWriter(RecordWriter records, WindowResult window) {
        this.records = records;
        this.window = window;
        graph = window.graph();
    }

    void write(WindowUpdate.TieChanges diff) {
        Snapshot previousGraph = diff.previousGraph();
        forEachInBatches(
                previousGraph,
                diff.ended().iterator(),
                index -> records.writeTombstone(
                        Topic.TIES,
                        window.network(),
                        json -> writeEndpoints(json, previousGraph, index),
                        window.statistics().windowEnd()));
        forEachInBatches(
                graph,
                diff.changed().stream().iterator(),
                index -> records.write(
                        Topic.TIES,
                        window.network(),
                        json -> writeEndpoints(json, graph, index),
                        json -> writeValueFields(json, index)));
    }

    /** Ties are sorted by endpoint a. Endpoint b is a random memory access, so its data is prefetched in batches. */
    private void forEachInBatches(Snapshot snapshot, PrimitiveIterator.OfInt tieIterator, IntConsumer write) {
        while (tieIterator.hasNext()) {
            int count = 0;
            while (count < BATCH_SIZE && tieIterator.hasNext()) {
                batchTies[count++] = tieIterator.nextInt();
            }
            for (int index = 0; index < count; index++) {
                nameLengthsB[index] = snapshot.names()[snapshot.b(batchTies[index])].length;
                degreesB[index] = snapshot.degree(snapshot.b(batchTies[index]));
            }
            for (int index = 0; index < count; index++) {
                write.accept(index);
            }
        }
    }

    private void writeEndpoints(JsonGenerator json, Snapshot snapshot, int index) throws IOException {
        byte[] a = snapshot.names()[snapshot.a(batchTies[index])];
        json.writeFieldName(A);
        json.writeUTF8String(a, 0, a.length);
        json.writeFieldName(B);
        json.writeUTF8String(snapshot.names()[snapshot.b(batchTies[index])], 0, nameLengthsB[index]);
    }

    private void writeValueFields(JsonGenerator json, int index) throws IOException {
        int tie = batchTies[index];
        int common = graph.common()[tie];
        int degree = graph.degree(graph.a(tie));
        json.writeFieldName(WINDOW_END);
        records.writeTime(window.statistics().windowEnd());
        records.writeCachedNumber(STRENGTH, graph.strength(tie));
        json.writeFieldName(EVENTS);
        json.writeNumber(graph.events(tie));
        json.writeFieldName(COMMON);
        json.writeNumber(common);
        records.writeCachedNumber(OVERLAP, Overlap.of(common, degree, degreesB[index]));
        records.writeCachedNumber(JACCARD, Overlap.jaccard(common, degree, degreesB[index]));
        json.writeFieldName(LOCAL_BRIDGE);
        json.writeBoolean(common == 0);
    }
}
