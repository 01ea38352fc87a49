package io.tiewatch.output;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.io.SerializedString;
import io.tiewatch.alert.Alert;
import io.tiewatch.alert.AlertReason;
import io.tiewatch.alert.Assessment;
import io.tiewatch.engine.AlertPosition;
import io.tiewatch.engine.AlertSink;
import io.tiewatch.event.RejectedEvent;
import io.tiewatch.graph.live.RememberedGraph;
import io.tiewatch.settings.ValueParsers;
import io.tiewatch.window.Membership;
import java.io.IOException;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Writes the records of {@code alerts}. There can be millions, so field names and enum values are pre-encoded. */
public final class AlertRecordWriter implements AlertSink {
    private static final SerializableString A = new SerializedString("a");
    private static final SerializableString B = new SerializedString("b");
    private static final SerializableString STATUS = new SerializedString("status");
    private static final SerializableString FIRING = new SerializedString("firing");
    private static final SerializableString RESOLVED = new SerializedString("resolved");
    private static final SerializableString CAUSE = new SerializedString("cause");
    private static final SerializableString TIME = new SerializedString("time");
    private static final SerializableString WARM_UP = new SerializedString("warmUp");
    private static final SerializableString SEVERITY = new SerializedString("severity");
    private static final SerializableString STRENGTH = new SerializedString("strength");
    private static final SerializableString SPAN = new SerializedString("span");
    private static final SerializableString SPAN_EXACT = new SerializedString("spanExact");
    private static final SerializableString COMMUNITY_A = new SerializedString("communityA");
    private static final SerializableString COMMUNITY_B = new SerializedString("communityB");
    private static final SerializableString SCORE = new SerializedString("score");
    private static final SerializableString REASONS = new SerializedString("reasons");
    private static final SerializableString LAST_CONTACT = new SerializedString("lastContact");
    private static final SerializableString JOINS_GROUPS = new SerializedString("joinsGroups");
    private static final SerializableString LOST_NEIGHBOUR = new SerializedString("lostNeighbour");
    private static final AlertReason[] ALL_REASONS = AlertReason.values();
    private static final List<SerializedString> REASON_CODES = encodeConstants(ALL_REASONS);
    private static final List<SerializedString> CAUSES = encodeConstants(Alert.Cause.values());
    private static final List<SerializedString> SEVERITIES = encodeConstants(Alert.Severity.values());

    private final RecordWriter out;
    private final Map<String, String> labels;
    private AlertPosition position = AlertPosition.NONE;

    /** @param sinks returns the sink for the record at a position */
    public AlertRecordWriter(Function<AlertPosition, RecordSink> sinks, Map<String, String> labels) {
        out = new RecordWriter((topic, key, value) -> sinks.apply(position).emit(topic, key, value));
        this.labels = labels;
    }

    @Override
    public void acceptAlert(AlertPosition alertPosition, Alert alert) {
        position = alertPosition;
        out.write(
                Topic.ALERTS, position.network(), json -> writeKey(json, alert), json -> writeValueFields(json, alert));
    }

    @Override
    public void acceptRejection(AlertPosition rejectionPosition, RejectedEvent rejection) {
        position = rejectionPosition;
        RejectionRecordWriter.write(out, rejection);
    }

    private static void writeKey(JsonGenerator json, Alert alert) throws IOException {
        json.writeFieldName(A);
        json.writeUTF8String(alert.nameA(), 0, alert.nameA().length);
        json.writeFieldName(B);
        json.writeUTF8String(alert.nameB(), 0, alert.nameB().length);
    }

    private void writeValueFields(JsonGenerator json, Alert alert) throws IOException {
        Alert.Firing firing = alert.firing();
        writeStringField(json, STATUS, firing == null ? RESOLVED : FIRING);
        writeStringField(json, CAUSE, CAUSES.get(alert.cause().ordinal()));
        json.writeFieldName(TIME);
        out.writeTime(alert.time());
        json.writeFieldName(WARM_UP);
        json.writeBoolean(alert.warmUp());
        if (firing != null) {
            writeStringField(json, SEVERITY, SEVERITIES.get(firing.severity().ordinal()));
            out.writeCachedNumber(STRENGTH, firing.strength());
            writeNullableNumber(
                    firing.span().isBridge(), json, SPAN, firing.span().hops());
            json.writeFieldName(SPAN_EXACT);
            json.writeBoolean(firing.span().exact());
            writeNullableNumber(firing.communityA() == Membership.UNKNOWN, json, COMMUNITY_A, firing.communityA());
            writeNullableNumber(firing.communityB() == Membership.UNKNOWN, json, COMMUNITY_B, firing.communityB());
            writeAssessment(json, firing);
        }
        if (!labels.isEmpty()) {
            json.writeStringField("labelA", labels.get(alert.a()));
            json.writeStringField("labelB", labels.get(alert.b()));
        }
    }

    private void writeAssessment(JsonGenerator json, Alert.Firing firing) throws IOException {
        Assessment assessment = firing.assessment();
        out.writeCachedNumber(SCORE, assessment.getScore());
        json.writeFieldName(REASONS);
        json.writeStartArray();
        for (AlertReason reason : ALL_REASONS) {
            if (assessment.hasReason(reason)) {
                json.writeString(REASON_CODES.get(reason.ordinal()));
            }
        }
        json.writeEndArray();
        json.writeFieldName(LAST_CONTACT);
        if (assessment.lastContact() == RememberedGraph.NO_CONTACT) {
            json.writeNull();
        } else {
            json.writeString(Instant.ofEpochMilli(assessment.lastContact()).toString());
        }
        json.writeFieldName(JOINS_GROUPS);
        json.writeBoolean(assessment.joinsGroups());
        byte[] lostNeighbour = firing.lostNeighbour();
        if (lostNeighbour != null) {
            json.writeFieldName(LOST_NEIGHBOUR);
            json.writeUTF8String(lostNeighbour, 0, lostNeighbour.length);
        }
    }

    private static void writeStringField(JsonGenerator json, SerializableString field, SerializableString value)
            throws IOException {
        json.writeFieldName(field);
        json.writeString(value);
    }

    private static void writeNullableNumber(boolean isNull, JsonGenerator json, SerializableString field, long number)
            throws IOException {
        json.writeFieldName(field);
        if (isNull) {
            json.writeNull();
        } else {
            json.writeNumber(number);
        }
    }

    private static List<SerializedString> encodeConstants(Enum<?>[] constants) {
        return Arrays.stream(constants)
                .map(constant -> new SerializedString(ValueParsers.formatValue(constant)))
                .toList();
    }
}
