import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.jacoco.core.analysis.Analyzer;
import org.jacoco.core.analysis.CoverageBuilder;
import org.jacoco.core.data.ExecutionDataStore;
import org.jacoco.core.data.SessionInfoStore;
import org.jacoco.core.instr.Instrumenter;
import org.jacoco.core.runtime.LoggerRuntime;
import org.jacoco.core.runtime.RuntimeData;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** `Drive [--cover] CLASSES TESTS` runs JUnit, and prints a line for each test and each class. */
public class Drive {
    public static void main(String[] words) throws Exception {
        Path classes = Path.of(words[words.length - 2]);
        Path tests = Path.of(words[words.length - 1]);
        if (words[0].equals("--cover")) cover(classes, tests);
        else run(classes, tests);
        System.exit(0);
    }

    static void run(Path classes, Path tests) throws IOException {
        URL[] path = {classes.toUri().toURL(), tests.toUri().toURL()};
        Thread.currentThread().setContextClassLoader(new URLClassLoader(path));
        var roots = DiscoverySelectors.selectClasspathRoots(Set.of(tests));
        var request = LauncherDiscoveryRequestBuilder.request().selectors(roots).build();
        LauncherFactory.create().execute(request, new TestExecutionListener() {
            @Override
            public void executionFinished(TestIdentifier test, TestExecutionResult result) {
                if (test.getSource().orElse(null) instanceof MethodSource method) {
                    String why = result.getThrowable().map(Object::toString).orElse("");
                    System.out.printf("test\t%s\t%s.%s\t%s%n", result.getStatus(),
                            method.getClassName(), method.getMethodName(), why.replaceAll("\\s", " "));
                }
            }
        });
    }

    static void cover(Path classes, Path tests) throws Exception {
        var runtime = new LoggerRuntime();
        var data = new RuntimeData();
        Path probed = Files.createDirectory(classes.resolveSibling("probed"));
        List<Path> files = Files.list(classes).toList();
        for (Path file : files) {
            byte[] bytes = new Instrumenter(runtime).instrument(Files.readAllBytes(file), "");
            Files.write(probed.resolve(file.getFileName()), bytes);
        }
        runtime.startup(data);
        run(probed, tests);
        var store = new ExecutionDataStore();
        data.collect(store, new SessionInfoStore(), false);
        var coverage = new CoverageBuilder();
        new Analyzer(store, coverage).analyzeAll(classes.toFile());
        for (var source : coverage.getSourceFiles()) {
            var missed = new StringBuilder();
            for (int line = source.getFirstLine(); line <= source.getLastLine(); line++) {
                missed.append((line + " ").repeat(source.getLine(line).getBranchCounter().getMissedCount()));
            }
            var branches = source.getBranchCounter();
            System.out.printf("branches\t%s\t%d/%d\t%s%n", source.getName(),
                    branches.getCoveredCount(), branches.getTotalCount(), missed.toString().trim());
        }
    }
}
