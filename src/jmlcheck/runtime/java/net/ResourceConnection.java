package java.net;

import java.io.ByteArrayInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import jmlcheck.vm.Refusal;
import jmlcheck.vm.Resources;
import jmlcheck.vm.Vm;
import sun.net.www.ParseUtil;

/** Reads a resource. Its URL is made up, so that no answer depends on where the class path lies. */
public final class ResourceConnection extends URLConnection {
    private static final String ROOT = "/class-path/";

    ResourceConnection(URL url) {
        super(url);
    }

    public static URL urlOf(int position, String name) {
        if (!name.isEmpty() && Resources.isFolder(name)) {
            throw Refusal.of("a folder of the class path as a resource (" + name + ")");
        }
        Vm.assumption("The URL of a resource is file:/class-path/N/NAME, even in a jar.");
        return make("file", ROOT + (position + 1) + "/" + ParseUtil.encodePath(name, false));
    }

    public static URL urlInJdk(String name) {
        return make("jrt", "/" + Resources.jdkModule(name) + "/" + name);
    }

    private static URL make(String protocol, String path) {
        try {
            return new URL(protocol, "", path);
        } catch (MalformedURLException impossible) {
            throw new InternalError(impossible);
        }
    }

    static boolean isResource(URL url) {
        return url.getProtocol().equals("jrt")
                || url.getProtocol().equals("file") && url.getPath().matches(ROOT + "\\d{1,9}/.*");
    }

    /** Null if there is no such file. */
    public static InputStream open(int position, String name) {
        return streamOf(content(position, name));
    }

    public static InputStream streamOf(byte[] content) {
        return content == null ? null : new ByteArrayInputStream(content);
    }

    private static byte[] content(int position, String name) {
        String refusal = Resources.refusal(position, name);
        if (refusal != null) {
            Vm.unsupported("the resource \"" + name + "\" is not read, since it " + refusal);
        }
        return Resources.content(position, name);
    }

    private byte[] content() {
        String path = URLDecoder.decode(url.getPath().replace("+", "%2B"), StandardCharsets.UTF_8);
        if (url.getProtocol().equals("jrt")) {
            return Resources.jdkContent(path.substring(path.indexOf('/', 1) + 1));
        }
        int end = path.indexOf('/', ROOT.length());
        int position = Integer.parseInt(path.substring(ROOT.length(), end)) - 1;
        return content(position, path.substring(end + 1));
    }

    @Override
    public void connect() throws IOException {
        if (content() == null) {
            throw new FileNotFoundException(url.getPath() + " (No such file or directory)");
        }
        connected = true;
    }

    @Override
    public InputStream getInputStream() throws IOException {
        connect();
        return streamOf(content());
    }

    @Override
    public long getContentLengthLong() {
        byte[] content = content();
        return content == null ? 0 : content.length;
    }

    @Override
    public long getLastModified() {
        Vm.assumption("A resource was last modified at an unknown time, which is given as 0.");
        return 0;
    }

    @Override
    public String getHeaderField(String name) {
        throw Refusal.of("the header " + name + " of a resource");
    }
}
