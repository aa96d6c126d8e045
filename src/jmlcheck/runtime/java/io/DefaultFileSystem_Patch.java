package java.io;

import jmlcheck.vm.Refusal;

final class DefaultFileSystem_Patch {
    public static FileSystem getFileSystem() {
        throw Refusal.of("using a file (java.io.File)");
    }
}
