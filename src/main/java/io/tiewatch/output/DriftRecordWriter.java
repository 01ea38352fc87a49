package io.tiewatch.output;

import com.fasterxml.jackson.core.JsonGenerator;
import io.tiewatch.community.tracking.LifecycleEvent;
import io.tiewatch.community.tracking.NodeMatch;
import io.tiewatch.settings.ValueParsers;
import io.tiewatch.window.Membership;
import io.tiewatch.window.WindowResult;
import io.tiewatch.window.WindowUpdate;
import java.io.IOException;

/** The {@code changes} and {@code memberships} records of one window. */
final class DriftRecordWriter {

    private final RecordWriter records;
    private final WindowResult window;
    private final byte[][] names;

    DriftRecordWriter(RecordWriter records, WindowResult window) {
        this.records = records;
        this.window = window;
        names = window.graph().names();
    }

    void writeChanges() {
        for (LifecycleEvent change : window.lifecycleEvents()) {
            records.write(Topic.CHANGES, window.network(), createKeyFields(change.community()), json -> {
                writeWindowEnd(json);
                json.writeStringField("type", ValueParsers.formatValue(change.type()));
                json.writeNumberField("size", change.size());
                json.writeArrayFieldStart("related");
                for (long related : change.related()) {
                    json.writeNumber(related);
                }
                json.writeEndArray();
            });
        }
    }

    void writeMemberships(WindowUpdate update) {
        Membership previous = update.previousMembership();
        Membership current = update.membership();
        NodeMatch match = update.match();
        for (int previousNode = 0; previousNode < match.previousToCurrent().length; previousNode++) {
            if (match.previousToCurrent()[previousNode] < 0) {
                records.writeTombstone(
                        Topic.MEMBERSHIPS,
                        window.network(),
                        createKeyFields(previous.getNames()[previousNode]),
                        window.statistics().windowEnd());
            }
        }
        for (int node = 0; node < names.length; node++) {
            int previousNode = match.currentToPrevious()[node];
            long community = current.getCommunityId(node);
            long previousCommunity = previousNode < 0 ? Membership.UNKNOWN : previous.getCommunityId(previousNode);
            if (previousCommunity != community || update.baseline()) {
                records.write(Topic.MEMBERSHIPS, window.network(), createKeyFields(names[node]), json -> {
                    writeWindowEnd(json);
                    json.writeNumberField("community", community);
                    if (previousCommunity == Membership.UNKNOWN) {
                        json.writeNullField("previous");
                    } else {
                        json.writeNumberField("previous", previousCommunity);
                    }
                });
            }
        }
    }

    private void writeWindowEnd(JsonGenerator json) throws IOException {
        json.writeFieldName("windowEnd");
        records.writeTime(window.statistics().windowEnd());
    }

    private static RecordWriter.Fields createKeyFields(long community) {
        return json -> json.writeNumberField("community", community);
    }

    private static RecordWriter.Fields createKeyFields(byte[] node) {
        return json -> {
            json.writeFieldName("node");
            json.writeUTF8String(node, 0, node.length);
        };
    }
}
