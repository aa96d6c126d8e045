package sun.nio.fs;

import java.nio.file.FileSystem;
import java.nio.file.spi.FileSystemProvider;
import jmlcheck.vm.Refusal;

/** A file system whose paths are only names. All that would ask the disk goes through the provider. */
public final class PathNames extends UnixFileSystem_Patch {
    public static final FileSystem SYSTEM = (FileSystem) (Object) new PathNames();

    private PathNames() {}

    public FileSystemProvider provider() {
        throw Refusal.of("using a file (java.nio.file)");
    }

    public java.util.Set<String> supportedFileAttributeViews() {
        throw Refusal.of("using a file (java.nio.file)");
    }

    byte[] defaultDirectory() {
        return Util_Patch.toBytes(System.getProperty("user.dir"));
    }
}
