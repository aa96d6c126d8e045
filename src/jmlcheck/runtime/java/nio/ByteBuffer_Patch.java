package java.nio;

import jmlcheck.vm.Refusal;

abstract class ByteBuffer_Patch {
    public static ByteBuffer allocateDirect(int capacity) {
        throw Refusal.of("off-heap memory (ByteBuffer.allocateDirect)");
    }
}
