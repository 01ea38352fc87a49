package io.tiewatch.feed.sort;

import io.tiewatch.concurrent.BatchExecutor;
import io.tiewatch.event.BlockWriter;
import io.tiewatch.event.Event;
import io.tiewatch.event.EventBlock;
import io.tiewatch.event.EventSink;
import io.tiewatch.event.Origin;
import io.tiewatch.event.Outcome;
import io.tiewatch.event.OutcomeCounters;
import io.tiewatch.event.Rejection;
import io.tiewatch.feed.FeedSettings;
import io.tiewatch.feed.RejectionLimit;
import io.tiewatch.feed.format.InputFile;
import io.tiewatch.feed.source.FeedFiles;
import io.tiewatch.settings.UsageException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * An external sort of the events in files, iterated as blocks in order of {@code firstTime}. Only blocks of different
 * sorted runs overlap, so {@link io.tiewatch.event.BlockMerger} holds at most one block for each run. A background
 * thread encodes and sorts while the caller's thread decodes.
 */
public final class SortedFeed implements Iterable<EventBlock>, AutoCloseable {
    private static final long MAX_RUN_BYTES = 64 << 20;

    private final SpillableBlockBuffer blockBuffer;
    private long eventCount;
    private long firstTime = Long.MAX_VALUE;
    private long lastTime = Long.MIN_VALUE;

    private SortedFeed(long heapBytes) {
        blockBuffer = new SpillableBlockBuffer(heapBytes / 8);
    }

    /**
     * Reads and sorts all events of {@code files}.
     *
     * @param counters counts skips and rejections, but not events
     * @param rejections called on the calling thread, in input order
     * @throws UsageException if no record yields an event
     */
    public static SortedFeed read(
            List<Path> files,
            FeedSettings settings,
            OutcomeCounters counters,
            Consumer<Rejection> rejections,
            PrintWriter progress) {
        return read(
                files,
                settings,
                counters,
                rejections,
                progress,
                Runtime.getRuntime().maxMemory());
    }

    /**
     * Reads and sorts all events of {@code files}, passing them through {@code interceptor}.
     *
     * @param interceptor receives each file and the sorting sink, and returns a sink that forwards to it
     */
    public static SortedFeed read(
            List<Path> files,
            FeedSettings settings,
            OutcomeCounters counters,
            BiFunction<Path, EventSink, EventSink> interceptor,
            PrintWriter progress) {
        return read(
                files,
                settings,
                counters,
                _ -> {},
                interceptor,
                progress,
                Runtime.getRuntime().maxMemory());
    }

    static SortedFeed read(
            List<Path> files,
            FeedSettings settings,
            OutcomeCounters counters,
            Consumer<Rejection> rejections,
            PrintWriter progress,
            long heapBytes) {
        return read(files, settings, counters, rejections, (_, sink) -> sink, progress, heapBytes);
    }

    private static SortedFeed read(
            List<Path> files,
            FeedSettings settings,
            OutcomeCounters counters,
            Consumer<Rejection> rejections,
            BiFunction<Path, EventSink, EventSink> interceptor,
            PrintWriter progress,
            long heapBytes) {
        SortedFeed feed = new SortedFeed(heapBytes);
        try (BatchExecutor executor = new BatchExecutor("tiewatch-sort")) {
            SortingSink sortingSink =
                    feed.new SortingSink(counters, rejections, executor, Math.min(heapBytes / 24, MAX_RUN_BYTES));
            FeedFiles reader = new FeedFiles(settings, progress);
            List<RejectionLimit> limits = new ArrayList<>();
            for (Path file : files) {
                limits.add(new RejectionLimit(settings, interceptor.apply(file, sortingSink)));
                reader.read(List.of(file), limits.getLast());
                sortingSink.finishFile();
            }
            executor.awaitTasks();
            if (feed.eventCount == 0) {
                throw sortingSink.createNoEventsError(files);
            }
            limits.forEach(RejectionLimit::requireWithinLimit);
            return feed;
        } catch (RuntimeException e) {
            feed.close();
            throw e;
        }
    }

    public long getEventCount() {
        return eventCount;
    }

    public long getFirstTime() {
        return firstTime;
    }

    public long getLastTime() {
        return lastTime;
    }

    @Override
    public Iterator<EventBlock> iterator() {
        return blockBuffer.iterator();
    }

    @Override
    public void close() {
        blockBuffer.close();
    }

    private final class SortingSink implements EventSink {
        private final OutcomeCounters counters;
        private final Consumer<Rejection> rejections;
        private final BatchExecutor executor;
        private final long runBytes;

        private @Nullable Rejection firstRejection;

        /** Confined to the executor's thread. */
        private @Nullable BlockWriter runWriter;

        SortingSink(OutcomeCounters counters, Consumer<Rejection> rejections, BatchExecutor executor, long runBytes) {
            this.counters = counters;
            this.rejections = rejections;
            this.executor = executor;
            this.runBytes = runBytes;
        }

        @Override
        public void acceptEvent(Event event, Origin origin) {
            eventCount++;
            firstTime = Math.min(firstTime, event.time());
            lastTime = Math.max(lastTime, event.time());
            executor.submitTask(1, () -> addToRun(event, origin));
        }

        @Override
        public void acceptSkipped(Outcome reason, Origin origin) {
            counters.add(reason, 1);
        }

        @Override
        public void acceptRejection(Rejection rejection) {
            firstRejection = firstRejection == null ? rejection : firstRejection;
            counters.add(rejection.reason(), 1);
            rejections.accept(rejection);
        }

        void finishFile() {
            executor.submitTask(1, () -> {
                if (runWriter != null) {
                    runWriter.drain(blockBuffer::add);
                    runWriter = null;
                }
            });
        }

        private void addToRun(Event event, Origin origin) {
            runWriter = runWriter != null ? runWriter : new BlockWriter(origin);
            runWriter.add(event, origin.position());
            if (runWriter.estimateByteCount() >= runBytes) {
                runWriter.drain(blockBuffer::add);
            }
        }

        UsageException createNoEventsError(List<Path> files) {
            String inputName = files.size() > 1
                    ? "the files"
                    : files.getFirst().toString().replaceAll("^-$", InputFile.STANDARD_INPUT_NAME);
            if (firstRejection != null) {
                return new UsageException("no usable record in " + inputName + " (rejected: "
                        + counters.formatCounts(Outcome.Kind.REJECTED) + "). " + firstRejection.origin() + ": "
                        + firstRejection.detail());
            }
            return new UsageException(
                    counters.getCount(Outcome.Kind.SKIPPED) > 0
                            ? "no record in " + inputName + " makes a tie (skipped: "
                                    + counters.formatCounts(Outcome.Kind.SKIPPED) + ")"
                            : "no records in " + inputName);
        }
    }
}
