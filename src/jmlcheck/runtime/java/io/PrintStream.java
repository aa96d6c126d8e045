package java.io;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Objects;
import jmlcheck.vm.Idle;
import jmlcheck.vm.Refusal;
import jmlcheck.vm.Topics;
import jmlcheck.vm.UsersMethods;
import jmlcheck.vm.Vm;

/**
 * The console, or a stream over another. The console has no state, and takes its lock only in a
 * program that could deadlock on it. Arguments are still converted to text, since that may run the
 * user's code. Any other stream locks as the real one does, but has none of its large buffers, which
 * are empty between calls.
 */
public class PrintStream extends FilterOutputStream implements Appendable, Closeable {
    /** Null for the console. */
    private final Charset charset;
    private final boolean autoFlush;
    private boolean hasFailed;
    private boolean isClosing;
    private boolean hasEncoded;
    /** The first half of a surrogate pair, until the second is printed. */
    private String held = "";

    private PrintStream() {
        super(null);
        charset = null;
        autoFlush = false;
    }

    public PrintStream(OutputStream out) {
        this(out, false);
    }

    public PrintStream(OutputStream out, boolean autoFlush) {
        this(out, autoFlush, out instanceof PrintStream inner ? inner.charset() : Charset.defaultCharset());
    }

    public PrintStream(OutputStream out, boolean autoFlush, String encoding)
            throws UnsupportedEncodingException {
        this(out, autoFlush, named(encoding));
    }

    public PrintStream(OutputStream out, boolean autoFlush, Charset charset) {
        super(Objects.requireNonNull(out, "Null output stream"));
        this.charset = Objects.requireNonNull(charset, "charset");
        this.autoFlush = autoFlush;
        Idle.noteReadableOutput();
    }

    private static Charset named(String encoding) throws UnsupportedEncodingException {
        try {
            return Charset.forName(Objects.requireNonNull(encoding, "charsetName"));
        } catch (IllegalArgumentException unknown) {
            throw new UnsupportedEncodingException(encoding);
        }
    }

    /** For System alone. */
    public static PrintStream console() {
        return new PrintStream();
    }

    final boolean isConsole() {
        return charset == null;
    }

    public Charset charset() {
        return isConsole() ? Charset.defaultCharset() : charset;
    }

    /** The translator calls this before {@code synchronized (System.out)}. */
    static void useLocks() {
        Vm.track(Topics.CONSOLE_LOCK);
    }

    private void emit(String text) {
        if (charset != null) {
            encode(text);
            return;
        }
        if (Vm.holdCount(this) > 0) {
            Vm.track(Topics.CONSOLE_LOCK);
        }
        boolean isTaken = lock();
        Vm.print(text);
        unlock(isTaken);
    }

    /** The bytes go through write, which a subclass may override. */
    private synchronized void encode(String text) {
        if (out == null) {
            hasFailed = true;
            return;
        }
        String all = held.concat(text);
        int end = all.length();
        if (end > 0 && Character.isHighSurrogate(all.charAt(end - 1))) {
            end--;
        }
        held = end == all.length() ? "" : all.substring(end);
        if (end > 0) {
            boolean hasMark = hasEncoded && charset == StandardCharsets.UTF_16;
            byte[] bytes = all.substring(0, end).getBytes(hasMark ? StandardCharsets.UTF_16BE : charset);
            hasEncoded = true;
            write(bytes, 0, bytes.length);
        }
        if (autoFlush && text.indexOf('\n') >= 0) {
            try {
                open().flush();
            } catch (IOException failure) {
                note(failure);
            }
        }
    }

    private OutputStream open() throws IOException {
        if (out == null) {
            throw new IOException("Stream closed");
        }
        return out;
    }

    private void note(IOException failure) {
        if (failure instanceof InterruptedIOException) {
            Thread.currentThread().interrupt();
        } else {
            hasFailed = true;
        }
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
        if (charset == null) {
            print(text);
            println();
        } else if (getClass() == PrintStream.class) {
            encode(text + "\n");
        } else {
            synchronized (this) {
                print(text);
                encode("\n");
            }
        }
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
        return format(Locale.getDefault(Locale.Category.FORMAT), format, arguments);
    }

    public PrintStream format(Locale locale, String format, Object... arguments) {
        if (charset != null) {
            synchronized (this) {
                new java.util.Formatter((Appendable) this, locale).format(locale, format, arguments);
                return this;
            }
        }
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

    /** The console shows a single byte as Latin-1. */
    @Override
    public void write(int value) {
        if (charset == null) {
            print((char) (value & 0xff));
            return;
        }
        synchronized (this) {
            try {
                open().write(value);
                if (autoFlush && value == '\n') {
                    out.flush();
                }
            } catch (IOException failure) {
                note(failure);
            }
        }
    }

    @Override
    public void write(byte[] bytes) throws IOException {
        write(bytes, 0, bytes.length);
    }

    public void writeBytes(byte[] bytes) {
        write(bytes, 0, bytes.length);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        if (charset == null) {
            Objects.checkFromIndexSize(offset, length, bytes.length);
            emit(new String(bytes, offset, length, StandardCharsets.UTF_8));
            return;
        }
        synchronized (this) {
            try {
                open().write(bytes, offset, length);
                if (autoFlush) {
                    out.flush();
                }
            } catch (IOException failure) {
                note(failure);
            }
        }
    }

    @Override
    public void flush() {
        if (charset == null) {
            return;
        }
        synchronized (this) {
            try {
                open().flush();
            } catch (IOException failure) {
                hasFailed = true;
            }
        }
    }

    public boolean checkError() {
        if (out != null) {
            flush();
        }
        return out instanceof PrintStream inner ? inner.checkError() : hasFailed;
    }

    protected void setError() {
        hasFailed = true;
    }

    protected void clearError() {
        hasFailed = false;
    }

    @Override
    public void close() {
        if (charset == null) {
            throw Refusal.of("closing the console (PrintStream.close)");
        }
        synchronized (this) {
            if (isClosing) {
                return;
            }
            isClosing = true;
            if (!held.isEmpty()) {
                writeBytes(held.getBytes(charset));
            }
            flush();
            try {
                out.close();
            } catch (IOException failure) {
                hasFailed = true;
            }
            out = null;
        }
    }
}
