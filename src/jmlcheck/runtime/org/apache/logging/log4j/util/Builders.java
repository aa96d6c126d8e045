package org.apache.logging.log4j.util;

/** A buffer for each thread. */
final class Builders extends ThreadLocal<StringBuilder> {
    @Override
    protected StringBuilder initialValue() {
        return new StringBuilder();
    }
}
