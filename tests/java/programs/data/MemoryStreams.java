import static java.nio.charset.StandardCharsets.*;

import java.io.*;
import java.nio.*;
import java.nio.charset.*;
import java.nio.file.Path;
import java.util.*;

/** Readers, writers and coders over memory, and files as names. */
public class MemoryStreams {
    static final String TEXT = "a\u00e9\u20ac\ud83d\ude00\nsecond\r\nthird";

    static void show(Object... values) {
        for (Object value : values) {
            System.out.print((value instanceof byte[] bytes ? Arrays.toString(bytes) : value) + "|");
        }
        System.out.println();
    }

    static void coders() throws IOException {
        for (Charset charset : List.of(UTF_8, US_ASCII, ISO_8859_1, UTF_16, UTF_16LE)) {
            var bytes = new ByteArrayOutputStream();
            try (Writer writer = new OutputStreamWriter(bytes, charset)) {
                writer.write(TEXT);
            }
            var reader = new BufferedReader(new InputStreamReader(new ByteArrayInputStream(bytes.toByteArray()), charset));
            show(bytes.toByteArray(), reader.readLine(), reader.lines().toList(), reader.read());
            show(charset.decode(charset.encode(TEXT)), charset.newEncoder().canEncode('\u20ac'));
        }
        try {
            UTF_8.newDecoder().decode(ByteBuffer.wrap(new byte[] {65, -1}));
        } catch (CharacterCodingException malformed) {
            show(malformed);
        }
        show(Charset.isSupported("utf8"), Charset.isSupported("absent"), "\u20ac".getBytes("windows-1252"));
    }

    static void printing() throws IOException {
        for (Charset charset : List.of(UTF_8, UTF_16)) {
            var bytes = new ByteArrayOutputStream();
            PrintStream stream = new PrintStream(bytes, true, charset);
            stream.println(1.5);
            stream.print('\ud83d');
            stream.print('\ude00');
            stream.printf("%3d|%s%n", 7, null).append("end").write(65);
            stream.close();
            show(bytes.toByteArray(), stream.checkError());
            stream.print("late");
            show(stream.checkError());
        }
        var bytes = new ByteArrayOutputStream();
        PrintStream loud = new PrintStream(bytes) {
            @Override
            public void print(String text) {
                super.print(text.toUpperCase());
            }
        };
        loud.println("quiet");
        PrintWriter writer = new PrintWriter(loud);
        writer.println("buffered");
        show(bytes.toString());
        writer.flush();
        show(bytes.toString(), writer.checkError());
        Writer console = new OutputStreamWriter(System.out, UTF_8);
        console.write("caf\u00e9\n");
        console.flush();
    }

    static void data() throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var out = new DataOutputStream(new BufferedOutputStream(bytes))) {
            out.writeUTF(TEXT);
            out.writeUTF("plain");
            out.writeLong(-2);
            out.writeDouble(0.1);
        }
        var in = new DataInputStream(new BufferedInputStream(new ByteArrayInputStream(bytes.toByteArray())));
        show(in.readUTF(), in.readUTF(), in.readLong(), in.readDouble(), in.read());
        Properties properties = new Properties();
        properties.load(new ByteArrayInputStream("a = 1\n#no\nb:\\u0041".getBytes()));
        show(new TreeMap<>(properties));
    }

    static void names() {
        File file = new File(new File("/a//b/"), "c.txt");
        show(file, file.getName(), file.getParentFile(), file.isAbsolute(), file.getAbsolutePath());
        show(File.separator, File.pathSeparatorChar, file.equals(new File("/a/b", "c.txt")), file.hashCode());
        Path path = Path.of("a", "..", "b//c.txt");
        show(path, path.normalize(), path.getFileName(), path.getParent().resolve("d"), path.getNameCount(), path.toFile());
        show(file.toPath().getRoot(), Path.of("/a").relativize(file.toPath()), path.endsWith("c.txt"), path.hashCode());
    }

    public static void main(String[] args) throws IOException {
        coders();
        printing();
        data();
        names();
    }
}
