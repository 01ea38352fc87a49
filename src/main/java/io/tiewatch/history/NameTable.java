package io.tiewatch.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Bytes;
import com.google.common.primitives.Ints;
import io.tiewatch.event.Erasure;
import io.tiewatch.event.VarintReader;
import io.tiewatch.event.VarintWriter;
import io.tiewatch.graph.NameDictionary;
import io.tiewatch.history.segment.BlobStore;
import io.tiewatch.history.segment.BlobStore.Kind;
import io.tiewatch.history.segment.MissingHistoryException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** The ids by which segments and alerts refer to people. It is the only part of a history that holds names. Thread-safe. */
final class NameTable {
    private static final int IDS_PER_CHUNK = 1024;

    /** Occurs in no UTF-8 text. */
    private static final byte PLACEHOLDER_PREFIX = (byte) 0xFF;

    private final BlobStore blobs;
    private final NameDictionary names = new NameDictionary();
    private final BitSet dirtyChunks = new BitSet();

    NameTable(BlobStore blobs) {
        this.blobs = blobs;
    }

    synchronized void load() {
        BitSet freeIds = new BitSet();
        byte[] chunk;
        for (int index = 0; (chunk = blobs.find(Kind.NAMES, index)) != null; index++) {
            for (VarintReader in = new VarintReader(chunk); in.hasRemaining(); ) {
                byte[] stored = in.readByteArray();
                freeIds.set(names.getIdLimit(), stored.length == 0);
                byte[] name = stored.length == 0 ? createPlaceholder(names.getIdLimit()) : stored;
                names.internShared(name);
            }
        }
        releaseIds(freeIds);
    }

    synchronized void saveChanges() {
        dirtyChunks.stream().forEach(index -> {
            VarintWriter out = new VarintWriter();
            for (int id = index * IDS_PER_CHUNK; id < Math.min(names.getIdLimit(), (index + 1) * IDS_PER_CHUNK); id++) {
                out.writeByteArray(names.isInUse(id) ? names.getName(id) : new byte[0]);
            }
            blobs.writeWithCheckpoint(Kind.NAMES, index, out.toByteArray());
        });
        dirtyChunks.clear();
    }

    synchronized int intern(byte[] name) {
        int previousSize = names.size();
        int id = names.internShared(name);
        if (names.size() > previousSize) {
            dirtyChunks.set(id / IDS_PER_CHUNK);
        }
        return id;
    }

    /** Returns -1 for an unknown name. */
    synchronized int findId(String name) {
        byte[] bytes = name.getBytes(UTF_8);
        return names.findId(bytes, 0, bytes.length);
    }

    /** Returns -1 unless a name has this {@link Erasure#hashName}. */
    synchronized int findIdByHash(long nameHash) {
        return IntStream.range(0, names.getIdLimit())
                .filter(id -> names.isInUse(id) && Erasure.hashName(names.getName(id)) == nameHash)
                .findFirst()
                .orElse(-1);
    }

    /** The names in use, without the placeholders of erased ones. The caller must not modify the arrays. */
    synchronized List<byte[]> listNames() {
        List<byte[]> result = new ArrayList<>(names.size());
        for (int id = 0; id < names.getIdLimit(); id++) {
            if (names.isInUse(id) && names.getName(id)[0] != PLACEHOLDER_PREFIX) {
                result.add(names.getName(id));
            }
        }
        return result;
    }

    synchronized int getIdLimit() {
        return names.getIdLimit();
    }

    /** @throws MissingHistoryException if {@code id} was released or erased since the caller read it */
    synchronized byte[] getName(int id) {
        if (!names.isInUse(id) || names.getName(id)[0] == PLACEHOLDER_PREFIX) {
            throw new MissingHistoryException(blobs.network());
        }
        return names.getName(id);
    }

    /** Discards the name, and keeps {@code id} reserved until no segment refers to it. */
    synchronized void eraseName(int id) {
        names.remove(id);
        intern(createPlaceholder(id));
    }

    synchronized void retainIds(BitSet referencedIds) {
        BitSet unreferencedIds = new BitSet();
        IntStream.range(0, names.getIdLimit())
                .filter(id -> names.isInUse(id) && !referencedIds.get(id))
                .forEach(id -> {
                    unreferencedIds.set(id);
                    dirtyChunks.set(id / IDS_PER_CHUNK);
                });
        releaseIds(unreferencedIds);
    }

    /** In descending order, so that ids are reused in ascending order and new names share few chunks. */
    private void releaseIds(BitSet ids) {
        for (int id = ids.length() - 1; id >= 0; id = ids.previousSetBit(id - 1)) {
            names.remove(id);
        }
    }

    private static byte[] createPlaceholder(int id) {
        return Bytes.concat(new byte[] {PLACEHOLDER_PREFIX}, Ints.toByteArray(id));
    }
}
