package sun.nio.cs.ext;

import java.nio.charset.spi.CharsetProvider;

/** The JDK finds this provider as a service of another module. */
public final class ExtendedCharsets_Patch {
    public static final CharsetProvider ALL = (CharsetProvider) (Object) new ExtendedCharsets_Patch();
}
