package java.io;

import jmlcheck.vm.Refusal;

class RandomAccessFile_Patch {
    private void open0(String name, int mode) {
        throw Refusal.of("using a file (java.io.RandomAccessFile)");
    }
}
