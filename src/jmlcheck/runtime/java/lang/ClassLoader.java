package java.lang;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** A program's own loader can delegate and find resources, but cannot define a class. */
public abstract class ClassLoader {
    private final String name;
    private final ClassLoader parent;

    protected ClassLoader(String name, ClassLoader parent) {
        if (name != null && name.isEmpty()) {
            throw new IllegalArgumentException("name must be non-empty or null");
        }
        this.name = name;
        this.parent = parent;
    }

    protected ClassLoader(ClassLoader parent) {
        this(null, parent);
    }

    protected ClassLoader() {
        this(null, getSystemClassLoader());
    }

    public static ClassLoader getSystemClassLoader() {
        return BuiltInLoader.APPLICATION;
    }

    public static ClassLoader getPlatformClassLoader() {
        return BuiltInLoader.PLATFORM;
    }

    public String getName() {
        return name;
    }

    public final ClassLoader getParent() {
        return parent;
    }

    public final Module getUnnamedModule() {
        return Module.unnamed(this);
    }

    // Classes

    public Class<?> loadClass(String name) throws ClassNotFoundException {
        return loadClass(name, false);
    }

    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        synchronized (getClassLoadingLock(name)) {
            try {
                return (parent == null ? BuiltInLoader.PLATFORM : parent).loadClass(name, false);
            } catch (ClassNotFoundException absent) {
                return findClass(name);
            }
        }
    }

    protected Object getClassLoadingLock(String className) {
        return this;
    }

    protected Class<?> findClass(String name) throws ClassNotFoundException {
        throw new ClassNotFoundException(name);
    }

    protected final Class<?> findSystemClass(String name) throws ClassNotFoundException {
        return getSystemClassLoader().loadClass(name);
    }

    protected final void resolveClass(Class<?> type) {
        Objects.requireNonNull(type);
    }

    // Resources

    public URL getResource(String name) {
        Objects.requireNonNull(name);
        URL inherited = parent == null ? BuiltInLoader.inJdk(name) : parent.getResource(name);
        return inherited != null ? inherited : findResource(name);
    }

    public Enumeration<URL> getResources(String name) throws IOException {
        Objects.requireNonNull(name);
        List<URL> found = new ArrayList<>();
        if (parent != null) {
            found.addAll(Collections.list(parent.getResources(name)));
        } else if (BuiltInLoader.inJdk(name) != null) {
            found.add(BuiltInLoader.inJdk(name));
        }
        found.addAll(Collections.list(findResources(name)));
        return Collections.enumeration(found);
    }

    public Stream<URL> resources(String name) {
        try {
            return Collections.list(getResources(name)).stream();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    public InputStream getResourceAsStream(String name) {
        URL url = getResource(name);
        try {
            return url == null ? null : url.openStream();
        } catch (IOException unreadable) {
            return null;
        }
    }

    protected URL findResource(String name) {
        return null;
    }

    protected Enumeration<URL> findResources(String name) throws IOException {
        return Collections.emptyEnumeration();
    }

    public static URL getSystemResource(String name) {
        return getSystemClassLoader().getResource(name);
    }

    public static Enumeration<URL> getSystemResources(String name) throws IOException {
        return getSystemClassLoader().getResources(name);
    }

    public static InputStream getSystemResourceAsStream(String name) {
        return getSystemClassLoader().getResourceAsStream(name);
    }
}
