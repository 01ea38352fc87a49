package io.tiewatch.graph.live;

import it.unimi.dsi.fastutil.ints.IntArrayList;

/**
 * The attributes of each tie, stored contiguously so that they fit one cache line. Ids are reused.
 *
 * <p>A strength is an integer in thousandths, so that expiry is exact. Its 87 bits hold the maximum event count times
 * the maximum weight without overflow.
 */
final class TieTable {
    private static final long STRIDE = 4;
    private static final int ENDPOINTS = 0;
    private static final int STRENGTH = 1;
    private static final int EVENTS_AND_CARRY = 2;
    private static final int ENTRY_FLAGS_COMMON = 3;

    private static final int EVENT_BITS = 40;
    private static final int COMMON_BITS = 28;
    private static final long COMMON_MASK = (1L << COMMON_BITS) - 1;

    private final PagedLongArray values = new PagedLongArray();
    private final IntArrayList freeIds = new IntArrayList();
    private int idLimit;

    /** The exclusive upper bound of the tie ids. */
    int getIdLimit() {
        return idLimit;
    }

    int createTie(int a, int b) {
        int tie = freeIds.isEmpty() ? idLimit++ : freeIds.popInt();
        values.ensureCapacity(idLimit * STRIDE);
        values.set(tie * STRIDE + ENDPOINTS, (long) a << 32 | b);
        return tie;
    }

    void releaseTie(int tie) {
        for (int field = 0; field < STRIDE; field++) {
            values.set(tie * STRIDE + field, 0);
        }
        freeIds.add(tie);
    }

    int getNodeA(int tie) {
        return (int) (values.get(tie * STRIDE + ENDPOINTS) >>> 32);
    }

    int getNodeB(int tie) {
        return (int) values.get(tie * STRIDE + ENDPOINTS);
    }

    /** Adds {@code eventCount} and {@code weight}, which are negative for expired events. */
    void addEvents(int tie, long eventCount, long weight) {
        long offset = tie * STRIDE;
        long sum = values.get(offset + STRENGTH) + weight;
        long carry = sum >= 0 ? 0 : Long.signum(weight);
        values.set(offset + STRENGTH, sum & Long.MAX_VALUE);
        values.add(offset + EVENTS_AND_CARRY, eventCount + (carry << EVENT_BITS));
    }

    double getStrength(int tie) {
        long offset = tie * STRIDE;
        return ((double) (values.get(offset + EVENTS_AND_CARRY) >>> EVENT_BITS) * 0x1p63
                        + (double) values.get(offset + STRENGTH))
                / 1000;
    }

    long getEventCount(int tie) {
        return values.get(tie * STRIDE + EVENTS_AND_CARRY) & ((1L << EVENT_BITS) - 1);
    }

    int getCommonCount(int tie) {
        return (int) (values.get(tie * STRIDE + ENTRY_FLAGS_COMMON) & COMMON_MASK);
    }

    /** Returns the updated count. */
    int addCommonCount(int tie, int delta) {
        return (int) (values.add(tie * STRIDE + ENTRY_FLAGS_COMMON, delta) & COMMON_MASK);
    }

    /** @param flag from 0 to 3 */
    boolean hasFlag(int tie, int flag) {
        return (values.get(tie * STRIDE + ENTRY_FLAGS_COMMON) & 1L << (COMMON_BITS + flag)) != 0;
    }

    void setFlag(int tie, int flag, boolean enabled) {
        long offset = tie * STRIDE + ENTRY_FLAGS_COMMON;
        long bit = 1L << (COMMON_BITS + flag);
        values.set(offset, enabled ? values.get(offset) | bit : values.get(offset) & ~bit);
    }

    /** The index of the tie's last {@link ExpiryLog} entry. */
    int getLogEntry(int tie) {
        return (int) (values.get(tie * STRIDE + ENTRY_FLAGS_COMMON) >>> 32);
    }

    void setLogEntry(int tie, int entry) {
        long offset = tie * STRIDE + ENTRY_FLAGS_COMMON;
        values.set(offset, (long) entry << 32 | (values.get(offset) & 0xFFFF_FFFFL));
    }
}
