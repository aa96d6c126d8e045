package jmlcheck.spec;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Ties a method or constructor to its contract. javac copies it to bridge methods. */
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.METHOD, ElementType.CONSTRUCTOR})
public @interface Specified {
    /** An index into the run's table of method specifications. */
    int value();
}
