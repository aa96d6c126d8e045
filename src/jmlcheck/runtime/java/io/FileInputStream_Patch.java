package java.io;

import jmlcheck.vm.Refusal;

class FileInputStream_Patch {
    private void open0(String name) {
        throw Refusal.of("using a file (java.io.FileInputStream)");
    }
}
