package io.tiewatch.output;

import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.io.NumberOutput;
import com.fasterxml.jackson.core.io.SerializedString;
import it.unimi.dsi.fastutil.HashCommon;
import java.util.Arrays;

/** Formats finite doubles as JSON, which is slow, so recent results are cached. */
final class NumberFormatter {

    private static final int CACHE_BITS = 14;

    private double[] numbers = {};
    private SerializableString[] texts = {};

    SerializableString formatNumber(double number) {
        if (numbers.length == 0) {
            numbers = new double[1 << CACHE_BITS];
            texts = new SerializableString[numbers.length];
            Arrays.fill(numbers, Double.NaN);
        }
        int slot = (HashCommon.mix(Double.hashCode(number)) >>> (Integer.SIZE - CACHE_BITS));
        if (numbers[slot] != number) {
            numbers[slot] = number;
            texts[slot] = new SerializedString(NumberOutput.toString(number, true));
        }
        return texts[slot];
    }
}
