package sun.nio.fs;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;

final class Util_Patch {
    /** The real initialiser asks the machine. */
    private static final Charset jnuEncoding = StandardCharsets.UTF_8;

    public static native byte[] toBytes(String name);
}
