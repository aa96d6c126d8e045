package java.lang;

import java.nio.charset.Charset;
import jdk.internal.access.JavaLangAccess;

/** Gives other JDK packages what they need from the inside of java.lang. */
public final class LangAccess implements JavaLangAccess {
    @Override
    public <E extends Enum<E>> E[] getEnumConstantsShared(Class<E> type) {
        return type.getEnumConstants();
    }

    @Override
    public String join(String prefix, String suffix, String delimiter, String[] parts, int count) {
        return String.join(prefix, suffix, delimiter, parts, count);
    }

    @Override
    public char getUTF16Char(byte[] bytes, int index) {
        return StringUTF16.getChar(bytes, index);
    }

    @Override
    public void putCharUTF16(byte[] bytes, int index, int character) {
        StringUTF16.putChar(bytes, index, character);
    }

    @Override
    public String newStringNoRepl(byte[] bytes, Charset charset) {
        return new String(bytes, charset);
    }
}
