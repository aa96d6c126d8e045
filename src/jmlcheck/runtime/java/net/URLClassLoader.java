package java.net;

import java.io.Closeable;
import java.io.IOException;
import jmlcheck.vm.Refusal;

/** It has no URLs of its own, so it only delegates. */
public class URLClassLoader extends ClassLoader implements Closeable {
    public URLClassLoader(String name, URL[] urls, ClassLoader parent) {
        super(name, parent);
        if (urls.length > 0) {
            throw Refusal.of("a URLClassLoader with URLs of its own");
        }
    }

    public URLClassLoader(URL[] urls, ClassLoader parent) {
        this(null, urls, parent);
    }

    public URLClassLoader(URL[] urls) {
        this(null, urls, getSystemClassLoader());
    }

    public URL[] getURLs() {
        return new URL[0];
    }

    /** The real one can load in parallel, so it does not lock itself. */
    @Override
    protected Object getClassLoadingLock(String className) {
        return getClass() == URLClassLoader.class ? new Object() : this;
    }

    @Override
    public void close() throws IOException {}
}
