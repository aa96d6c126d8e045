package java.util;

final class Arrays$LegacyMergeSort_Patch {
    // The real initialiser reads a system property to set userRequested, which stays false here.
    static {}
}
