import com.sun.tools.javac.code.Source;
import com.sun.tools.javac.comp.Attr;
import com.sun.tools.javac.jvm.Target;
import com.sun.tools.javac.parser.JavacParser;
import com.sun.tools.javac.parser.ParserFactory;
import com.sun.tools.javac.parser.ScannerFactory;
import com.sun.tools.javac.util.Context;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Lets {@code --release} and {@code --source} choose the language and the API, and nothing else.
 *
 * <p>A woven source is parsed as this JDK's Java, since clauses become {@code var} and switch
 * expressions. The bytecode is this JDK's too: for an older JVM, javac would reach private members and
 * join strings by calls that a clause may not make.
 */
final class OlderReleases extends ParserFactory {
    private static final List<String> MARKS_OF_WEAVING = List.of("$jml$", "jmlcheck.spec.");
    private static final String JOINS_STRINGS = "java/lang/invoke/StringConcatFactory.class";

    private final Context context;
    private ParserFactory newest;

    private OlderReleases(Context context) {
        super(context);
        this.context = context;
    }

    /** Call it before javac reads the options. */
    static void install(Context context, List<String> options) throws IOException {
        if (options.stream().noneMatch(each -> each.startsWith("--release=") || each.startsWith("--source="))) {
            return;
        }
        // A context with no options makes the default target, and this one hands it on.
        Target.instance(new Context() {
            @Override
            public <T> void put(Key<T> key, T part) {
                if (part instanceof Target) {
                    context.put(key, part);
                }
                super.put(key, part);
            }
        });
        context.put(parserFactoryKey, (Context.Factory<ParserFactory>) OlderReleases::new);
        if (options.contains("--release=8")) { // Its API lacks that class.
            Path copy = Path.of("lib", JOINS_STRINGS);
            Files.createDirectories(copy.getParent());
            try (InputStream original = Object.class.getResourceAsStream("/" + JOINS_STRINGS)) {
                Files.write(copy, original.readAllBytes());
            }
        }
    }

    @Override
    public JavacParser newParser(CharSequence text, boolean docs, boolean ends, boolean lines, boolean isModule) {
        if (MARKS_OF_WEAVING.stream().noneMatch(text.toString()::contains)) {
            return super.newParser(text, docs, ends, lines, isModule);
        }
        if (newest == null) {
            newest = ParserFactory.instance(new NewestSource());
            allowStaticsInInnerClasses();
        }
        return newest.newParser(text, docs, ends, lines, isModule);
    }

    /** A constructor's precondition is a static method. javac ties the rule to records, of Java 16. */
    private void allowStaticsInInnerClasses() {
        try {
            Field rule = Attr.class.getDeclaredField("allowRecords");
            rule.setAccessible(true);
            rule.setBoolean(Attr.instance(context), true);
        } catch (ReflectiveOperationException missing) {
            // Then javac reports such a clause as an error.
        }
    }

    /** The compilation's own parts, but for those that know which language is read. */
    private final class NewestSource extends Context {
        @Override
        @SuppressWarnings("unchecked")
        public <T> T get(Key<T> key) {
            T shared = context.get(key);
            if (shared instanceof Source) {
                return (T) Source.DEFAULT;
            }
            return shared instanceof ParserFactory || shared instanceof ScannerFactory ? super.get(key) : shared;
        }

        @Override
        public <T> T get(Class<T> type) {
            return context.get(type);
        }
    }
}
