package io.tiewatch.measures;

/** Conditions as 0 or 1, for loops in which a branch would be unpredictable and would wait for a cache miss. */
public final class BranchlessMath {

    private BranchlessMath() {}

    /** Returns 1 if the non-negative {@code value} is 0, else 0. */
    public static int isZero(double value) {
        return (int) ((Double.doubleToRawLongBits(value) - 1) >>> 63);
    }

    /** Returns 1 if {@code first} equals {@code second}, else 0. */
    public static int isEqual(int first, int second) {
        return (int) ((Integer.toUnsignedLong(first ^ second) - 1) >>> 63);
    }
}
