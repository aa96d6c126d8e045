package sun.nio.fs;

import jmlcheck.vm.Replaces;

abstract class UnixFileSystem_Patch {
    private final UnixPath_Patch rootDirectory;

    @Replaces
    UnixFileSystem_Patch() {
        rootDirectory = new UnixPath_Patch(this, "/");
    }
}
