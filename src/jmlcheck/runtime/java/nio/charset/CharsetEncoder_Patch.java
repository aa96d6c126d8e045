package java.nio.charset;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;

abstract class CharsetEncoder_Patch {
    public native Charset charset();

    /** The real one keeps its decoder in a weak reference, which would bring in the collector. */
    public boolean isLegalReplacement(byte[] replacement) {
        CharsetDecoder decoder = charset().newDecoder();
        CharBuffer decoded = CharBuffer.allocate((int) (replacement.length * decoder.maxCharsPerByte()));
        return !decoder.decode(ByteBuffer.wrap(replacement), decoded, true).isError();
    }
}
