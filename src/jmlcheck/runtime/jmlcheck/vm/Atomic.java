package jmlcheck.vm;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** The value of an atomic class: volatile, and pending entries are redone just before a write. */
@Target(ElementType.FIELD)
public @interface Atomic {}
