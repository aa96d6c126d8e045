package java.io;

import jmlcheck.vm.Refusal;
import jmlcheck.vm.Replaces;

/** A File is only a name. Whatever asks the disk is a native method, and so is refused. */
final class UnixFileSystem_Patch {
    private final char slash;
    private final char colon;

    static {}

    @Replaces
    UnixFileSystem_Patch() {
        slash = '/';
        colon = ':';
    }

    public String resolve(File file) {
        return file.isAbsolute() ? file.getPath() : resolve(System.getProperty("user.dir"), file.getPath());
    }

    public native String resolve(String parent, String child);

    public boolean hasBooleanAttributes(File file, int attributes) {
        throw Refusal.of("using a file (java.io.File)");
    }

    public String canonicalize(String path) {
        throw Refusal.of("using a file (java.io.File)");
    }
}
