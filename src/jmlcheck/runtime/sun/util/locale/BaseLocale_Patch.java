package sun.util.locale;

import java.util.Objects;
import jmlcheck.vm.Host;
import jmlcheck.vm.Replaces;

/** Has no cache. Its parts are interned, since the JDK compares them by identity. */
public final class BaseLocale_Patch {
    private final String language;
    private final String script;
    private final String region;
    private final String variant;

    static {}

    @Replaces
    private BaseLocale_Patch(String language, String script, String region, String variant) {
        this.language = language;
        this.script = script;
        this.region = region;
        this.variant = variant;
    }

    /** For literals in their normal form. */
    public static BaseLocale of(String language, String script, String region, String variant) {
        return (BaseLocale) (Object) new BaseLocale_Patch(language, script, region, variant);
    }

    public static BaseLocale getInstance(String language, String script, String region, String variant) {
        return of(
                Host.intern(BaseLocale.convertOldISOCodes(LocaleUtils.toLowerString(Objects.toString(language, "")))),
                Host.intern(LocaleUtils.toTitleString(Objects.toString(script, ""))),
                Host.intern(LocaleUtils.toUpperString(Objects.toString(region, ""))),
                Host.intern(Objects.toString(variant, "")));
    }

    /** A copy takes the cached value. */
    @Override
    public int hashCode() {
        return new BaseLocale_Patch(language, script, region, variant).real$hashCode();
    }

    private native int real$hashCode();
}
