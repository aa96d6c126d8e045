package java.nio.file;

import jmlcheck.vm.Refusal;

final class FileSystems_Patch {
    public static FileSystem getDefault() {
        throw Refusal.of("using a file (java.nio.file)");
    }
}
