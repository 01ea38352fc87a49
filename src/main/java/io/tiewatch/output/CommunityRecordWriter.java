package io.tiewatch.output;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.io.SerializedString;
import io.tiewatch.window.Community;
import io.tiewatch.window.WindowResult;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMaps;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.io.IOException;
import java.util.Arrays;
import java.util.Map;

/**
 * Writes the {@code communities} records of one network's consecutive windows. Field names are pre-encoded, and a member
 * list is encoded again only when it changed.
 */
final class CommunityRecordWriter {

    private static final SerializableString COMMUNITY = new SerializedString("community");
    private static final SerializableString WINDOW_END = new SerializedString("windowEnd");
    private static final SerializableString SIZE = new SerializedString("size");
    private static final SerializableString PART = new SerializedString("part");
    private static final SerializableString PARTS = new SerializedString("parts");
    private static final SerializableString AGE = new SerializedString("age");
    private static final SerializableString JOINED = new SerializedString("joined");
    private static final SerializableString LEFT = new SerializedString("left");
    private static final SerializableString TIES_INSIDE = new SerializedString("tiesInside");
    private static final SerializableString TIES_OUTSIDE = new SerializedString("tiesOutside");
    private static final SerializableString STRENGTH_INSIDE = new SerializedString("strengthInside");
    private static final SerializableString STRENGTH_OUTSIDE = new SerializedString("strengthOutside");
    private static final SerializableString CONDUCTANCE = new SerializedString("conductance");
    private static final SerializableString CLUSTERING = new SerializedString("clustering");
    private static final SerializableString CENTRAL = new SerializedString("central");
    private static final SerializableString NEIGHBOURS = new SerializedString("neighbours");
    private static final SerializableString TIES = new SerializedString("ties");
    private static final SerializableString STRENGTH = new SerializedString("strength");
    private static final SerializableString LOCAL_BRIDGES = new SerializedString("localBridges");
    private static final SerializableString LABEL = new SerializedString("label");
    private static final SerializableString LABELS = new SerializedString("labels");
    private static final SerializableString MEMBERS = new SerializedString("members");

    /** The size of the names in one part. JSON escaping expands it at most sixfold, below Kafka's 1 MB limit. */
    private static final int PART_BYTES = 64 * 1024;

    /** By community id, the encoded members of each part in the last window. */
    private Long2ObjectMap<byte[][]> lastMembers = Long2ObjectMaps.emptyMap();

    void writeCommunities(RecordWriter records, WindowResult window) {
        Long2ObjectMap<byte[][]> members =
                new Long2ObjectOpenHashMap<>(window.communities().size());
        for (int index = 0; index < window.communities().size(); index++) {
            Community community = window.communities().get(index);
            byte[][] unchanged = community.joined() + community.left() == 0 ? lastMembers.get(community.id()) : null;
            byte[][] parts = unchanged != null ? unchanged : encodeMembers(records, window, index);
            members.put(community.id(), parts);
            for (int partIndex = 0; partIndex < parts.length; partIndex++) {
                int part = partIndex;
                records.write(
                        Topic.COMMUNITIES,
                        window.network(),
                        json -> writeNumber(json, COMMUNITY, community.id()),
                        json -> {
                            json.writeFieldName(WINDOW_END);
                            records.writeTime(window.statistics().windowEnd());
                            writeNumber(json, SIZE, community.size());
                            writeNumber(json, PART, part + 1);
                            writeNumber(json, PARTS, parts.length);
                            writeMeasures(json, community);
                            writeCentralNodesNeighboursAndLabels(records, json, community);
                            json.writeFieldName(MEMBERS);
                            records.writeEncodedValue(parts[part]);
                        });
            }
        }
        lastMembers = members;
    }

    /** Returns a JSON array for each part. */
    private static byte[][] encodeMembers(RecordWriter records, WindowResult window, int communityIndex) {
        IntArrayList partOffsets = computePartOffsets(window, communityIndex);
        byte[][] parts = new byte[partOffsets.size() - 1][];
        Arrays.setAll(
                parts,
                part -> records.encodeValue(json -> {
                    json.writeStartArray();
                    for (int index = partOffsets.getInt(part); index < partOffsets.getInt(part + 1); index++) {
                        byte[] name = window.graph().names()[window.members()[index]];
                        json.writeUTF8String(name, 0, name.length);
                    }
                    json.writeEndArray();
                }));
        return parts;
    }

    /** Returns the index in the window's members at which each part starts, followed by the end of the last. */
    private static IntArrayList computePartOffsets(WindowResult window, int communityIndex) {
        int from = window.memberOffsets()[communityIndex];
        int to = window.memberOffsets()[communityIndex + 1];
        IntArrayList partOffsets = IntArrayList.of(from);
        for (int index = from, byteCount = 0; index < to; index++) {
            if (byteCount >= PART_BYTES) {
                partOffsets.add(index);
                byteCount = 0;
            }
            byteCount += window.graph().names()[window.members()[index]].length + "\"\",".length();
        }
        partOffsets.add(to);
        return partOffsets;
    }

    private static void writeMeasures(JsonGenerator json, Community community) throws IOException {
        writeNumber(json, AGE, community.age());
        writeNumber(json, JOINED, community.joined());
        writeNumber(json, LEFT, community.left());
        writeNumber(json, TIES_INSIDE, community.tiesInside());
        writeNumber(json, TIES_OUTSIDE, community.tiesOutside());
        writeDouble(json, STRENGTH_INSIDE, community.strengthInside());
        writeDouble(json, STRENGTH_OUTSIDE, community.strengthOutside());
        writeDouble(json, CONDUCTANCE, community.conductance());
        writeDouble(json, CLUSTERING, community.clustering());
    }

    private static void writeCentralNodesNeighboursAndLabels(
            RecordWriter records, JsonGenerator json, Community community) throws IOException {
        json.writeFieldName(CENTRAL);
        json.writeStartArray();
        for (String name : community.central()) {
            json.writeString(name);
        }
        json.writeEndArray();
        json.writeFieldName(NEIGHBOURS);
        json.writeStartArray();
        for (Community.Neighbour neighbour : community.neighbours()) {
            json.writeStartObject();
            writeNumber(json, COMMUNITY, neighbour.community());
            writeNumber(json, TIES, neighbour.ties());
            records.writeCachedNumber(STRENGTH, neighbour.strength());
            writeNumber(json, LOCAL_BRIDGES, neighbour.localBridges());
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeFieldName(LABEL);
        json.writeString(community.label());
        json.writeFieldName(LABELS);
        json.writeStartObject();
        for (Map.Entry<String, Integer> label : community.labels().entrySet()) {
            json.writeNumberField(label.getKey(), label.getValue());
        }
        json.writeEndObject();
    }

    private static void writeNumber(JsonGenerator json, SerializableString field, long number) throws IOException {
        json.writeFieldName(field);
        json.writeNumber(number);
    }

    private static void writeDouble(JsonGenerator json, SerializableString field, double number) throws IOException {
        json.writeFieldName(field);
        json.writeNumber(number);
    }
}
