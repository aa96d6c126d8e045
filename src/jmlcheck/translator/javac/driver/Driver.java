import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import com.sun.source.util.Trees;
import com.sun.tools.javac.api.ClientCodeWrapper;
import com.sun.tools.javac.api.JavacTaskImpl;
import com.sun.tools.javac.api.JavacTool;
import com.sun.tools.javac.code.Symbol;
import com.sun.tools.javac.comp.Todo;
import com.sun.tools.javac.tree.JCTree;
import com.sun.tools.javac.util.Context;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import javax.tools.Diagnostic;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;

/**
 * Runs this JDK's javac. Unlike the command, it tells the exact offset of each error and the source
 * of each class, and it lets clauses see private members.
 *
 * <p>The arguments are javac's options. Files hold fields, each a 32-bit length and that many bytes.
 * The file {@code request} has the path and the text of each source. If there is a folder {@code src},
 * the texts are read from there instead. The file {@code reply} gets records of five fields:
 * {@code class}, source index, name, path of a generated source, class file;
 * or {@code error}, source index, line, offset in code points, message; or {@code entry} or
 * {@code package}, with a part of the class path or a package that was listed there as the third field.
 * An index or position that is not known is negative.
 *
 * <p>If there is a file {@code earlier}, each source that is compiled also gets a record {@code outline},
 * source index, declarations, opened types. That file is empty, or has three fields for each source:
 * those two from the last compilation, and whether the source was edited since.
 * While those of the edited sources stay the same, no other source is compiled.
 */
public final class Driver implements TaskListener {
    private static final long STACK_BYTES = 16 << 20;
    private static final Path GENERATED = Path.of("generated").toAbsolutePath();
    private static final Path EARLIER = Path.of("earlier");

    private final JavacTool tool = JavacTool.create();
    private final StandardJavaFileManager files =
            tool.getStandardFileManager(null, Locale.ROOT, StandardCharsets.UTF_8);
    private final List<JavaFileObject> sources = new ArrayList<>();
    private final Map<FileObject, Integer> indexes = new HashMap<>();
    private final List<Diagnostic<? extends JavaFileObject>> errors = new ArrayList<>();
    private final ByteArrayOutputStream reply = new ByteArrayOutputStream();
    private final Set<String> listedPackages = new HashSet<>();
    /** Empty once it is clear that every source must be compiled. */
    private final Map<FileObject, Earlier> earlier = new HashMap<>();
    private final Rewrites rewrites = new Rewrites();
    private JavaFileObject current;

    private record Earlier(String declarations, String openedTypes, boolean isEdited) {}

    /** A source that is in no file. javac would wrap one that it does not trust, and so change its identity. */
    @ClientCodeWrapper.Trusted
    private static final class Text extends SimpleJavaFileObject {
        private final String path;
        private final String text;

        Text(String path, String text) {
            super(Path.of(path).toUri(), Kind.SOURCE);
            this.path = path;
            this.text = text;
        }

        @Override
        public String getName() {
            return path;
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return text;
        }
    }

    public static void main(String[] options) {
        Runnable job = () -> {
            try {
                new Driver().run(List.of(options));
            } catch (IOException failure) {
                System.err.println(failure);
            }
        };
        new Thread(null, job, "javac", STACK_BYTES).start();
    }

    private void run(List<String> options) throws IOException {
        List<String> request = readFields(Path.of("request"));
        boolean areOnDisk = Files.exists(Path.of("src"));
        for (int at = 0; at < request.size(); at += 2) {
            String path = request.get(at);
            sources.add(areOnDisk
                    ? files.getJavaFileObjects(path).iterator().next()
                    : new Text(path, request.get(at + 1)));
            indexes.put(sources.get(at / 2), at / 2);
        }
        List<String> fields = Files.exists(EARLIER) ? readFields(EARLIER) : List.of();
        for (int at = 0; at < fields.size(); at += 3) {
            boolean isEdited = Boolean.parseBoolean(fields.get(at + 2));
            earlier.put(sources.get(at / 3), new Earlier(fields.get(at), fields.get(at + 1), isEdited));
        }
        JavaFileManager manager = collectingClasses();
        try {
            compile(manager, options);
            for (Diagnostic<? extends JavaFileObject> error : errors) {
                reportError(error);
            }
            reportReads();
        } catch (RuntimeException | StackOverflowError | OutOfMemoryError crash) {
            Throwable cause = crash;
            while (cause.getCause() != null) {
                cause = cause.getCause();
            }
            String message = cause instanceof StackOverflowError
                    ? "the code is nested too deeply for javac"
                    : "javac failed: " + cause;
            record("error", current, -1, -1, message.getBytes(StandardCharsets.UTF_8));
        }
        Files.write(Path.of("reply"), reply.toByteArray());
    }

    private static List<String> readFields(Path file) throws IOException {
        List<String> fields = new ArrayList<>();
        ByteBuffer data = ByteBuffer.wrap(Files.readAllBytes(file));
        while (data.hasRemaining()) {
            int length = data.getInt();
            fields.add(new String(data.array(), data.position(), length, StandardCharsets.UTF_8));
            data.position(data.position() + length);
        }
        return fields;
    }

    /**
     * Names keep their Java meaning wherever they have one: only a clause that fails to compile gets a
     * second try, with private members in sight.
     */
    private void compile(JavaFileManager manager, List<String> options) throws IOException {
        Set<String> failed = attempt(manager, options, Set.of());
        if (!failed.isEmpty()) {
            attempt(manager, options, failed);
        }
    }

    /** Returns the clauses that failed and deserve another try. */
    private Set<String> attempt(JavaFileManager manager, List<String> options, Set<String> unrestricted)
            throws IOException {
        errors.clear();
        Context context = new Context();
        ClauseAccess.install(context, unrestricted, rewrites);
        OlderReleases.install(context, options);
        JavacTaskImpl task = (JavacTaskImpl) tool.getTask(new StringWriter(), manager, diagnostic -> {
            if (diagnostic.getKind() == Diagnostic.Kind.ERROR) {
                errors.add(diagnostic);
                if (diagnostic instanceof ClientCodeWrapper.DiagnosticSourceUnwrapper wrapped
                        && ((ClauseAccess) ClauseAccess.instance(context)).isInClause()) {
                    rewrites.noteMismatch(wrapped.d);
                }
            }
        }, options, null, sources, context);
        task.addTaskListener(this);
        Iterable<? extends CompilationUnitTree> units = task.parse();
        if (!errors.isEmpty()) {
            return Set.of();
        }
        ClauseAccess access = (ClauseAccess) ClauseAccess.instance(context);
        units.forEach(access::addUnit);
        units.forEach(unit -> rewrites.apply((JCTree.JCCompilationUnit) unit, context));
        Map<JavaFileObject, String> outlines = Files.exists(EARLIER) ? outline(task, units) : Map.of();
        // The declarations of the others stay in sight.
        Todo.instance(context).removeIf(each -> isKept(each.toplevel.sourcefile));
        task.analyze();
        if (rewrites.takeNews()) {
            return attempt(manager, options, unrestricted);
        }
        if (!errors.isEmpty()) {
            return access.clausesToRetry(errors, Trees.instance(task).getSourcePositions());
        }
        for (JavaFileObject source : earlier.isEmpty() ? List.<JavaFileObject>of() : sources) {
            String before = earlier.get(source).openedTypes();
            if (isKept(source)) {
                access.typesOpenedBy(source).addAll(List.of(before.split(" ")));
            } else if (!before.equals(String.join(" ", access.typesOpenedBy(source)))) {
                earlier.clear();
                compile(manager, options);
                return Set.of();
            }
        }
        access.prepareForGeneration();
        task.generate();
        for (JavaFileObject source : outlines.keySet()) {
            String opened = String.join(" ", access.typesOpenedBy(source));
            record("outline", source, outlines.get(source), opened, new byte[0]);
        }
        return Set.of();
    }

    /** Gives the declarations of the sources to compile, which are all if an edit has changed some. */
    private Map<JavaFileObject, String> outline(
            JavacTaskImpl task, Iterable<? extends CompilationUnitTree> units) throws IOException {
        task.enter();
        Map<JavaFileObject, String> outlines = new HashMap<>();
        if (!errors.isEmpty()) {
            earlier.clear();
            return outlines;
        }
        for (CompilationUnitTree unit : units) {
            JavaFileObject source = unit.getSourceFile();
            if (!isKept(source)) {
                outlines.put(source, Outline.of(unit, task.getElements()));
                if (!earlier.isEmpty() && !earlier.get(source).declarations().equals(outlines.get(source))) {
                    earlier.clear();
                    return outline(task, units);
                }
            }
        }
        return outlines;
    }

    private boolean isKept(JavaFileObject source) {
        return earlier.containsKey(source) && !earlier.get(source).isEdited();
    }

    @Override
    public void started(TaskEvent event) {
        if (event.getSourceFile() != null) {
            current = event.getSourceFile();
        }
        if (event.getKind() == TaskEvent.Kind.GENERATE) {
            ClauseAccess.unnumberBridges((Symbol.ClassSymbol) event.getTypeElement());
        }
    }

    private JavaFileManager collectingClasses() {
        return new ForwardingJavaFileManager<>(files) {
            @Override
            public Iterable<JavaFileObject> list(
                    Location location, String name, Set<JavaFileObject.Kind> kinds, boolean recurse)
                    throws IOException {
                if (location == StandardLocation.CLASS_PATH) {
                    listedPackages.add(name);
                }
                return super.list(location, name, kinds, recurse);
            }

            @Override
            public JavaFileObject getJavaFileForOutput(
                    Location location, String name, JavaFileObject.Kind kind, FileObject source)
                    throws IOException {
                if (kind != JavaFileObject.Kind.CLASS) {
                    return super.getJavaFileForOutput(location, name, kind, source);
                }
                return new SimpleJavaFileObject(URI.create("reply:/class"), kind) {
                    @Override
                    public OutputStream openOutputStream() {
                        return new ByteArrayOutputStream() {
                            @Override
                            public void close() throws IOException {
                                record("class", source, name.replace('.', '/'), generatedPath(source), toByteArray());
                            }
                        };
                    }
                };
            }
        };
    }

    /** Empty unless a processor made this source. */
    private String generatedPath(FileObject source) {
        if (source == null || indexes.containsKey(source)) {
            return "";
        }
        Path path = Path.of(source.getName()).toAbsolutePath();
        return "<generated>/" + (path.startsWith(GENERATED) ? GENERATED.relativize(path) : path.getFileName());
    }

    private void reportReads() throws IOException {
        for (Path entry : files.getLocationAsPaths(StandardLocation.CLASS_PATH)) {
            // A relative entry is jmlcheck's own library, in the working folder.
            if (entry.isAbsolute()) {
                record("entry", null, entry, "", new byte[0]);
            }
        }
        for (String name : listedPackages) {
            record("package", null, name, "", new byte[0]);
        }
    }

    private void reportError(Diagnostic<? extends JavaFileObject> error) throws IOException {
        int offset = (int) error.getPosition();
        if (offset >= 0) {
            CharSequence text = error.getSource().getCharContent(true);
            offset = Character.codePointCount(text, 0, Math.min(offset, text.length()));
        }
        String generated = generatedPath(error.getSource());
        String where = generated.isEmpty() ? "" : generated + ":" + error.getLineNumber() + ": ";
        byte[] message = (where + error.getMessage(Locale.ROOT)).getBytes(StandardCharsets.UTF_8);
        record("error", error.getSource(), error.getLineNumber(), offset, message);
    }

    private void record(String kind, FileObject source, Object first, Object second, byte[] body)
            throws IOException {
        DataOutputStream out = new DataOutputStream(reply);
        for (Object field : List.of(kind, indexes.getOrDefault(source, -1), first, second)) {
            byte[] bytes = field.toString().getBytes(StandardCharsets.UTF_8);
            out.writeInt(bytes.length);
            out.write(bytes);
        }
        out.writeInt(body.length);
        out.write(body);
    }
}
