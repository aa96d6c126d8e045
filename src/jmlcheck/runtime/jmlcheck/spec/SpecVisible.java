package jmlcheck.spec;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Tells the compiler driver that a declaration is {@code spec_public} or {@code spec_protected}. */
@Retention(RetentionPolicy.SOURCE)
public @interface SpecVisible {}
