package java.util;

final class Tripwire_Patch {
    // The real initialiser reads a system property to set ENABLED, which stays false here.
    static {}
}
