package io.tiewatch.community.detection;

import io.tiewatch.community.Modularity;
import java.math.BigDecimal;
import java.math.MathContext;

/**
 * Estimates the resolution from a partition.
 *
 * <p>In a planted partition model, any resolution between ω_out and ω_in separates the groups, where each ω is the
 * observed over the expected weight between or inside communities. Newman (2016) takes their logarithmic mean. That is
 * close to ω_in, and so cuts up groups whose ties are local, which raises ω_in in turn. The geometric mean does not.
 */
final class ResolutionEstimator {
    private static final MathContext PRECISION = new MathContext(2);

    private ResolutionEstimator() {}

    /** Returns at least 1, with two significant digits. */
    static double estimateResolution(Modularity modularity, int tieCount) {
        double expected = modularity.computeExpectedFraction();
        if (expected == 0 || expected >= 1) {
            return 1;
        }
        double omegaIn = modularity.computeInsideFraction() / expected;
        // One tie is added, so that a graph of disconnected groups has a finite ratio.
        double omegaOut = (1 - modularity.computeInsideFraction() + 1.0 / tieCount) / (1 - expected);
        // With one community, rounding decides the denominator of omegaOut.
        return omegaIn <= omegaOut
                ? 1
                : Math.max(1, new BigDecimal(Math.sqrt(omegaIn * omegaOut), PRECISION).doubleValue());
    }
}
