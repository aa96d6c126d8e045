package org.awaitility;

import java.util.concurrent.TimeUnit;

/** Changes nothing. It lets the models name the jar's class, which they are compiled without. */
public class Duration_Patch {
    public native long getValue();

    public native TimeUnit getTimeUnit();
}
