package java.nio.charset;

import jmlcheck.vm.Vm;

final class Charset_Patch {
    public static Charset defaultCharset() {
        Vm.assumption("The default charset is UTF-8.");
        return StandardCharsets.UTF_8;
    }
}
