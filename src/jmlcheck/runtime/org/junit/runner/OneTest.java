package org.junit.runner;

import java.util.ArrayList;
import java.util.List;
import jmlcheck.vm.Refusal;
import jmlcheck.vm.TestRun;
import jmlcheck.vm.Vm;
import org.junit.runner.manipulation.Filter_Patch;
import org.junit.runner.notification.Failure_Patch;
import org.junit.runner.notification.RunListener_Patch;
import org.junit.runner.notification.RunNotifier_Patch;

/** Has the jar's own runner of a JUnit 3 or 4 class run one test, and listens to what it says. */
public final class OneTest extends RunListener_Patch {
    private static final String REJECTION = "initializationError";

    private final String name;
    /** Null while the runner only says why it has no such test. */
    private final Description_Patch test;
    private int end = -1;

    private OneTest(String name, Description_Patch test) {
        this.name = name;
        this.test = test;
    }

    /** The root is the class whose runner runs the test's class. Gives one of TestRun's ends. */
    public static int run(String name, Class<?> root, Class<?> type, String method) {
        Runner_Patch runner = Request_Patch.aClass(root).getRunner();
        Description_Patch test = pick(runner, type.getName(), method);
        if (test == null) {
            test = pick(runner, type.getName(), REJECTION);
            if (test == null) {
                Vm.unsupported("the runner of " + root.getName() + " has no test that is named after " + method);
            }
            new OneTest(name, null).listenTo(runner, test);
        }
        return new OneTest(name, test).listenTo(runner, test);
    }

    private static Description_Patch pick(Runner_Patch runner, String className, String method) {
        List<Description_Patch> invocations = new ArrayList<>();
        collect(runner.getDescription(), className, method, invocations);
        for (int at = 0; at < invocations.size(); at++) {
            if (invocations.size() == 1 || method == REJECTION || TestRun.picksInvocation(at + 1)) {
                return invocations.get(at);
            }
        }
        if (!invocations.isEmpty()) {
            Vm.reject();
        }
        return null;
    }

    private static void collect(Description_Patch node, String className, String method, List<Description_Patch> found) {
        List<Description_Patch> children = node.getChildren();
        for (Description_Patch child : children) {
            collect(child, className, method, found);
        }
        String named = children.isEmpty() ? node.getMethodName() : null;
        // Runners add the arguments to the name, as in `adds[0]` and `adds(1, 2)`.
        if (named != null && named.startsWith(method) && node.getClassName().equals(className)
                && (named.length() == method.length() || "[( ".indexOf(named.charAt(method.length())) >= 0)) {
            found.add(node);
        }
    }

    private int listenTo(Runner_Patch runner, Description_Patch chosen) {
        Filter_Patch.matchMethodDescription(chosen).apply(runner);
        RunNotifier_Patch notifier = new RunNotifier_Patch();
        notifier.addListener(this);
        runner.run(notifier);
        if (end < 0) {
            Vm.unsupported("JUnit's runner or a class rule did not run " + name);
        }
        return end;
    }

    public void testStarted(Description_Patch started) {
        if (test != null && !started.equals(test)) {
            throw Refusal.of("a runner or a suite method that cannot run " + name + " alone");
        }
    }

    public void testFinished(Description_Patch finished) {
        end = Math.max(end, TestRun.ENDED);
    }

    public void testFailure(Failure_Patch failure) {
        if (test == null) {
            Vm.unsupported("JUnit rejects the class: " + failure.getException());
        }
        TestRun.failBeforeTearDown(failure.getException());
        end = Math.max(end, TestRun.ENDED);
    }

    public void testAssumptionFailure(Failure_Patch failure) {
        end = TestRun.ABORTED;
    }

    public void testIgnored(Description_Patch ignored) {
        TestRun.listAsSkipped(name, "its runner ignores it");
        end = TestRun.SKIPPED;
    }
}

// These change nothing. They name the jar's classes, which the models are compiled without.

class Request_Patch {
    static native Request_Patch aClass(Class<?> type);

    native Runner_Patch getRunner();
}

class Runner_Patch {
    native Description_Patch getDescription();

    native void run(RunNotifier_Patch notifier);
}
