package java.time;

abstract class Clock_Patch {
    // The real initialiser reads the clock, only to make later readings faster.
    static {}

    static Instant currentInstant() {
        return jmlcheck.vm.Clock.instant();
    }
}
