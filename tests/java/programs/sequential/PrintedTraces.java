import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;

/** The text of stack traces that the program can read back. */
public class PrintedTraces {
    static RuntimeException inner() {
        return new IllegalStateException("inner");
    }

    static RuntimeException outer() {
        RuntimeException outer = new RuntimeException("outer", inner());
        outer.addSuppressed(new Error("aside", inner()));
        return outer;
    }

    static void printed() {
        StringWriter text = new StringWriter();
        outer().printStackTrace(new PrintWriter(text));
        System.out.print(text);

        RuntimeException first = inner();
        first.initCause(new RuntimeException("second", first));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        first.printStackTrace(new PrintStream(bytes));
        System.out.print(bytes);
    }

    public static void main(String[] args) {
        switch (args[0]) {
            case "printed" -> printed();
        }
    }
}
