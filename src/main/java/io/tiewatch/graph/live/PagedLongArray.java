package io.tiewatch.graph.live;

import it.unimi.dsi.fastutil.longs.LongArrays;
import it.unimi.dsi.fastutil.objects.ObjectArrays;

/** An array of longs in pages. Growing copies no large array, and reserves at most one page too many. */
final class PagedLongArray {

    private static final int PAGE_BITS = 15;
    private static final int PAGE_SIZE = 1 << PAGE_BITS;

    private long[][] pages = {new long[8]};
    private long capacity = 8;

    /** New elements are 0. */
    void ensureCapacity(long length) {
        if (length > capacity && capacity < PAGE_SIZE) {
            capacity = Math.min(PAGE_SIZE, Math.max(length, 2 * capacity));
            pages[0] = LongArrays.ensureCapacity(pages[0], (int) capacity);
        }
        for (; length > capacity; capacity += PAGE_SIZE) {
            int page = (int) (capacity >>> PAGE_BITS);
            pages = ObjectArrays.grow(pages, page + 1);
            pages[page] = new long[PAGE_SIZE];
        }
    }

    long get(long index) {
        return pages[(int) (index >>> PAGE_BITS)][(int) index & (PAGE_SIZE - 1)];
    }

    void set(long index, long value) {
        pages[(int) (index >>> PAGE_BITS)][(int) index & (PAGE_SIZE - 1)] = value;
    }

    /** Returns the new value. */
    long add(long index, long delta) {
        return pages[(int) (index >>> PAGE_BITS)][(int) index & (PAGE_SIZE - 1)] += delta;
    }
}
