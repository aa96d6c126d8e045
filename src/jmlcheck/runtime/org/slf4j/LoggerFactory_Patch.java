package org.slf4j;

import jmlcheck.vm.Log;
import jmlcheck.vm.Refusal;

/** Looks for no binding, even if the class path has one. */
final class LoggerFactory_Patch {
    static {}

    public static Logger_Patch getLogger(String name) {
        Log log = Log.named(name);
        if (log.slf4j == null) {
            log.slf4j = new PrintingLogger(name);
        }
        return (Logger_Patch) log.slf4j;
    }

    public static Logger_Patch getLogger(Class<?> type) {
        return getLogger(type.getName());
    }

    public static ILoggerFactory_Patch getILoggerFactory() {
        return PrintingLoggerFactory.INSTANCE;
    }

    /** Whatever else needs the binding comes here. */
    private static void performInitialization() {
        throw Refusal.of("using SLF4J's binding");
    }
}
