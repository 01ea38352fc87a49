package io.tiewatch.graph.live;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class RememberedGraphTest {

    private static final int PERSON_COUNT = 12;
    private static final long RETENTION_MS = 20;

    @Property(tries = 100, seed = "31")
    void theNetworkStartsAtTheEarliestFirstActivityOfAnyone(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        RememberedGraph memory = new RememberedGraph();
        for (long time = 0; time < 300; time += random.nextInt(8)) {
            int a = random.nextInt(PERSON_COUNT);
            int b = (a + 1 + random.nextInt(PERSON_COUNT - 1)) % PERSON_COUNT;
            memory.recordEvent(a, b, time, time - 5, time - RETENTION_MS);
            memory.expireBefore(time - RETENTION_MS);

            assertThat(memory.findNetworkStart())
                    .isEqualTo(IntStream.range(0, memory.getPersonLimit())
                            .filter(person -> memory.getDegree(person) > 0)
                            .mapToLong(memory::findFirstActivity)
                            .min()
                            .orElseThrow());
        }
    }
}
