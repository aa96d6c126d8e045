package java.net;

import jmlcheck.vm.Refusal;

/** Lets a URL be a value. Only that of a resource can be opened. */
final class ProtocolHandler extends URLStreamHandler {
    private final int defaultPort;

    private ProtocolHandler(int defaultPort) {
        this.defaultPort = defaultPort;
    }

    /** Null if a JVM has none either. */
    static URLStreamHandler of(String protocol) {
        return switch (protocol) {
            case "file", "jrt" -> new ProtocolHandler(-1);
            case "ftp" -> new ProtocolHandler(21);
            case "http" -> new ProtocolHandler(80);
            case "https" -> new ProtocolHandler(443);
            case "jar", "jmod", "mailto" -> throw Refusal.of("a URL of the protocol " + protocol);
            default -> null;
        };
    }

    @Override
    protected int getDefaultPort() {
        return defaultPort;
    }

    @Override
    protected URLConnection openConnection(URL url) {
        if (!ResourceConnection.isResource(url)) {
            throw Refusal.of("opening a URL that is no resource of the class path");
        }
        return new ResourceConnection(url);
    }

    @Override
    protected URLConnection openConnection(URL url, Proxy proxy) {
        return openConnection(url);
    }
}
