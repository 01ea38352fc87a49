package io.tiewatch.window;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/** Retains the k items with the highest scores; on equal scores, the lower item. Reusable after draining. */
final class TopK {
    private final int[] items;
    private final double[] scores;
    private int count;

    TopK(int capacity) {
        items = new int[capacity + 1];
        scores = new double[capacity + 1];
    }

    void offer(int item, double score) {
        if (count == items.length - 1 && score < scores[count - 1]) {
            return;
        }
        int index = count;
        for (;
                index > 0 && (score > scores[index - 1] || (score == scores[index - 1] && item < items[index - 1]));
                index--) {
            items[index] = items[index - 1];
            scores[index] = scores[index - 1];
        }
        items[index] = item;
        scores[index] = score;
        count = Math.min(count + 1, items.length - 1);
    }

    /** Returns the retained items by descending score, converted by {@code mapper}, and clears them. */
    <T> List<T> drainItems(IntFunction<T> mapper) {
        List<T> topItems = new ArrayList<>(count);
        for (int index = 0; index < count; index++) {
            topItems.add(mapper.apply(items[index]));
        }
        count = 0;
        return List.copyOf(topItems);
    }
}
