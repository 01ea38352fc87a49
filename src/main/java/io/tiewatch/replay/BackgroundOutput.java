package io.tiewatch.replay;

import io.tiewatch.alert.Alert;
import io.tiewatch.concurrent.BatchExecutor;
import io.tiewatch.engine.AlertPosition;
import io.tiewatch.engine.AlertSink;
import io.tiewatch.event.RejectedEvent;
import io.tiewatch.output.AlertRecordWriter;
import io.tiewatch.output.RecordSink;
import io.tiewatch.output.WindowRecordWriter;
import io.tiewatch.window.WindowUpdate;
import java.util.Map;

/** Encodes and writes a monitor's results on threads of their own: one for the alerts, and one for the windows. */
final class BackgroundOutput implements AlertSink, AutoCloseable {

    private final BatchExecutor alertExecutor = new BatchExecutor("tiewatch-output-alerts");
    private final BatchExecutor windowExecutor = new BatchExecutor("tiewatch-output-windows");
    private final AlertRecordWriter alerts;
    private final WindowRecordWriter windows;

    BackgroundOutput(RecordSink sink, Map<String, String> labels) {
        alerts = new AlertRecordWriter(_ -> sink, labels);
        windows = new WindowRecordWriter(sink);
    }

    @Override
    public void acceptAlert(AlertPosition position, Alert alert) {
        alertExecutor.submitTask(1, () -> alerts.acceptAlert(position, alert));
    }

    @Override
    public void acceptRejection(AlertPosition position, RejectedEvent rejection) {
        alertExecutor.submitTask(1, () -> alerts.acceptRejection(position, rejection));
    }

    void acceptWindow(WindowUpdate update) {
        windowExecutor.submitTask(1 + update.window().graph().ties(), () -> windows.accept(update));
    }

    /** Call after the monitor has finished. */
    void awaitWritten() {
        alertExecutor.awaitTasks();
        windowExecutor.awaitTasks();
    }

    @Override
    public void close() {
        alertExecutor.close();
        windowExecutor.close();
    }
}
