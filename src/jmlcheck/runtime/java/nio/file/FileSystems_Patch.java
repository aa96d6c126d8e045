package java.nio.file;

import sun.nio.fs.PathNames;

final class FileSystems_Patch {
    public static FileSystem getDefault() {
        return PathNames.SYSTEM;
    }
}
