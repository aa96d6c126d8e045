import java.lang.invoke.*;
import java.nio.*;
import java.util.*;
import java.util.zip.*;
import sun.misc.Unsafe;

/** Direct buffers, views, and Unsafe on bytes. */
@SuppressWarnings("removal")
public class RawMemory {
    static class Unmade {
        int value = 1;
    }

    static void show(Object... values) {
        for (Object value : values) {
            System.out.print((value instanceof byte[] bytes ? Arrays.toString(bytes) : value) + "|");
        }
        System.out.println();
    }

    static void buffers(ByteBuffer buffer) {
        buffer.putLong(-2).putChar('x').putDouble(0.5).putShort((short) -3).put(new byte[] {1, 2, 3, 4, 5, 6, 7, 8, 9}).flip();
        show(buffer.isDirect(), buffer.getLong(), buffer.getChar(), buffer.getDouble(), buffer.getShort(), buffer.getInt(21));
        buffer.compact().clear();
        buffer.putLong(252, 0x0102030405060708L).order(ByteOrder.LITTLE_ENDIAN);
        show(buffer.getLong(252), buffer.getFloat(1), buffer.slice(254, 4).getInt(), buffer.hashCode());
        for (ByteOrder order : List.of(ByteOrder.BIG_ENDIAN, ByteOrder.LITTLE_ENDIAN)) {
            buffer.order(order).asIntBuffer().put(new int[] {1, -2, 3, 4, 5, 6, 7, 8}).put(9);
            long[] longs = new long[5];
            char[] chars = new char[9];
            buffer.asLongBuffer().get(longs);
            buffer.asCharBuffer().get(chars);
            show(Arrays.toString(longs), (int) chars[2], buffer.asIntBuffer().mismatch(IntBuffer.wrap(new int[] {1, -2, 3, 4, 5, 0, 7, 8, 9})));
        }
        ByteBuffer copy = ByteBuffer.allocate(600).put(buffer.duplicate()).flip();
        CRC32 sum = new CRC32();
        sum.update(buffer.duplicate());
        show(copy.equals(buffer), copy.put(30, (byte) 99).compareTo(buffer), sum.getValue());
        VarHandle ints = MethodHandles.byteBufferViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
        ints.set(buffer, 5, -7);
        show((int) ints.get(buffer, 4));
        if (buffer.isDirect()) {
            ints.setVolatile(buffer, 8, 255);
            show(ints.compareAndSet(buffer, 8, 255, -1), (int) ints.getAndAdd(buffer, 8, 258), buffer.get(10), buffer.get(11));
            try {
                ints.setVolatile(buffer, 9, 0);
            } catch (IllegalStateException misaligned) {
                show("misaligned");
            }
        }
    }

    static void unsafe(Unsafe unsafe) throws InstantiationException {
        long address = unsafe.allocateMemory(16);
        unsafe.setMemory(address, 16, (byte) -127);
        unsafe.putInt(address + 4, 5);
        address = unsafe.reallocateMemory(address, 32);
        show(unsafe.getLong(address), unsafe.compareAndSwapInt(null, address + 4, 5, 6), unsafe.getAndAddLong(null, address, 1));
        byte[] bytes = new byte[16];
        long base = unsafe.arrayBaseOffset(byte[].class);
        unsafe.copyMemory(address, address + 1, 8);
        unsafe.copyMemory(null, address, bytes, base, 12);
        unsafe.freeMemory(address);
        unsafe.putLongVolatile(bytes, base + 8, -256);
        show(bytes, unsafe.getAndSetInt(bytes, base + 8, 1), unsafe.compareAndSwapLong(bytes, base + 8, 0, 1), unsafe.getShort(bytes, base + 1));
        long[] longs = {-1, 2};
        float[] floats = new float[2];
        unsafe.putShort(longs, unsafe.arrayBaseOffset(long[].class) + 7L, (short) 0x1234);
        unsafe.putLong(floats, (long) unsafe.arrayBaseOffset(float[].class), 0xBF8000003F000000L);
        show(longs[0], longs[1], unsafe.getInt(longs, unsafe.arrayBaseOffset(long[].class) + 6L), floats[0], floats[1]);
        show(((Unmade) unsafe.allocateInstance(Unmade.class)).value, unsafe.pageSize() > 0);
        ByteBuffer large = ByteBuffer.allocateDirect(1 << 22).putLong(4092, 0x0102030405060708L);
        show(large.getLong(4093), large.getInt(1 << 21));
        unsafe.invokeCleaner(large);
    }

    public static void main(String[] args) throws Exception {
        buffers(ByteBuffer.allocate(600));
        buffers(ByteBuffer.allocateDirect(600));
        var field = Unsafe.class.getDeclaredField("theUnsafe");
        field.setAccessible(true);
        unsafe((Unsafe) field.get(null));
    }
}
