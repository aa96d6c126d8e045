import java.io.*;
import java.net.*;
import java.nio.file.*;
import java.util.logging.*;

/** Calls that would leave the checker. The comment is the call that the error must name. */
public class Outside {
    public static void main(String[] args) throws Exception {
        String name = args[1];
        Path none = null;
        switch (args[0]) {
            case "file" -> new File(name).createNewFile(); // java.io.File
            case "path" -> Files.writeString(Path.of(name), "text"); // java.nio.file.Files.writeString
            case "files" -> Files.createTempFile("a", "b"); // java.nio.file.Files.createTempFile
            case "reader" -> new FileReader(name); // java.io.FileReader
            case "writer" -> new FileWriter(name); // java.io.FileWriter
            case "print-writer" -> new PrintWriter(name); // java.io.PrintWriter
            case "print-stream" -> new PrintStream(name); // java.io.PrintStream
            case "random-access" -> new RandomAccessFile(name, "rw"); // java.io.RandomAccessFile
            case "descriptor" -> new FileOutputStream(FileDescriptor.out); // java.io.FileDescriptor
            case "socket" -> new Socket().bind(null); // java.net.Socket
            case "server" -> new ServerSocket(0); // java.net.ServerSocket
            case "url" -> new URL("file:" + name).openStream(); // java.net.URL.openStream
            case "builder" -> new ProcessBuilder(name).start(); // ProcessBuilder.start
            case "exec" -> Runtime.getRuntime().exec(new String[] {name}); // Runtime.exec
            case "library" -> System.loadLibrary("absent"); // System.loadLibrary
            case "log-file" -> new FileHandler(name); // FileHandler
            default -> throw new IllegalArgumentException(args[0]);
        }
    }
}
