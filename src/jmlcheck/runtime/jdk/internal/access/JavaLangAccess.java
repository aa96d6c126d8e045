package jdk.internal.access;

import java.nio.charset.Charset;
import jmlcheck.vm.Refusal;

/** The part of the JDK's interface that text and collections use, under each name it has had. */
public interface JavaLangAccess {
    <E extends Enum<E>> E[] getEnumConstantsShared(Class<E> type);

    String join(String prefix, String suffix, String delimiter, String[] parts, int count);

    char getUTF16Char(byte[] bytes, int index);

    void putCharUTF16(byte[] bytes, int index, int character);

    /** Callers that a program can reach pass only bytes that the charset can decode. */
    String newStringNoRepl(byte[] bytes, Charset charset);

    /** Copies up to the first byte that is not ASCII, and gives the count. */
    default int decodeASCII(byte[] source, int from, char[] target, int to, int length) {
        int count = countPositives(source, from, length);
        inflateBytesToChars(source, from, target, to, count);
        return count;
    }

    default int encodeASCII(char[] source, int from, byte[] target, int to, int length) {
        int count = 0;
        for (char next; count < length && (next = source[from + count]) < 0x80; count++) {
            target[to + count] = (byte) next;
        }
        return count;
    }

    default void inflateBytesToChars(byte[] source, int from, char[] target, int to, int length) {
        for (int i = 0; i < length; i++) {
            target[to + i] = (char) (source[from + i] & 0xFF);
        }
    }

    default int countPositives(byte[] bytes, int from, int length) {
        int count = 0;
        while (count < length && bytes[from + count] >= 0) {
            count++;
        }
        return count;
    }

    default int countNonZeroAscii(String text) {
        int count = 0;
        while (count < text.length() && text.charAt(count) > 0 && text.charAt(count) < 0x80) {
            count++;
        }
        return count;
    }

    default int uncheckedDecodeASCII(byte[] source, int from, char[] target, int to, int length) {
        return decodeASCII(source, from, target, to, length);
    }

    default int uncheckedEncodeASCII(char[] source, int from, byte[] target, int to, int length) {
        return encodeASCII(source, from, target, to, length);
    }

    default void uncheckedInflateBytesToChars(byte[] source, int from, char[] target, int to, int length) {
        inflateBytesToChars(source, from, target, to, length);
    }

    default int uncheckedCountPositives(byte[] bytes, int from, int length) {
        return countPositives(bytes, from, length);
    }

    /** Only writing to a file comes here. */
    default byte[] getBytesNoRepl(String text, Charset charset) {
        throw Refusal.of("using a file (java.nio.file)");
    }

    default byte[] uncheckedGetBytesNoRepl(String text, Charset charset) {
        return getBytesNoRepl(text, charset);
    }

    default char uncheckedGetUTF16Char(byte[] bytes, int index) {
        return getUTF16Char(bytes, index);
    }

    default void uncheckedPutCharUTF16(byte[] bytes, int index, int character) {
        putCharUTF16(bytes, index, character);
    }

    default String uncheckedNewStringNoRepl(byte[] bytes, Charset charset) {
        return newStringNoRepl(bytes, charset);
    }
}
