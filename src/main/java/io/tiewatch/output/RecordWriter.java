package io.tiewatch.output;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.io.SerializedString;
import it.unimi.dsi.fastutil.io.FastByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;

/**
 * Writes records sequentially through one JSON generator. A record's value starts with the fields of its key, which are
 * serialised once. Not thread-safe.
 */
public final class RecordWriter {
    /** Writes some fields of an object. */
    @FunctionalInterface
    public interface Fields {
        void write(JsonGenerator json) throws IOException;
    }

    private static final SerializableString NETWORK = new SerializedString("network");

    private final FastByteArrayOutputStream buffer = new FastByteArrayOutputStream();
    private final JsonGenerator json;
    private final RecordSink sink;
    private final TimestampFormatter timestampFormatter = new TimestampFormatter();
    private final NumberFormatter numberFormatter = new NumberFormatter();

    public RecordWriter(RecordSink sink) {
        this.sink = sink;
        try {
            json = Json.MAPPER.createGenerator((OutputStream) buffer).setRootValueSeparator(null);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Emits a record whose key has {@code network} and {@code key}, and whose value also has {@code valueFields}. */
    public void write(Topic topic, String network, Fields key, Fields valueFields) {
        try {
            byte[] keyBytes = startRecord(network, key);
            valueFields.write(json);
            endRecord();
            sink.emit(topic, keyBytes, Arrays.copyOf(buffer.array, buffer.length));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public void writeTombstone(Topic topic, String network, Fields key, long windowEnd) {
        try {
            byte[] keyBytes = startRecord(network, key);
            endRecord();
            int length = timestampFormatter.formatTimestamp(windowEnd);
            sink.emitTombstone(topic, keyBytes, Arrays.copyOf(timestampFormatter.getBuffer(), length));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Writes a field whose values tend to repeat. */
    void writeCachedNumber(SerializableString field, double number) throws IOException {
        json.writeFieldName(field);
        json.writeRawValue(numberFormatter.formatNumber(number));
    }

    /** Writes a time as ISO-8601 in UTC. */
    public void writeTime(long millis) throws IOException {
        int length = timestampFormatter.formatTimestamp(millis);
        json.writeRawUTF8String(timestampFormatter.getBuffer(), 0, length);
    }

    /** Returns the JSON of {@code value}, for {@link #writeEncodedValue}. Call it between records. */
    byte[] encodeValue(Fields value) {
        try {
            buffer.reset();
            value.write(json);
            json.flush();
            return Arrays.copyOf(buffer.array, buffer.length);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void writeEncodedValue(byte[] value) throws IOException {
        // The empty value makes the generator write the separator before it.
        json.writeRawValue("");
        json.flush();
        buffer.write(value);
    }

    private byte[] startRecord(String network, Fields key) throws IOException {
        buffer.reset();
        json.writeStartObject();
        json.writeFieldName(NETWORK);
        json.writeString(network);
        key.write(json);
        json.flush();
        byte[] keyBytes = Arrays.copyOf(buffer.array, buffer.length + 1);
        keyBytes[buffer.length] = '}';
        return keyBytes;
    }

    private void endRecord() throws IOException {
        json.writeEndObject();
        json.flush();
    }
}
