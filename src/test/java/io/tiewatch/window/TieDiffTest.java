package io.tiewatch.window;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tiewatch.community.tracking.NodeMatch;
import io.tiewatch.graph.PatchedSnapshot;
import io.tiewatch.graph.Snapshot;
import io.tiewatch.graph.live.GraphListener;
import io.tiewatch.graph.live.LiveGraph;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class TieDiffTest {

    private static final int WINDOW_STEP_COUNT = 3;

    /** Some steps capture no snapshot, so that ties and names end and return between two. */
    @Property(tries = 200, seed = "23")
    void aPatchGivesTheSameDifferenceAsComparingAllTies(
            @ForAll long seed, @ForAll @IntRange(min = 2, max = 30) int personCount, @ForAll boolean mutual) {
        SplittableRandom random = new SplittableRandom(seed);
        LiveGraph graph = new LiveGraph(mutual, new GraphListener() {});
        Snapshot previous = Snapshot.EMPTY;
        boolean wasStepSkipped = false;
        for (int step = 0; step < 20; step++) {
            for (int remaining = random.nextInt(30); remaining > 0; remaining--) {
                int source = random.nextInt(personCount);
                int target = (source + 1 + random.nextInt(personCount - 1)) % personCount;
                graph.addEvents(
                        graph.internSharedNode(("p" + source).getBytes(UTF_8)),
                        graph.internSharedNode(("p" + target).getBytes(UTF_8)),
                        step,
                        1,
                        1000L * random.nextInt(3));
            }
            graph.expireBefore(step + 1L - WINDOW_STEP_COUNT);
            graph.releaseExpired();
            if (random.nextInt(3) > 0) {
                PatchedSnapshot patch = graph.captureSnapshot().get();
                NodeMatch match = NodeMatch.of(previous.names(), patch.graph().names());
                TieDiff expected = TieDiff.ofMerge(previous, patch.graph(), match);
                TieDiff actual = TieDiff.ofPatch(previous, patch, match);

                assertThat(wasStepSkipped || patch.isPatchOf(previous, match.retainedCount()))
                        .isTrue();
                assertThat(actual.getEndedTies().toIntArray())
                        .isEqualTo(expected.getEndedTies().toIntArray());
                assertThat(actual.findChangedTies()).isEqualTo(expected.findChangedTies());
                assertThat(actual.countChangedTiesByNode()).isEqualTo(expected.countChangedTiesByNode());
                previous = patch.graph();
                wasStepSkipped = false;
            } else {
                wasStepSkipped = true;
            }
        }
    }
}
