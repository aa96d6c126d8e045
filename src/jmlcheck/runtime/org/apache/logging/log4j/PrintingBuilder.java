package org.apache.logging.log4j;

import jmlcheck.vm.Log;
import jmlcheck.vm.Placeholders;
import org.apache.logging.log4j.message.Message_Patch;
import org.apache.logging.log4j.util.Supplier_Patch;

/** The fluent form. Markers and locations are left to the interface, which ignores them. */
public final class PrintingBuilder implements LogBuilder_Patch {
    private final Level_Patch level;
    private final boolean isEnabled;
    private Throwable thrown;

    public PrintingBuilder(Level_Patch level, boolean isEnabled) {
        this.level = level;
        this.isEnabled = isEnabled;
    }

    public LogBuilder_Patch withThrowable(Throwable thrown) {
        this.thrown = thrown;
        return this;
    }

    public void log(String pattern, Object... arguments) {
        if (isEnabled) {
            Log.print(level.toString(), Placeholders.fill(pattern, arguments), thrown);
        }
    }

    public void log(String pattern, Supplier_Patch<?>... suppliers) {
        Object[] arguments = new Object[suppliers.length];
        for (int i = 0; isEnabled && i < arguments.length; i++) {
            arguments[i] = suppliers[i].get();
        }
        log(pattern, arguments);
    }

    public void log() {
        log("");
    }

    public void log(String message) {
        log((Object) message);
    }

    public void log(CharSequence message) {
        log((Object) message);
    }

    public void log(Object message) {
        log("{}", message, null);
    }

    public void log(Message_Patch message) {
        if (isEnabled) {
            log(message.getFormattedMessage());
        }
    }

    public void log(Supplier_Patch<Message_Patch> supplier) {
        logAndGet(supplier);
    }

    public Message_Patch logAndGet(Supplier_Patch<Message_Patch> supplier) {
        Message_Patch message = isEnabled ? supplier.get() : null;
        log(message);
        return message;
    }

    public void log(String pattern, Object p0) {
        log(pattern, new Object[] {p0});
    }

    public void log(String pattern, Object p0, Object p1) {
        log(pattern, new Object[] {p0, p1});
    }

    public void log(String pattern, Object p0, Object p1, Object p2) {
        log(pattern, new Object[] {p0, p1, p2});
    }

    public void log(String pattern, Object p0, Object p1, Object p2, Object p3) {
        log(pattern, new Object[] {p0, p1, p2, p3});
    }

    public void log(String pattern, Object p0, Object p1, Object p2, Object p3, Object p4) {
        log(pattern, new Object[] {p0, p1, p2, p3, p4});
    }

    public void log(String pattern, Object p0, Object p1, Object p2, Object p3, Object p4, Object p5) {
        log(pattern, new Object[] {p0, p1, p2, p3, p4, p5});
    }

    public void log(String pattern, Object p0, Object p1, Object p2, Object p3, Object p4, Object p5, Object p6) {
        log(pattern, new Object[] {p0, p1, p2, p3, p4, p5, p6});
    }

    public void log(
            String pattern, Object p0, Object p1, Object p2, Object p3, Object p4, Object p5, Object p6, Object p7) {
        log(pattern, new Object[] {p0, p1, p2, p3, p4, p5, p6, p7});
    }

    public void log(
            String pattern, Object p0, Object p1, Object p2, Object p3, Object p4, Object p5, Object p6, Object p7,
            Object p8) {
        log(pattern, new Object[] {p0, p1, p2, p3, p4, p5, p6, p7, p8});
    }

    public void log(
            String pattern, Object p0, Object p1, Object p2, Object p3, Object p4, Object p5, Object p6, Object p7,
            Object p8, Object p9) {
        log(pattern, new Object[] {p0, p1, p2, p3, p4, p5, p6, p7, p8, p9});
    }
}
