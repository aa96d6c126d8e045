package jmlcheck.vm;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** A call of this method runs its overload with one more parameter: the caller's class. */
@Target(ElementType.METHOD)
public @interface WithCaller {}
