package io.tiewatch.community.tracking;

import io.tiewatch.community.PartitionSums;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;

/** For each label of a partition, the events and ties between its members, and the ties that leave it. */
public record CommunityCounts(
        IntToLongFunction insideEventCounts, IntUnaryOperator insideTieCounts, IntUnaryOperator outsideTieCounts) {

    /** With all counts 0, every community of the minimum size is significant. */
    public static final CommunityCounts NONE = new CommunityCounts(_ -> 0, _ -> 0, _ -> 0);

    public static CommunityCounts of(PartitionSums sums) {
        return new CommunityCounts(sums::getInsideEventCount, sums::getInsideTieCount, sums::getOutsideTieCount);
    }
}
