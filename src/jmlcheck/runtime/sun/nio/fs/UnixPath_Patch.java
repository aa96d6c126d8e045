package sun.nio.fs;

import jmlcheck.vm.Quiet;
import jmlcheck.vm.Refusal;

class UnixPath_Patch {
    @Quiet private String stringValue;
    @Quiet private int hash;

    UnixPath_Patch(UnixFileSystem_Patch system, String name) {}

    private static byte[] encode(UnixFileSystem_Patch system, String name) {
        return Util_Patch.toBytes(name);
    }

    private static byte[] encode(String name) {
        return Util_Patch.toBytes(name);
    }

    byte[] getByteArrayForSysCalls() {
        throw Refusal.of("using a file (java.nio.file)");
    }
}
