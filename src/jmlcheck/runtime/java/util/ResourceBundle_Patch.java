package java.util;

/** Bundles come from the class path. None is cached, so threads do not meet in a look-up. */
abstract class ResourceBundle_Patch {
    private Locale locale;
    private String name;

    // The real initialiser makes the cache, and opens a back door.
    static {}

    public static ResourceBundle getBundle(String name) {
        return getBundle(name, Locale.getDefault());
    }

    public static ResourceBundle getBundle(String name, Locale locale) {
        return getBundle(name, locale, ClassLoader.getSystemClassLoader());
    }

    public static ResourceBundle getBundle(String name, Locale locale, ClassLoader loader) {
        return getBundle(name, locale, loader, new ResourceBundle.Control());
    }

    public static ResourceBundle getBundle(String name, ResourceBundle.Control control) {
        return getBundle(name, Locale.getDefault(), control);
    }

    public static ResourceBundle getBundle(String name, Locale locale, ResourceBundle.Control control) {
        return getBundle(name, locale, ClassLoader.getSystemClassLoader(), control);
    }

    public static ResourceBundle getBundle(
            String name, Locale locale, ClassLoader loader, ResourceBundle.Control control) {
        Objects.requireNonNull(loader);
        ResourceBundle root = null;
        Locale tried = Objects.requireNonNull(locale);
        for (; tried != null; tried = control.getFallbackLocale(name, tried)) {
            List<Locale> candidates = control.getCandidateLocales(name, tried);
            ResourceBundle found = chain(name, candidates, loader, control);
            if (found != null && (!found.getLocale().equals(Locale.ROOT) || candidates.size() == 1)) {
                return found;
            }
            root = root == null ? found : root;
        }
        if (root == null) {
            throw new MissingResourceException(
                    "Can't find bundle for base name " + name + ", locale " + locale, name + "_" + locale, "");
        }
        return root;
    }

    /** The most specific bundle, with the others as its ancestors. */
    private static ResourceBundle chain(
            String name, List<Locale> candidates, ClassLoader loader, ResourceBundle.Control control) {
        ResourceBundle last = null;
        for (int i = candidates.size() - 1; i >= 0; i--) {
            ResourceBundle bundle = load(name, candidates.get(i), loader, control);
            if (bundle != null) {
                ((ResourceBundle_Patch) (Object) bundle).name = name;
                ((ResourceBundle_Patch) (Object) bundle).locale = candidates.get(i);
                if (bundle.parent == null && last != null) {
                    bundle.setParent(last);
                }
                last = bundle;
            }
        }
        return last;
    }

    private static ResourceBundle load(
            String name, Locale locale, ClassLoader loader, ResourceBundle.Control control) {
        for (String format : control.getFormats(name)) {
            try {
                ResourceBundle bundle = control.newBundle(name, locale, format, loader, false);
                if (bundle != null) {
                    return bundle;
                }
            } catch (Exception | LinkageError unusable) {
                // As on a JVM, it counts as absent.
            }
        }
        return null;
    }

    public static void clearCache() {}

    public static void clearCache(ClassLoader loader) {
        Objects.requireNonNull(loader);
    }
}
