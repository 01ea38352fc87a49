package io.tiewatch.graph;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.objects.ObjectArrays;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Maps UTF-8 byte ranges to integer ids, without allocation for a known name. Ids are reused.
 *
 * <p>Uses open addressing. A slot holds 32 bits of the hash and the id, so a probe reads a name only on a hash match.
 */
public final class NameDictionary {
    private static final Hasher64 HASHER =
            Hashing.komihash5_0(ThreadLocalRandom.current().nextLong());

    private long[] slots = new long[16];
    private byte[][] names = new byte[8][];
    private final IntArrayList freeIds = new IntArrayList();
    private int idLimit;

    public int size() {
        return idLimit - freeIds.size();
    }

    /** The exclusive upper bound of all ids assigned so far. */
    public int getIdLimit() {
        return idLimit;
    }

    public byte[] getName(int id) {
        return names[id];
    }

    public boolean isInUse(int id) {
        return names[id] != null;
    }

    /** Returns the name's id, or -1. */
    public int findId(byte[] bytes, int start, int length) {
        return (int) slots[findSlot(computeHash(bytes, start, length), bytes, start, length)] - 1;
    }

    /** Returns the name's id, assigning one if the name is new. */
    public int intern(byte[] bytes, int start, int length) {
        return intern(bytes, start, length, false);
    }

    /** As {@link #intern(byte[], int, int)}, and a new {@code name} is not copied, so it must never be modified. */
    public int internShared(byte[] name) {
        return intern(name, 0, name.length, true);
    }

    private int intern(byte[] bytes, int start, int length, boolean isShared) {
        int hash = computeHash(bytes, start, length);
        int slot = findSlot(hash, bytes, start, length);
        if (slots[slot] != 0) {
            return (int) slots[slot] - 1;
        }
        int id = freeIds.isEmpty() ? idLimit++ : freeIds.popInt();
        names = ObjectArrays.grow(names, idLimit);
        names[id] = isShared ? bytes : Arrays.copyOfRange(bytes, start, start + length);
        slots[slot] = (long) hash << 32 | id + 1;
        if (size() > slots.length / 8 * 5) {
            grow();
        }
        return id;
    }

    public long readHomeSlot(int hash) {
        return slots[hash & (slots.length - 1)];
    }

    /** Returns the first id stored with {@code hash}, without comparing names; 0 if there is none. */
    public int predictId(int hash) {
        int mask = slots.length - 1;
        for (int slot = hash & mask; slots[slot] != 0; slot = (slot + 1) & mask) {
            if ((int) (slots[slot] >>> 32) == hash) {
                return (int) slots[slot] - 1;
            }
        }
        return 0;
    }

    public void remove(int id) {
        byte[] name = names[id];
        int mask = slots.length - 1;
        int gap = findSlot(computeHash(name, 0, name.length), name, 0, name.length);
        for (int slot = (gap + 1) & mask; slots[slot] != 0; slot = (slot + 1) & mask) {
            int home = (int) (slots[slot] >>> 32) & mask;
            if (((slot - home) & mask) >= ((slot - gap) & mask)) {
                slots[gap] = slots[slot];
                gap = slot;
            }
        }
        slots[gap] = 0;
        names[id] = null;
        freeIds.add(id);
    }

    /** Compares two ids by their names, in code point order. */
    public int compare(int firstId, int secondId) {
        return Arrays.compareUnsigned(names[firstId], names[secondId]);
    }

    private int findSlot(int hash, byte[] bytes, int start, int length) {
        int mask = slots.length - 1;
        for (int slot = hash & mask; ; slot = (slot + 1) & mask) {
            long entry = slots[slot];
            if (entry == 0) {
                return slot;
            }
            if ((int) (entry >>> 32) == hash) {
                byte[] name = names[(int) entry - 1];
                if (Arrays.equals(name, 0, name.length, bytes, start, start + length)) {
                    return slot;
                }
            }
        }
    }

    private void grow() {
        long[] oldSlots = slots;
        slots = new long[2 * oldSlots.length];
        int mask = slots.length - 1;
        for (long entry : oldSlots) {
            if (entry != 0) {
                int slot = (int) (entry >>> 32) & mask;
                while (slots[slot] != 0) {
                    slot = (slot + 1) & mask;
                }
                slots[slot] = entry;
            }
        }
    }

    public static int computeHash(byte[] bytes, int start, int length) {
        return (int) HASHER.hashBytesToLong(bytes, start, length);
    }
}
