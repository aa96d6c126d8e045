package java.net;

import jmlcheck.vm.Refusal;

final class URL_Patch {
    private URLStreamHandler handler;

    // The real one sets up the search for handlers.
    static {}

    static URLStreamHandler getURLStreamHandler(String protocol) {
        return ProtocolHandler.of(protocol);
    }

    public static void setURLStreamHandlerFactory(URLStreamHandlerFactory factory) {
        throw Refusal.of("a URLStreamHandlerFactory");
    }

    /** With no cache, and so no lock. */
    @Override
    public int hashCode() {
        return handler.hashCode((URL) (Object) this);
    }

    InetAddress getHostAddress() {
        String host = ((URL) (Object) this).getHost();
        if (host != null && !host.isEmpty()) {
            throw Refusal.of("comparing or hashing a URL, which asks the network for its host,");
        }
        return null;
    }
}
