package jdk.internal.access;

import java.nio.Buffer;

/** The part of the JDK's interface that checksums use. No buffer belongs to a session. */
public interface JavaNioAccess {
    long getBufferAddress(Buffer buffer);

    default void acquireSession(Buffer buffer) {}

    default void releaseSession(Buffer buffer) {}
}
