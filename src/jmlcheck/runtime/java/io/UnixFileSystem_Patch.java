package java.io;

import jmlcheck.vm.Host;
import jmlcheck.vm.Members;
import jmlcheck.vm.Refusal;
import jmlcheck.vm.Replaces;
import jmlcheck.vm.Vm;

/** A File is only a name. What else would ask the disk is a native method, and so is refused. */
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
        return probe();
    }

    public boolean checkAccess(File file, int access) {
        return probe();
    }

    public boolean createDirectory(File file) {
        return probe();
    }

    public String canonicalize(String path) {
        probe();
        return path;
    }

    /** A library that looks round the machine as it starts finds nothing. Any other use is refused. */
    private static boolean probe() {
        String[] frame;
        for (int depth = 0; (frame = Vm.frame(depth)) != null; depth++) {
            boolean hasSource = frame.length > 0 && !frame[3].equals("-1");
            if (hasSource) {
                break;
            }
            if (frame.length > 0 && frame[1].equals("<clinit>") && !Host.isJdkClass(Members.forName(frame[0]))) {
                Vm.assumption("A library's static initialiser finds no file, and can make no folder.");
                return false;
            }
        }
        throw Refusal.of("using a file (java.io.File)");
    }
}
