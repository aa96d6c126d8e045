package org.apache.logging.log4j;

import java.net.URI;
import jmlcheck.vm.Refusal;
import jmlcheck.vm.WithCaller;
import org.apache.logging.log4j.spi.LoggerContextFactory_Patch;
import org.apache.logging.log4j.spi.LoggerContext_Patch;

/** Looks for no provider, even if the class path has one. */
final class LogManager_Patch {
    static {}

    @WithCaller
    public static Logger_Patch getLogger() {
        throw Refusal.of("asking for the caller's logger by reflection");
    }

    public static native Logger_Patch getLogger(Class<?> type);

    public static LoggerContextFactory_Patch getFactory() {
        throw Refusal.of("using Log4j's provider");
    }

    public static LoggerContext_Patch getContext() {
        return PrintingContext.INSTANCE;
    }

    public static LoggerContext_Patch getContext(boolean current) {
        return PrintingContext.INSTANCE;
    }

    public static LoggerContext_Patch getContext(ClassLoader loader, boolean current) {
        return PrintingContext.INSTANCE;
    }

    public static LoggerContext_Patch getContext(ClassLoader loader, boolean current, Object external) {
        return PrintingContext.INSTANCE;
    }

    public static LoggerContext_Patch getContext(ClassLoader loader, boolean current, URI configuration) {
        return PrintingContext.INSTANCE;
    }

    public static LoggerContext_Patch getContext(
            ClassLoader loader, boolean current, Object external, URI configuration) {
        return PrintingContext.INSTANCE;
    }

    public static LoggerContext_Patch getContext(
            ClassLoader loader, boolean current, Object external, URI configuration, String name) {
        return PrintingContext.INSTANCE;
    }

    protected static LoggerContext_Patch getContext(String caller, boolean current) {
        return PrintingContext.INSTANCE;
    }

    protected static LoggerContext_Patch getContext(String caller, ClassLoader loader, boolean current) {
        return PrintingContext.INSTANCE;
    }

    protected static LoggerContext_Patch getContext(
            String caller, ClassLoader loader, boolean current, URI configuration, String name) {
        return PrintingContext.INSTANCE;
    }

    public static void shutdown(boolean current) {}

    public static void shutdown(boolean current, boolean all) {}
}
