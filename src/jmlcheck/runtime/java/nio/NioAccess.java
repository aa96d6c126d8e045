package java.nio;

import jdk.internal.access.JavaNioAccess;

/** Gives other JDK packages what they need from the inside of java.nio. */
public final class NioAccess implements JavaNioAccess {
    @Override
    public long getBufferAddress(Buffer buffer) {
        return buffer.address;
    }
}
