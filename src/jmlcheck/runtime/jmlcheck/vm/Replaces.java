package jmlcheck.vm;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** A patch's constructor that replaces the real one. Any other only stands for the real one. */
@Target(ElementType.CONSTRUCTOR)
public @interface Replaces {}
