package org.apache.logging.log4j.util;

/** Lets the models name the jar's interface, and repeats its one method. */
public interface Supplier_Patch<T> {
    T get();
}
