package java.util.logging;

import jmlcheck.vm.Replaces;

public class SimpleFormatter_Patch extends Formatter_Patch {
    private final String format;

    /** The real one looks for the pattern in the configuration too. */
    @Replaces
    public SimpleFormatter_Patch() {
        String standard = "%1$tb %1$td, %1$tY %1$tl:%1$tM:%1$tS %1$Tp %2$s%n%4$s: %5$s%6$s%n";
        format = System.getProperty("java.util.logging.SimpleFormatter.format", standard);
    }
}
