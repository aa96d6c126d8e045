package java.io;

import jmlcheck.vm.Refusal;

class FileOutputStream_Patch {
    private void open0(String name, boolean appends) {
        throw Refusal.of("using a file (java.io.FileOutputStream)");
    }
}
