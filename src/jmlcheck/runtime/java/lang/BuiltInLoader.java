package java.lang;

import java.io.InputStream;
import java.net.ResourceConnection;
import java.net.URL;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Objects;
import jmlcheck.vm.Host;
import jmlcheck.vm.Members;
import jmlcheck.vm.Resources;

/** The platform's loader sees the JDK. The application's adds the sources and the class path. */
final class BuiltInLoader extends ClassLoader {
    static final BuiltInLoader PLATFORM = new BuiltInLoader("platform", null);
    static final BuiltInLoader APPLICATION = new BuiltInLoader("app", PLATFORM);

    private BuiltInLoader(String name, ClassLoader parent) {
        super(name, parent);
    }

    /** The JDK's modules hide all their files but the classes. */
    static URL inJdk(String name) {
        return isJdkClassFile(name) ? ResourceConnection.urlInJdk(name) : null;
    }

    private static boolean isJdkClassFile(String name) {
        return name.endsWith(".class") && Resources.jdkModule(name) != null;
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        Class<?> found = name.startsWith("[") ? null : Members.forName(name);
        if (found == null || this == PLATFORM && !Host.isJdkClass(found)) {
            throw new ClassNotFoundException(name);
        }
        return found;
    }

    private int[] positions(String name) {
        return this == PLATFORM ? new int[0] : Resources.positions(Objects.requireNonNull(name));
    }

    @Override
    protected URL findResource(String name) {
        int[] positions = positions(name);
        return positions.length == 0 ? null : ResourceConnection.urlOf(positions[0], name);
    }

    @Override
    protected Enumeration<URL> findResources(String name) {
        List<URL> found = new ArrayList<>();
        for (int position : positions(name)) {
            found.add(ResourceConnection.urlOf(position, name));
        }
        return Collections.enumeration(found);
    }

    /** It makes no URL, so it needs no assumption about one. */
    @Override
    public InputStream getResourceAsStream(String name) {
        if (isJdkClassFile(name)) {
            return ResourceConnection.streamOf(Resources.jdkContent(name));
        }
        int[] positions = positions(name);
        return positions.length == 0 ? null : ResourceConnection.open(positions[0], name);
    }
}
