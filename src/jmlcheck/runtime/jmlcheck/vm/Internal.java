package jmlcheck.vm;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** A field that is lock or thread state: its accesses are actions, but never races or writes. */
@Target(ElementType.FIELD)
public @interface Internal {}
