package io.tiewatch.graph.live;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class PagedLongArrayTest {

    @Property(tries = 10, seed = "29")
    void keepsItsValuesWhileItGrowsAcrossPages(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        long[] expected = new long[200_000];
        PagedLongArray array = new PagedLongArray();
        for (int length = 1; length < expected.length; length += 1 + random.nextInt(2 * length)) {
            array.ensureCapacity(length);
            expected[length - 1] = random.nextLong();
            array.set(length - 1, expected[length - 1]);
            int index = random.nextInt(length);
            expected[index] += 7;
            assertThat(array.add(index, 7)).isEqualTo(expected[index]);
        }
        array.ensureCapacity(expected.length);

        assertThat(IntStream.range(0, expected.length).mapToLong(array::get).toArray())
                .isEqualTo(expected);
    }
}
