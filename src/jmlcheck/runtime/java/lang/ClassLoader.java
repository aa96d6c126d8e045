package java.lang;

import jmlcheck.vm.Members;

/** The one loader of the sources and the class path. A program cannot make another. */
public abstract class ClassLoader {
    private static final class Application extends ClassLoader {
        static final ClassLoader INSTANCE = new Application();

        Application() {
            super(0);
        }
    }

    /** No real constructor has this signature, so that calling one of those is an error. */
    private ClassLoader(int unused) {}

    public static ClassLoader getSystemClassLoader() {
        return Application.INSTANCE;
    }

    public String getName() {
        return "app";
    }

    public Class<?> loadClass(String name) throws ClassNotFoundException {
        Class<?> found = name.startsWith("[") ? null : Members.forName(name);
        if (found == null) {
            throw new ClassNotFoundException(name);
        }
        return found;
    }
}
