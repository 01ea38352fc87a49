package io.tiewatch.graph.live;

import static org.assertj.core.api.Assertions.assertThat;

import io.tiewatch.engine.MonitorHarness;
import io.tiewatch.event.BlockCursor;
import io.tiewatch.event.Event;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LiveGraphTest {
    @Test
    void reusesIdsOfExpiredNodes() {
        LiveGraph graph = new LiveGraph(false, new GraphListener() {});
        for (int step = 0; step < 200; step++) {
            long time = step;
            BlockCursor event = MonitorHarness.encodeBlocks(IntStream.range(0, 50)
                            .mapToObj(i -> new Event(time + "/" + i, time + "/" + (i + 1), time, Event.UNIT_WEIGHT))
                            .toList())
                    .get(0)
                    .createCursor();
            while (event.next()) {
                graph.addEvents(
                        graph.internNode(event.getBytes(), event.getSourceStart(), event.getSourceLength()),
                        graph.internNode(event.getBytes(), event.getTargetStart(), event.getTargetLength()),
                        time,
                        1,
                        event.getWeight());
            }
            graph.expireBefore(time - 1);
            graph.releaseExpired();
        }

        assertThat(graph.getNodeCount()).isEqualTo(2 * 51);
        assertThat(graph.getAdjacency().nodeLimit()).isEqualTo(3 * 51);
        assertThat(graph.captureSnapshot().get().graph().ties()).isEqualTo(2 * 50);
    }
}
