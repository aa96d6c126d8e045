package org.mockito.internal.util;

public class Timer_Patch {
    public long durationMillis;
}
