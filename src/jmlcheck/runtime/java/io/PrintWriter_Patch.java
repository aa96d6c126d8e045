package java.io;

import jmlcheck.vm.Replaces;

/** On the console it needs no buffers and no encoder. */
class PrintWriter_Patch {
    private PrintStream psOut;

    public PrintWriter_Patch(Writer out, boolean autoFlush) {}

    @Replaces
    public PrintWriter_Patch(OutputStream out, boolean autoFlush) {
        this(out, autoFlush, java.nio.charset.Charset.defaultCharset());
    }

    @Replaces
    public PrintWriter_Patch(OutputStream out, boolean autoFlush, java.nio.charset.Charset charset) {
        this(
                out instanceof PrintStream stream && stream.isConsole()
                        ? new ConsoleWriter()
                        : new BufferedWriter(new OutputStreamWriter(out, charset)),
                autoFlush);
        if (out instanceof PrintStream stream && !stream.isConsole()) {
            psOut = stream;
        }
    }
}
