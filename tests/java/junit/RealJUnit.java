import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectUniqueId;

import java.util.ArrayList;
import java.util.List;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.LauncherDiscoveryRequest;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Has JUnit's own engines run each test alone. After a test's output come its name and its end. */
public class RealJUnit implements TestExecutionListener {
    private final Launcher launcher = LauncherFactory.create();
    private final List<TestIdentifier> invocations = new ArrayList<>();
    private String end;

    public static void main(String[] classes) {
        RealJUnit junit = new RealJUnit();
        for (String name : classes) {
            TestPlan plan = junit.launcher.discover(request(selectClass(name)));
            for (TestIdentifier root : plan.getRoots()) {
                for (TestIdentifier each : plan.getDescendants(root)) {
                    if (each.getSource().orElse(null) instanceof MethodSource method) {
                        junit.run(each, method.getClassName() + "." + method.getMethodName());
                    }
                }
            }
        }
    }

    private void run(TestIdentifier test, String name) {
        end = "SUCCESSFUL";
        invocations.clear();
        launcher.execute(request(selectUniqueId(test.getUniqueId())), this);
        List<TestIdentifier> runs = List.copyOf(invocations);
        System.out.println("=== " + name + " " + (runs.size() > 1 ? "TEMPLATE" : end));
        for (int i = 0; runs.size() > 1 && i < runs.size(); i++) {
            run(runs.get(i), name + "[" + (i + 1) + "]");
        }
    }

    private static LauncherDiscoveryRequest request(DiscoverySelector selector) {
        return LauncherDiscoveryRequestBuilder.request().selectors(selector).build();
    }

    @Override
    public void dynamicTestRegistered(TestIdentifier test) {
        // The tests of a factory run together.
        if (test.getUniqueId().contains("test-template-invocation")) {
            invocations.add(test);
        }
    }

    @Override
    public void executionSkipped(TestIdentifier test, String reason) {
        end = "SKIPPED";
    }

    @Override
    public void executionFinished(TestIdentifier test, TestExecutionResult result) {
        if (result.getStatus() != TestExecutionResult.Status.SUCCESSFUL && !end.equals("FAILED")) {
            end = result.getStatus().name();
        }
    }
}
