package java.util.logging;

import java.time.Instant;
import java.util.Objects;
import jmlcheck.vm.Refusal;
import jmlcheck.vm.Replaces;
import jmlcheck.vm.Topics;
import jmlcheck.vm.Vm;

/** A record notes the time and the thread only in a program that asks for them. */
public class LogRecord_Patch {
    private Level level;
    private String message;
    private Instant instant;
    private int threadID;
    private long longThreadID;
    private boolean needToInferCaller;

    static {}

    @Replaces
    public LogRecord_Patch(Level level, String message) {
        this.level = Objects.requireNonNull(level);
        this.message = message;
        needToInferCaller = true;
        if (Vm.tracked(Topics.CLOCK)) {
            instant = Instant.now();
        }
        if (Vm.tracked(Topics.THREAD_IDS)) {
            longThreadID = threadID = (int) Thread.currentThread().getId();
        }
    }

    public Instant getInstant() {
        Vm.track(Topics.CLOCK);
        return instant;
    }

    public long getMillis() {
        return getInstant().toEpochMilli();
    }

    public int getThreadID() {
        Vm.track(Topics.THREAD_IDS);
        return threadID;
    }

    public long getLongThreadID() {
        Vm.track(Topics.THREAD_IDS);
        return longThreadID;
    }

    public long getSequenceNumber() {
        throw Refusal.of("the sequence number of a log record");
    }

    /** The caller is the frame just outside the logger's. */
    private void inferCaller() {
        needToInferCaller = false;
        boolean hasMetLogger = false;
        for (StackTraceElement frame : new Throwable().getStackTrace()) {
            boolean isLoggers = frame.getClassName().equals("java.util.logging.Logger");
            if (hasMetLogger && !isLoggers) {
                setSourceClassName(frame.getClassName());
                setSourceMethodName(frame.getMethodName());
                return;
            }
            hasMetLogger |= isLoggers;
        }
    }

    public native Level getLevel();

    public native String getMessage();

    public native Object[] getParameters();

    public native Throwable getThrown();

    public native void setLoggerName(String name);

    public native void setParameters(Object[] parameters);

    public native void setThrown(Throwable thrown);

    public native void setSourceClassName(String name);

    public native void setSourceMethodName(String name);
}
