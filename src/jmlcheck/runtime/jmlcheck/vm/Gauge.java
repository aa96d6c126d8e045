package jmlcheck.vm;

/** A number that threads can block on, by {@link Vm#awaitLevel}. It is lock state. */
public final class Gauge {
    @Internal public volatile long level;
}
