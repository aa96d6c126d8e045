package java.nio.charset;

import java.util.Locale;
import java.util.Set;
import jmlcheck.vm.Quiet;
import jmlcheck.vm.Vm;
import sun.nio.cs.ext.ExtendedCharsets_Patch;

final class Charset_Patch {
    @Quiet Set<String> aliasSet;

    /** The real one writes to several caches. */
    private static Charset lookup(String name) {
        return switch (name == null ? "" : name.toUpperCase(Locale.ROOT)) {
            case "UTF-8", "UTF8" -> StandardCharsets.UTF_8;
            case "US-ASCII", "ASCII" -> StandardCharsets.US_ASCII;
            case "ISO-8859-1", "ISO8859_1", "LATIN1" -> StandardCharsets.ISO_8859_1;
            case "UTF-16" -> StandardCharsets.UTF_16;
            case "UTF-16BE" -> StandardCharsets.UTF_16BE;
            case "UTF-16LE" -> StandardCharsets.UTF_16LE;
            default -> real$lookup(name);
        };
    }

    private static native Charset real$lookup(String name);

    private static Charset lookupExtendedCharset(String name) {
        return ExtendedCharsets_Patch.ALL.charsetForName(name);
    }

    private static Charset lookupViaProviders(String name) {
        Vm.assumption("The class path provides no charsets.");
        return null;
    }

    public static Charset defaultCharset() {
        Vm.assumption("The default charset is UTF-8.");
        return StandardCharsets.UTF_8;
    }
}
