package java.nio;

import java.util.Objects;
import jdk.internal.misc.Memory;
import jdk.internal.misc.Slots;

/** The accesses of a VarHandle that views a ByteBuffer as wider numbers. */
public final class BufferViews {
    private BufferViews() {}

    /** As {@link Slots#bits}. */
    public static long access(
            int access, ByteBuffer buffer, int index, char type, boolean bigEndian, long first, long second) {
        int width = 1 << Slots.log2Width(type);
        if ((access & Slots.OPERATION) != Slots.GET && buffer.isReadOnly()) {
            throw new ReadOnlyBufferException();
        }
        long offset = buffer.address + Objects.checkIndex(index, buffer.limit() - width + 1);
        Memory.checkView(access, buffer.hb, offset, type);
        return Memory.access(access, buffer.hb, offset, type, bigEndian, first, second);
    }
}
