package java.lang;

import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.Serializable;
import jmlcheck.vm.Quiet;
import jmlcheck.vm.Topics;
import jmlcheck.vm.Vm;

/** Takes no lock. It keeps one line of the user's code, and its frames only if the program asks for some. */
public class Throwable implements Serializable {
    /** A chain of causes may be a cycle, so walks along it stop here. */
    static final int LONGEST_CHAIN = 64;

    /** Error's constructors read this on recent JDKs. */
    static boolean jfrTracing;

    private final String message;
    private final boolean suppresses;
    private final boolean traceIsWritable;
    /** The object itself until a cause is given. */
    private volatile Throwable cause;
    private volatile Throwable[] suppressed;
    /** Null unless the program has set one. */
    private volatile StackTraceElement[] trace;
    @Quiet private String[][] frames;
    /** From Vm.here(). */
    @Quiet int line;
    /** A generated harness's callback or future raised it. */
    @Quiet boolean isFromClient;

    public Throwable() {
        this((String) null);
    }

    public Throwable(String message) {
        this(message, null);
        cause = this;
    }

    public Throwable(Throwable cause) {
        this(cause == null ? null : cause.toString(), cause);
    }

    public Throwable(String message, Throwable cause) {
        this(message, cause, true, true);
    }

    protected Throwable(
            String message, Throwable cause, boolean suppresses, boolean traceIsWritable) {
        this.suppresses = suppresses;
        this.traceIsWritable = traceIsWritable;
        // Even an exception that declines a trace must be reported somewhere.
        line = Vm.here();
        if (traceIsWritable) {
            fillInStackTrace();
        }
        this.message = message;
        this.cause = cause;
    }

    public String getMessage() {
        return message;
    }

    public String getLocalizedMessage() {
        return getMessage();
    }

    public Throwable getCause() {
        Throwable given = cause;
        return given == this ? null : given;
    }

    public Throwable initCause(Throwable newCause) {
        Vm.beginAtomic();
        boolean open = cause == this;
        if (open && newCause != this) {
            cause = newCause;
        }
        Vm.endAtomic();
        if (!open) {
            throw new IllegalStateException("the cause is already set", this);
        }
        if (newCause == this) {
            throw new IllegalArgumentException("an exception cannot be its own cause", this);
        }
        return this;
    }

    public final void addSuppressed(Throwable other) {
        if (other == this) {
            throw new IllegalArgumentException("an exception cannot suppress itself", other);
        }
        if (other == null) {
            throw new NullPointerException("the suppressed exception is null");
        }
        if (suppresses) {
            Vm.beginAtomic();
            Throwable[] longer = copyOfSuppressed(1);
            longer[longer.length - 1] = other;
            suppressed = longer;
            Vm.endAtomic();
        }
    }

    public final Throwable[] getSuppressed() {
        Vm.beginAtomic();
        Throwable[] copy = copyOfSuppressed(0);
        Vm.endAtomic();
        return copy;
    }

    private Throwable[] copyOfSuppressed(int spare) {
        int count = suppressed == null ? 0 : suppressed.length;
        Throwable[] copy = new Throwable[count + spare];
        for (int i = 0; i < count; i++) {
            copy[i] = suppressed[i];
        }
        return copy;
    }

    public Throwable fillInStackTrace() {
        if (traceIsWritable) {
            line = Vm.here();
            trace = null;
            frames = Vm.tracked(Topics.STACK_TRACES) ? StackTraces.capture() : null;
        }
        return this;
    }

    public StackTraceElement[] getStackTrace() {
        StackTraceElement[] given = trace;
        if (given != null) {
            return given.clone();
        }
        Vm.track(Topics.STACK_TRACES);
        if (frames == null && traceIsWritable) {
            Vm.incomplete("this stack trace is not known, as in a symbolic run, so it was taken to be empty");
        }
        return frames == null ? new StackTraceElement[0] : StackTraces.elements(frames, getClass());
    }

    public void setStackTrace(StackTraceElement[] elements) {
        StackTraceElement[] copy = elements.clone();
        for (StackTraceElement element : copy) {
            if (element == null) {
                throw new NullPointerException("an element of the stack trace is null");
            }
        }
        if (traceIsWritable) {
            trace = copy;
        }
    }

    public void printStackTrace() {
        printStackTrace(System.err);
    }

    public void printStackTrace(PrintStream stream) {
        // Frames cost states, and a program cannot read the console.
        stream.print(new TraceText(Vm.tracked(Topics.READABLE_OUTPUT)).of(this));
    }

    public void printStackTrace(PrintWriter writer) {
        writer.print(new TraceText(true).of(this));
    }

    @Override
    public String toString() {
        String name = getClass().getName();
        String detail = getLocalizedMessage();
        return detail == null ? name : name + ": " + detail;
    }
}
