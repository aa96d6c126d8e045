package jmlcheck.vm;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** A field whose accesses are never actions, races or writes: a benign cache, or one thread's own. */
@Target(ElementType.FIELD)
public @interface Quiet {}
