import static org.junit.jupiter.api.Assertions.*;

import java.lang.annotation.*;
import java.lang.reflect.Method;
import java.util.*;
import org.junit.jupiter.api.*;
import org.junit.jupiter.api.extension.*;

class Extended {
    static void say(Object text) { System.out.println(text); }

    static class Talker implements BeforeAllCallback, BeforeEachCallback, BeforeTestExecutionCallback,
            AfterTestExecutionCallback, AfterEachCallback, AfterAllCallback, TestInstancePostProcessor,
            TestInstancePreDestroyCallback, TestWatcher {
        final String name;
        Talker() { this("declared"); }
        Talker(String name) { this.name = name; }
        void tell(String what, ExtensionContext context) { say(name + " " + what + " " + context.getDisplayName()); }
        ExtensionContext.Store store(ExtensionContext context) { return context.getStore(ExtensionContext.Namespace.create(name)); }
        public void beforeAll(ExtensionContext c) {
            tell("beforeAll", c);
            store(c).put("key", (ExtensionContext.Store.CloseableResource) () -> say(name + " closed"));
        }
        public void postProcessTestInstance(Object instance, ExtensionContext c) { tell("made " + instance.getClass().getSimpleName(), c); }
        public void beforeEach(ExtensionContext c) {
            tell("beforeEach " + (store(c).get("key") != null) + c.getTags() + c.getRequiredTestInstances().getAllInstances().size(), c);
            store(c).getOrComputeIfAbsent("count", key -> 7);
        }
        public void beforeTestExecution(ExtensionContext c) { tell(c.getUniqueId(), c); }
        public void afterTestExecution(ExtensionContext c) { tell("failed: " + c.getExecutionException().isPresent(), c); }
        public void afterEach(ExtensionContext c) { tell("afterEach " + store(c).remove("count", int.class), c); }
        public void preDestroyTestInstance(ExtensionContext c) { tell("destroy", c); }
        public void afterAll(ExtensionContext c) { tell("afterAll", c); }
        public void testSuccessful(ExtensionContext c) { tell("passed", c); }
        public void testFailed(ExtensionContext c, Throwable cause) { tell("saw " + cause.getMessage(), c); }
    }

    @Retention(RetentionPolicy.RUNTIME) @ExtendWith(Numbers.class) @interface Number { int value(); }

    static class Numbers implements ParameterResolver {
        public boolean supportsParameter(ParameterContext p, ExtensionContext c) { return p.isAnnotated(Number.class); }
        public Object resolveParameter(ParameterContext p, ExtensionContext c) { return p.findAnnotation(Number.class).get().value(); }
    }

    static class Forgiving implements TestExecutionExceptionHandler, LifecycleMethodExecutionExceptionHandler, InvocationInterceptor {
        public void handleTestExecutionException(ExtensionContext c, Throwable thrown) throws Throwable {
            if (!(thrown instanceof IllegalStateException)) throw thrown;
        }
        public void handleBeforeEachMethodExecutionException(ExtensionContext c, Throwable thrown) { say("forgiven"); }
        public void interceptTestMethod(Invocation<Void> call, ReflectiveInvocationContext<Method> about, ExtensionContext c) throws Throwable {
            say("around " + about.getExecutable().getName() + about.getArguments());
            call.proceed();
        }
    }

    static class Off implements ExecutionCondition {
        public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext c) { return ConditionEvaluationResult.disabled("off"); }
    }

    @ExtendWith(Talker.class) @Tag("slow")
    static class Order1 {
        @RegisterExtension static Talker ofClass = new Talker("static");
        @RegisterExtension @Order(2) Talker a = new Talker("second");
        @RegisterExtension @Order(1) Talker b = new Talker("first");
        Order1(@Number(3) int n) { say("constructed " + n); }
        @BeforeAll static void all(TestInfo info) { say(info.getDisplayName()); }
        @BeforeEach void before(@Number(4) int n) { say(n); }
        @AfterEach void after() { say("after"); }
        @Test @DisplayName("a name") void passes(TestReporter reporter) { reporter.publishEntry("a", "b"); }
        @Test void fails() { fail("no"); }
        @Test void aborts() { Assumptions.assumeTrue(false); }
        @Test @ExtendWith(Off.class) void off() { fail(); }

        @Nested @TestInstance(TestInstance.Lifecycle.PER_CLASS)
        @DisplayNameGeneration(DisplayNameGenerator.ReplaceUnderscores.class)
        class In_side {
            @BeforeAll void once() { say("once"); }
            @Test @Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD) void in_side() { say("inside"); }
        }
    }

    @ExtendWith(Forgiving.class)
    static class Handled {
        @BeforeEach void before() { throw new UnsupportedOperationException(); }
        @Test void forgiven(@Number(1) int n) { throw new IllegalStateException(); }
        @Test void notForgiven() { throw new ArithmeticException(); }
    }

    @ExtendWith(Off.class)
    static class AllOff {
        @BeforeAll static void all() { fail(); }
        @Test void test() {}
    }
}
