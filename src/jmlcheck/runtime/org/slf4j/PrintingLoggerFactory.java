package org.slf4j;

final class PrintingLoggerFactory implements ILoggerFactory_Patch {
    static final PrintingLoggerFactory INSTANCE = new PrintingLoggerFactory();

    public Logger_Patch getLogger(String name) {
        return LoggerFactory_Patch.getLogger(name);
    }
}
