package jmlcheck.spec;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Marks a field that has the modifier {@code benign_race}. */
@Retention(RetentionPolicy.CLASS)
public @interface BenignRace {}
