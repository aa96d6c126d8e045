package java.io;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Locale;
import jmlcheck.vm.Refusal;
import jmlcheck.vm.Topics;
import jmlcheck.vm.UsersMethods;
import jmlcheck.vm.Vm;

/**
 * The console, and nothing else: a program cannot make a PrintStream of its own. It has no state,
 * and takes its lock only in a program that could deadlock on it. Arguments are still converted to
 * text, since that may run the user's code.
 */
public class PrintStream extends FilterOutputStream implements Appendable, Closeable {
    private PrintStream() {
        super(null);
    }

    /** For System alone. */
    public static PrintStream console() {
        return new PrintStream();
    }

    /** The translator calls this before {@code synchronized (System.out)}. */
    static void useLocks() {
        Vm.track(Topics.CONSOLE_LOCK);
    }

    private void emit(String text) {
        if (Vm.holdCount(this) > 0) {
            Vm.track(Topics.CONSOLE_LOCK);
        }
        boolean isTaken = lock();
        Vm.print(text);
        unlock(isTaken);
    }

    private boolean lock() {
        boolean takes = Vm.tracked(Topics.CONSOLE_LOCK) && Vm.holdCount(this) == 0;
        if (takes) {
            Vm.acquire(this, Vm.UNCOUNTED);
        }
        return takes;
    }

    private void unlock(boolean isTaken) {
        if (isTaken) {
            Vm.release(this);
        }
    }

    /** The real stream holds its lock while it calls the toString of a format's arguments. */
    private static void noteLocking(Object[] arguments) {
        for (int i = 0; arguments != null && i < arguments.length; i++) {
            Method toString = UsersMethods.find(arguments[i], "toString");
            if (toString != null && Modifier.isSynchronized(toString.getModifiers())) {
                Vm.track(Topics.CONSOLE_LOCK);
            } else if (toString != null && !Vm.tracked(Topics.CONSOLE_LOCK)) {
                Vm.assumption("printf holds no lock while it calls a toString that is not synchronized.");
            }
        }
    }

    public void print(String text) {
        emit(text == null ? "null" : text);
    }

    public void print(boolean value) {
        emit(String.valueOf(value));
    }

    public void print(char value) {
        emit(String.valueOf(value));
    }

    public void print(int value) {
        emit(String.valueOf(value));
    }

    public void print(long value) {
        emit(String.valueOf(value));
    }

    public void print(float value) {
        emit(String.valueOf(value));
    }

    public void print(double value) {
        emit(String.valueOf(value));
    }

    public void print(char[] value) {
        emit(String.valueOf(value));
    }

    public void print(Object value) {
        String text = String.valueOf(value);
        if (text == null) {
            throw new NullPointerException();
        }
        emit(text);
    }

    public void println() {
        emit("\n");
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
        return format(Locale.getDefault(), format, arguments);
    }

    public PrintStream format(Locale locale, String format, Object... arguments) {
        noteLocking(arguments);
        boolean isTaken = lock();
        try {
            return append(String.format(locale, format, arguments));
        } finally {
            unlock(isTaken);
        }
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
