package jdk.internal.access;

import java.nio.charset.Charset;

/** The part of the JDK's interface that text and collections use, under each name it has had. */
public interface JavaLangAccess {
    <E extends Enum<E>> E[] getEnumConstantsShared(Class<E> type);

    String join(String prefix, String suffix, String delimiter, String[] parts, int count);

    char getUTF16Char(byte[] bytes, int index);

    void putCharUTF16(byte[] bytes, int index, int character);

    /** Callers that a program can reach pass only bytes that the charset can decode. */
    String newStringNoRepl(byte[] bytes, Charset charset);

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
