package org.junit.jupiter.params.provider;

/** JUnit 6 draws a random text that no table holds, which would make every pass inconclusive. */
class CsvReaderFactory$DefaultFieldModifier_Patch {
    static String NULL_MARKER = "<null marker: 6f1d0c52-93ab-4e07-b8c4-2a75e9d3f160>";
}
