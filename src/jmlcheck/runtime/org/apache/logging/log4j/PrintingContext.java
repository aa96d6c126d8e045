package org.apache.logging.log4j;

import jmlcheck.vm.Log;
import org.apache.logging.log4j.message.MessageFactory_Patch;
import org.apache.logging.log4j.spi.ExtendedLogger_Patch;
import org.apache.logging.log4j.spi.LoggerContext_Patch;

final class PrintingContext implements LoggerContext_Patch {
    static final PrintingContext INSTANCE = new PrintingContext();

    public ExtendedLogger_Patch getLogger(String name) {
        Log log = Log.named(name);
        if (log.log4j == null) {
            // Making it may run an initialiser, during which another thread may ask too.
            PrintingLogger made = new PrintingLogger(name, null);
            log.log4j = log.log4j == null ? made : log.log4j;
        }
        return (ExtendedLogger_Patch) log.log4j;
    }

    public ExtendedLogger_Patch getLogger(String name, MessageFactory_Patch factory) {
        return factory == null ? getLogger(name) : new PrintingLogger(name, factory);
    }

    public boolean hasLogger(String name) {
        Log log = Log.existing(name);
        return log != null && log.log4j != null;
    }
}
