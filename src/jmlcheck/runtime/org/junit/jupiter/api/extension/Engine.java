package org.junit.jupiter.api.extension;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import jmlcheck.vm.Members;
import jmlcheck.vm.TestRun;
import jmlcheck.vm.Vm;
import org.junit.jupiter.api.DynamicContainer_Patch;
import org.junit.jupiter.api.DynamicNode_Patch;
import org.junit.jupiter.api.DynamicTest_Patch;

/**
 * Runs one Jupiter test with its extensions. It stands in for junit-jupiter-engine, which a build's
 * class path often lacks. Conditions and sources of arguments are extensions, so the jars' own code runs.
 */
public final class Engine {
    /** Leaves a stream of invocations once this path's has run. */
    private static final class Picked extends Error {
        Picked() {
            super(null, null, false, false);
        }
    }

    private final String name;
    /** Outermost first. */
    private final List<TestClass> levels = new ArrayList<>();
    private final TestMethod test;
    private final Class<?>[] extensions;
    private final int repetitions;
    private int end = TestRun.ENDED;
    private int invocations;
    private boolean hasRunDynamicTest;
    private boolean hasAbortedDynamicTest;

    private Engine(String name, TestClass innermost, TestMethod test, Class<?>[] extensions, int repetitions) {
        this.name = name;
        this.test = test;
        this.extensions = extensions;
        this.repetitions = repetitions;
        for (TestClass each = innermost; each != null; each = each.outer) {
            levels.add(0, each);
        }
    }

    /** The extensions are those of the method. Gives one of TestRun's ends. */
    public static int run(String name, TestClass innermost, TestMethod test, Class<?>[] extensions, int repetitions) {
        Engine engine = new Engine(name, innermost, test, extensions, repetitions);
        Context root = new Context(null, null, null);
        engine.runClass(0, root);
        engine.leave(root);
        return engine.end;
    }

    private void runClass(int depth, Context parent) {
        TestClass level = levels.get(depth);
        Context context = new Context(parent, level, null);
        level.context = context;
        if (context.attempt(level::registerExtensions) && whyDisabled(context) == null
                && (!level.isPerClass || context.attempt(() -> context.instances = level.instances(context)))) {
            if (before(context, "BeforeAllCallback", each -> ((BeforeAllCallback_Patch) each).beforeAll(context))) {
                if (before(context, level.methods("BeforeAll"), context.instance())) {
                    if (depth + 1 < levels.size()) {
                        runClass(depth + 1, context);
                    } else {
                        runMethod(new Context(context, level, test.method));
                    }
                }
                after(context, level.methods("AfterAll"), context.instance());
            }
            after(context, "AfterAllCallback", each -> ((AfterAllCallback_Patch) each).afterAll(context));
            level.close(null, context);
            if (level.isPerClass) {
                destroy(context);
            }
        }
        leave(context);
    }

    private void runMethod(Context context) {
        boolean isReady = context.attempt(() -> {
            for (Class<?> each : extensions) {
                context.extensions.add(each);
            }
            context.extensions.addFromParameters(test.method);
        });
        if (isReady && !test.kind.equals("TestTemplate")) {
            runTest(context, null);
            return;
        }
        context.instances = context.parent.instances;
        Optional<String> disabled = isReady ? whyDisabled(context) : null;
        if (disabled == null && context.thrown == null) {
            context.attempt(() -> runOneInvocation(context));
        }
        leave(context);
    }

    private void runOneInvocation(Context template) {
        if (repetitions > 0) {
            Context context = new Context(template, template.level, test.method);
            context.repetitions = repetitions;
            runTest(context.named(null, () -> Names.ofRepetition(context)), null);
            return;
        }
        boolean mayHaveNone = false;
        for (Object each : template.extensions.of("TestTemplateInvocationContextProvider")) {
            TestTemplateInvocationContextProvider_Patch provider = (TestTemplateInvocationContextProvider_Patch) each;
            if (provider.supportsTestTemplate(template)) {
                // As in JUnit, an invocation runs while its stream is open.
                try (Stream<Object> offered = provider.provideTestTemplateInvocationContexts(template)) {
                    offered.sequential().forEach(invocation -> offer((TestTemplateInvocationContext_Patch) invocation, template));
                } catch (Picked expected) {
                    return;
                }
                mayHaveNone = Jar.api("extension.TestInstantiationAwareExtension") == null
                        || provider.mayReturnZeroTestTemplateInvocationContexts(template);
            }
        }
        if (invocations > 0) {
            Vm.reject();
        }
        if (!mayHaveNone) {
            Vm.unsupported("no extension gives " + name + " an invocation");
        }
        skip("it has no invocation");
    }

    private void offer(TestTemplateInvocationContext_Patch invocation, Context template) {
        int number = ++invocations;
        if (TestRun.picksInvocation(number)) {
            Context context = new Context(template, template.level, test.method);
            for (Object each : invocation.getAdditionalExtensions()) {
                context.extensions.add(each);
            }
            runTest(context.named("test-template-invocation:#" + number, () -> invocation.getDisplayName(number)), invocation);
            throw new Picked();
        }
    }

    private void runTest(Context context, TestTemplateInvocationContext_Patch invocation) {
        boolean isMade = context.attempt(() -> {
            context.instances = context.level.instances(context);
            if (invocation != null && Jar.isAtLeast5_13()) {
                invocation.prepareInvocation(context);
            }
        });
        Optional<String> disabled = isMade ? whyDisabled(context) : null;
        if (disabled == null && context.thrown == null) {
            runWithSetUp(context);
        }
        if (context.instances != null && !context.level.isPerClass) {
            destroy(context);
        }
        leave(context);
        if (!test.kind.equals("TestFactory")) {
            tellWatchers(context, disabled);
        }
    }

    private void runWithSetUp(Context context) {
        if (before(context, "BeforeEachCallback", each -> ((BeforeEachCallback_Patch) each).beforeEach(context))) {
            for (int depth = 0; depth < levels.size(); depth++) {
                before(context, levels.get(depth).methods("BeforeEach"), context.instances.get(depth));
            }
            if (context.thrown == null) {
                if (before(context, "BeforeTestExecutionCallback",
                        each -> ((BeforeTestExecutionCallback_Patch) each).beforeTestExecution(context))) {
                    context.attempt(() -> runBody(context));
                }
                after(context, "AfterTestExecutionCallback",
                        each -> ((AfterTestExecutionCallback_Patch) each).afterTestExecution(context));
            }
            for (int depth = levels.size() - 1; depth >= 0; depth--) {
                after(context, levels.get(depth).methods("AfterEach"), context.instances.get(depth));
            }
        }
        after(context, "AfterEachCallback", each -> ((AfterEachCallback_Patch) each).afterEach(context));
    }

    private void runBody(Context context) throws Throwable {
        Object nodes = test.run(context.instance(), context);
        if (!test.kind.equals("TestFactory")) {
            return;
        }
        if (nodes == null) {
            Class<?> failure = Members.forName("org.junit.platform.commons.JUnitException");
            throw (Throwable) Jar.invoke(failure.getConstructor(String.class), null,
                    "the @TestFactory method " + name + " returned null");
        }
        runDynamic(nodes, context);
        if (!hasRunDynamicTest && hasAbortedDynamicTest) {
            end = TestRun.ABORTED;
        } else if (!hasRunDynamicTest) {
            skip("it has no dynamic test");
        }
    }

    /** The tests of a factory share its instance and its set-up, so one path runs them all, in order. */
    private void runDynamic(Object nodes, Context parent) {
        Iterator<?> all = nodes instanceof Stream<?> stream ? stream.iterator()
                : nodes instanceof Iterable<?> iterable ? iterable.iterator()
                : nodes instanceof Iterator<?> iterator ? iterator
                : Arrays.asList(nodes instanceof Object[] array ? array : new Object[] {nodes}).iterator();
        for (int number = 1; all.hasNext(); number++) {
            Object node = all.next();
            String shown = ((DynamicNode_Patch) node).getDisplayName();
            Context context = new Context(parent, null, null);
            Vm.narrate("JUnit runs " + shown);
            if (node instanceof DynamicTest_Patch leaf) {
                context.named("dynamic-test:#" + number, () -> shown);
                context.attempt(() -> Intercepted.callDynamic(leaf.getExecutable(), context));
            } else {
                context.named("dynamic-container:#" + number, () -> shown);
                context.attempt(() -> runDynamic(((DynamicContainer_Patch) node).getChildren(), context));
            }
            context.closeStore();
            TestRun.clearInterrupt();
            if (context.thrown != null && Context.isAbort(context.thrown)) {
                TestRun.listAsSkipped(name + ", " + shown + ",", "an assumption fails");
                hasAbortedDynamicTest = true;
            } else if (node instanceof DynamicTest_Patch) {
                hasRunDynamicTest = true;
            }
        }
        if (nodes instanceof Stream<?> stream) {
            stream.close();
        }
    }

    /** Null if it is enabled. A condition that throws also keeps it from running. */
    private Optional<String> whyDisabled(Context context) {
        for (Object each : context.extensions.of("ExecutionCondition")) {
            ConditionEvaluationResult_Patch[] result = {null};
            if (!context.attempt(() -> result[0] = ((ExecutionCondition_Patch) each).evaluateExecutionCondition(context))) {
                return Optional.empty();
            }
            if (result[0].isDisabled()) {
                skip(result[0].getReason().orElse("disabled by " + each.getClass().getName()));
                return result[0].getReason();
            }
        }
        return null;
    }

    private void skip(String reason) {
        TestRun.listAsSkipped(invocations > 0 ? name + "[" + invocations + "]" : name, reason);
        end = TestRun.SKIPPED;
    }

    private void destroy(Context context) {
        after(context, "TestInstancePreDestroyCallback",
                each -> ((TestInstancePreDestroyCallback_Patch) each).preDestroyTestInstance(context));
        for (int depth = context.instances.size() - 1; depth >= 0; depth--) {
            TestClass level = levels.get(depth);
            if (level.isPerClass && level.context != context) {
                break;
            }
            level.close(context.instances.get(depth), context);
        }
    }

    private void leave(Context context) {
        context.closeStore();
        TestRun.clearInterrupt();
        if (context.thrown != null && Context.isAbort(context.thrown)) {
            end = TestRun.ABORTED;
        }
    }

    private static void tellWatchers(Context context, Optional<String> disabled) {
        for (Object each : context.extensions.lastFirst("TestWatcher")) {
            TestWatcher_Patch watcher = (TestWatcher_Patch) each;
            try {
                if (context.thrown == null && disabled != null) {
                    watcher.testDisabled(context, disabled);
                } else if (context.thrown == null) {
                    watcher.testSuccessful(context);
                } else if (Context.isAbort(context.thrown)) {
                    watcher.testAborted(context, context.thrown);
                } else {
                    watcher.testFailed(context, context.thrown);
                }
            } catch (Throwable ignored) {
                // JUnit only logs it.
            }
        }
    }

    // What comes before a test stops at the first failure. What comes after it does not.

    private static boolean before(Context context, String type, Consumer<Object> callback) {
        for (Object each : context.extensions.of(type)) {
            if (context.thrown == null) {
                context.attempt(() -> callback.accept(each));
            }
        }
        return context.thrown == null;
    }

    private static boolean before(Context context, List<TestMethod> methods, Object target) {
        for (TestMethod each : methods) {
            if (context.thrown == null) {
                context.attempt(() -> each.run(target, context));
            }
        }
        return context.thrown == null;
    }

    private static void after(Context context, String type, Consumer<Object> callback) {
        for (Object each : context.extensions.lastFirst(type)) {
            context.attempt(() -> callback.accept(each));
        }
    }

    private static void after(Context context, List<TestMethod> methods, Object target) {
        for (TestMethod each : methods) {
            context.attempt(() -> each.run(target, context));
        }
    }
}
