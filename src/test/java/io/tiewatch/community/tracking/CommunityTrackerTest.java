package io.tiewatch.community.tracking;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import io.tiewatch.settings.ValueParsers;
import java.util.Arrays;
import java.util.List;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

/** A window is a space-separated list of communities, with one letter for each node. */
class CommunityTrackerTest {
    private static final CommunityTracker.Rules RULES = new CommunityTracker.Rules(3, 0.2, 2);

    private CommunityTracker tracker = CommunityTracker.INITIAL;

    @Test
    void assignsStableIdsByDescendingSize() {
        assertThat(advanceWindow("abc defg")).containsExactly("born 1 of 4", "born 2 of 3");
        assertThat(advanceWindow("defg abc")).isEmpty();
        assertThat(getCommunityId('a')).isEqualTo(2);
        assertThat(tracker.assignment().communities())
                .extracting(TrackedCommunity::age)
                .containsOnly(2);
    }

    @Test
    void theLargerPartOfASplitKeepsTheId() {
        advanceWindow("abcdefg");
        assertThat(advanceWindow("abc defg")).containsExactly("split 1 of 4 [2]");
        assertThat(getCommunityId('d')).isEqualTo(1);
    }

    @Test
    void absorptionOfSmallCommunityIsAMerge() {
        advanceWindow("abcdefghijklmnopqrstuvw xyz");
        assertThat(advanceWindow("abcdefghijklmnopqrstuvwxyz")).containsExactly("merged 1 of 26 [2]");
    }

    @Test
    void detectsMergeDespiteRemainingMembers() {
        advanceWindow("abcdefghijkl mnopqrst");
        assertThat(advanceWindow("abcdefghijklmnopqr st")).containsExactly("merged 1 of 18 [2]");
        assertThat(getCommunityId('s')).isEqualTo(3);
    }

    @Test
    void removedOrDispersedCommunityDies() {
        advanceWindow("abcdef ghijkl mnopqr stu xyz");
        assertThat(advanceWindow("abcdefs ghijklt mnopqru")).containsExactly("died 4 of 3", "died 5 of 3");
    }

    @Test
    void singleSharedMemberDoesNotTransferId() {
        advanceWindow("abcde");
        assertThat(advanceWindow("avwxyz")).containsExactly("born 2 of 6", "died 1 of 5");
    }

    @Test
    void reusesIdWithinMemory() {
        advanceWindow("abcde xyz");
        advanceWindow("abcde");
        advanceWindow("abcde");
        assertThat(advanceWindow("abcde wxyz")).containsExactly("born 2 of 4");
    }

    @Test
    void assignsNewIdAfterMemoryExpires() {
        advanceWindow("abcde xyz");
        advanceWindow("abcde");
        advanceWindow("abcde");
        advanceWindow("abcde");
        assertThat(advanceWindow("abcde xyz")).containsExactly("born 3 of 3");
    }

    @Test
    void reusesIdAfterGradualShrinking() {
        advanceWindow("abcdefgh");
        advanceWindow("ab");
        assertThat(advanceWindow("")).containsExactly("died 1 of 8");
        assertThat(advanceWindow("abcdefgh")).containsExactly("born 1 of 8");
    }

    @Test
    void revertedMergeRestoresBothIds() {
        advanceWindow("abcde xyz");
        advanceWindow("abcdexyz");
        assertThat(advanceWindow("abcde xyz")).containsExactly("split 1 of 5 [2]");
    }

    @Test
    void reusesIdForOneCommunityOnly() {
        advanceWindow("abcdefg");
        advanceWindow("");
        assertThat(advanceWindow("abc defg")).containsExactly("born 1 of 4", "born 2 of 3");
    }

    @Test
    void reportsCumulativeSizeChangeAtThreshold() {
        advanceWindow("abcdefghijklmno");
        assertThat(advanceWindow("abcdefghijklmnop")).isEmpty();
        assertThat(advanceWindow("abcdefghijklmnopq")).isEmpty();
        assertThat(advanceWindow("abcdefghijklmnopqr")).containsExactly("grew 1 of 18");
        assertThat(advanceWindow("abcdefghijklmno")).isEmpty();
        assertThat(advanceWindow("abcdefghijklmn")).containsExactly("shrank 1 of 14");
    }

    @Test
    void emitsNoLifecycleEventsBelowMinSize() {
        assertThat(advanceWindow("ab cd")).isEmpty();
        assertThat(advanceWindow("abe")).containsExactly("born 1 of 3");
    }

    private List<String> advanceWindow(String text) {
        TreeMap<String, Integer> labelsByName = new TreeMap<>();
        List<String> groups = Splitter.on(' ').omitEmptyStrings().splitToList(text);
        groups.forEach(group ->
                group.chars().forEach(person -> labelsByName.put(Character.toString(person), groups.indexOf(group))));
        byte[][] names =
                labelsByName.keySet().stream().map(name -> name.getBytes(UTF_8)).toArray(byte[][]::new);
        int[] labels =
                labelsByName.values().stream().mapToInt(Integer::intValue).toArray();
        tracker = tracker.advanceWindow(
                names, NodeMatch.of(tracker.assignment().names(), names), labels, CommunityCounts.NONE, 0.1, RULES);
        return tracker.lifecycleEvents().stream()
                .map(event -> ValueParsers.formatValue(event.type()) + " " + event.community() + " of " + event.size()
                        + (event.related().isEmpty() ? "" : " " + event.related()))
                .toList();
    }

    private long getCommunityId(char person) {
        CommunityAssignment assignment = tracker.assignment();
        int node = Arrays.binarySearch(assignment.names(), new byte[] {(byte) person}, Arrays::compare);
        return assignment.getIds()[assignment.communityOf()[node]];
    }
}
