package java.nio;

import jdk.internal.misc.ScopedMemoryAccess;
import jdk.internal.misc.Unsafe;

abstract class Buffer_Patch {
    // The real initialiser also opens a back door to memory segments.
    static final Unsafe UNSAFE = Unsafe.getUnsafe();
    static final ScopedMemoryAccess SCOPED_MEMORY_ACCESS = ScopedMemoryAccess.getScopedMemoryAccess();
}
