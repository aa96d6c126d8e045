package java.io;

import java.util.Locale;
import jmlcheck.vm.Refusal;
import jmlcheck.vm.Vm;

/**
 * The console, and nothing else: a program cannot make a PrintStream of its own. It has no lock
 * and no state. Arguments are still converted to text, since that may run the user's code.
 */
public class PrintStream extends FilterOutputStream implements Appendable, Closeable {
    private PrintStream() {
        super(null);
    }

    /** For System alone. */
    public static PrintStream console() {
        return new PrintStream();
    }

    public void print(String text) {
        Vm.print(text == null ? "null" : text);
    }

    public void print(boolean value) {
        Vm.print(String.valueOf(value));
    }

    public void print(char value) {
        Vm.print(String.valueOf(value));
    }

    public void print(int value) {
        Vm.print(String.valueOf(value));
    }

    public void print(long value) {
        Vm.print(String.valueOf(value));
    }

    public void print(float value) {
        Vm.print(String.valueOf(value));
    }

    public void print(double value) {
        Vm.print(String.valueOf(value));
    }

    public void print(char[] value) {
        Vm.print(String.valueOf(value));
    }

    public void print(Object value) {
        String text = String.valueOf(value);
        if (text == null) {
            throw new NullPointerException();
        }
        Vm.print(text);
    }

    public void println() {
        Vm.print("\n");
    }

    public void println(String text) {
        print(text);
        println();
    }

    public void println(boolean value) {
        println(String.valueOf(value));
    }

    public void println(char value) {
        println(String.valueOf(value));
    }

    public void println(int value) {
        println(String.valueOf(value));
    }

    public void println(long value) {
        println(String.valueOf(value));
    }

    public void println(float value) {
        println(String.valueOf(value));
    }

    public void println(double value) {
        println(String.valueOf(value));
    }

    public void println(char[] value) {
        println(String.valueOf(value));
    }

    public void println(Object value) {
        println(String.valueOf(value));
    }

    public PrintStream printf(String format, Object... arguments) {
        return format(format, arguments);
    }

    public PrintStream printf(Locale locale, String format, Object... arguments) {
        return format(locale, format, arguments);
    }

    public PrintStream format(String format, Object... arguments) {
        return append(String.format(format, arguments));
    }

    public PrintStream format(Locale locale, String format, Object... arguments) {
        return append(String.format(locale, format, arguments));
    }

    @Override
    public PrintStream append(CharSequence text) {
        print(String.valueOf(text));
        return this;
    }

    @Override
    public PrintStream append(CharSequence text, int start, int end) {
        return append((text == null ? "null" : text).subSequence(start, end));
    }

    @Override
    public PrintStream append(char value) {
        print(value);
        return this;
    }

    /** Bytes are shown as Latin-1. */
    @Override
    public void write(int value) {
        print((char) (value & 0xff));
    }

    @Override
    public void write(byte[] bytes) {
        writeBytes(bytes);
    }

    public void writeBytes(byte[] bytes) {
        write(bytes, 0, bytes.length);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        java.util.Objects.checkFromIndexSize(offset, length, bytes.length);
        for (int i = 0; i < length; i++) {
            write(bytes[offset + i]);
        }
    }

    @Override
    public void flush() {}

    public boolean checkError() {
        return false;
    }

    @Override
    public void close() {
        throw Refusal.of("closing the console (PrintStream.close)");
    }
}
