package org.junit.jupiter.params.shadow.com.univocity.parsers.common;

import org.junit.jupiter.params.shadow.com.univocity.parsers.common.input.CharInputReader_Patch;

/** JUnit 5's CSV parser would bring a thread, and buffers of a megabyte, into every state. */
class CommonParserSettings_Patch {
    private boolean readInputOnSeparateThread;
    private int inputBufferSize;

    public int getInputBufferSize() {
        return 1024;
    }

    protected CharInputReader_Patch newCharInputReader(int firstWhitespace) {
        readInputOnSeparateThread = false;
        inputBufferSize = getInputBufferSize();
        return real$newCharInputReader(firstWhitespace);
    }

    private native CharInputReader_Patch real$newCharInputReader(int firstWhitespace);
}
