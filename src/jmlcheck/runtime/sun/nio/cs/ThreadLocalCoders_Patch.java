package sun.nio.cs;

import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CharsetEncoder;

/** A coder that the thread kept would stay in the state, and using it again would be a write. */
final class ThreadLocalCoders_Patch {
    static {}

    public static CharsetDecoder decoderFor(Object name) {
        return charsetOf(name).newDecoder();
    }

    public static CharsetEncoder encoderFor(Object name) {
        return charsetOf(name).newEncoder();
    }

    private static Charset charsetOf(Object name) {
        return name instanceof Charset charset ? charset : Charset.forName((String) name);
    }
}
