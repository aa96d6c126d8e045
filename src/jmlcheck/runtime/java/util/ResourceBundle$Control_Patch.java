package java.util;

import java.io.IOException;
import java.io.InputStream;
import jmlcheck.vm.Refusal;

class ResourceBundle$Control_Patch {
    /** The real one keeps its lists in a cache of soft references. */
    public List<Locale> getCandidateLocales(String name, Locale locale) {
        Objects.requireNonNull(name);
        String language = locale.getLanguage();
        if (!locale.getScript().isEmpty() || locale.getVariant().contains("_")
                || List.of("zh", "no", "nb", "nn").contains(language)) {
            throw Refusal.of("a resource bundle for the locale " + locale);
        }
        List<Locale> found = new ArrayList<>();
        if (!locale.getVariant().isEmpty()) {
            found.add(Locale.getInstance(language, locale.getCountry(), locale.getVariant()));
        }
        if (!locale.getCountry().isEmpty()) {
            found.add(Locale.getInstance(language, locale.getCountry(), ""));
        }
        if (!language.isEmpty()) {
            found.add(Locale.getInstance(language, "", ""));
        }
        found.add(Locale.ROOT);
        return found;
    }

    /** The real one goes through modules and connections. */
    public ResourceBundle newBundle(String name, Locale locale, String format, ClassLoader loader, boolean reload)
            throws IOException, ReflectiveOperationException {
        ResourceBundle.Control control = (ResourceBundle.Control) (Object) this;
        String bundle = control.toBundleName(name, locale);
        if (format.equals("java.properties")) {
            try (InputStream stream = loader.getResourceAsStream(control.toResourceName(bundle, "properties"))) {
                return stream == null ? null : new PropertyResourceBundle(stream);
            }
        }
        if (!format.equals("java.class")) {
            throw new IllegalArgumentException("unknown format: " + format);
        }
        try {
            var constructor = Class.forName(bundle.replace('/', '.')).asSubclass(ResourceBundle.class).getConstructor();
            constructor.setAccessible(true);
            return constructor.newInstance();
        } catch (ClassNotFoundException absent) {
            return null;
        }
    }
}
