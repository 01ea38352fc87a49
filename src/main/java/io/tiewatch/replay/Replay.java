package io.tiewatch.replay;

import com.google.common.io.Closer;
import io.tiewatch.engine.Monitor;
import io.tiewatch.engine.MonitorOutput;
import io.tiewatch.engine.MonitorSettings;
import io.tiewatch.engine.WindowListener;
import io.tiewatch.engine.query.NetworkView;
import io.tiewatch.event.EventBlock;
import io.tiewatch.event.OutcomeCounters;
import io.tiewatch.event.Rejection;
import io.tiewatch.feed.sort.SortedFeed;
import io.tiewatch.output.RecordWriter;
import io.tiewatch.output.RejectionRecordWriter;
import io.tiewatch.replay.archive.ArchiveSettings;
import io.tiewatch.replay.archive.ArchiveWriter;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/** Runs the monitor over a sorted feed, and writes a file for each output topic and the history file. */
public final class Replay implements Closeable {
    /**
     * @param massMessageCount how often one sender had more recipients at one timestamp than the broadcast size
     * @param maxLabelledCount the most people with a label in any window
     */
    public record Result(
            List<NetworkView> networks,
            long windowCount,
            List<TopDegreeTracker.Hub> hubs,
            long massMessageCount,
            int maxLabelledCount,
            Optional<Rejection> firstRejection) {}

    private final Path directory;
    private final ArchiveSettings archiveSettings;
    private final OutcomeCounters outcomeCounters;
    private final Closer closer = Closer.create();
    private final RecordFiles files;
    private final RecordWriter rejectionWriter;
    private @Nullable Rejection firstRejection;
    private long windowCount;
    private int maxLabelledCount;

    public Replay(Path directory, RecordFormat format, ArchiveSettings archiveSettings, OutcomeCounters outcomeCounters)
            throws IOException {
        this.directory = directory;
        this.archiveSettings = archiveSettings;
        this.outcomeCounters = outcomeCounters;
        files = closer.register(new RecordFiles(directory, format));
        rejectionWriter = new RecordWriter(files);
    }

    /** Records a row that could not be parsed. */
    public void recordRejection(Rejection rejection) {
        firstRejection = firstRejection == null ? rejection : firstRejection;
        RejectionRecordWriter.write(rejectionWriter, rejection);
    }

    /**
     * The history of the result's networks stays readable until {@link #close}.
     *
     * @param progress receives the fraction of the events that is applied
     */
    public Result replayFeed(SortedFeed feed, List<WindowListener> listeners, DoubleConsumer progress)
            throws IOException {
        MonitorSettings settings = archiveSettings.monitor();
        TopDegreeTracker degreeTracker = new TopDegreeTracker();
        List<WindowListener> allListeners = new ArrayList<>(listeners);
        allListeners.add(degreeTracker);
        allListeners.add((window, network) -> windowCount++);
        allListeners.add((window, _) ->
                maxLabelledCount = Math.max(maxLabelledCount, window.labels().labelledCount()));
        MassMessageCounter massMessageCounter = new MassMessageCounter(settings.broadcastSize());
        ArchiveWriter archive = closer.register(new ArchiveWriter(directory, archiveSettings, feed.getLastTime()));
        try (BackgroundOutput output =
                        new BackgroundOutput(files, settings.windows().labels());
                Monitor monitor = new Monitor(
                        settings,
                        new MonitorOutput(
                                output,
                                output::acceptWindow,
                                outcomeCounters,
                                allListeners,
                                archive::addCheckpoint,
                                archive.getStore()))) {
            long addedEventCount = 0;
            for (EventBlock block : feed) {
                monitor.add(block);
                archive.addBlock(block);
                massMessageCounter.scanBlock(block);
                progress.accept((double) addedEventCount / feed.getEventCount());
                addedEventCount += block.size();
            }
            monitor.finish();
            archive.writeArchive();
            output.awaitWritten();
            return new Result(
                    monitor.listNetworks(),
                    windowCount,
                    degreeTracker.getTopHubs(),
                    massMessageCounter.getCount(),
                    maxLabelledCount,
                    Optional.ofNullable(firstRejection));
        }
    }

    @Override
    public void close() throws IOException {
        closer.close();
    }
}
