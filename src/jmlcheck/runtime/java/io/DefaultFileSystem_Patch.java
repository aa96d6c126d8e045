package java.io;

final class DefaultFileSystem_Patch {
    public static FileSystem getFileSystem() {
        return (FileSystem) (Object) new UnixFileSystem_Patch();
    }
}
