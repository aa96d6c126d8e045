package org.junit.jupiter.api.extension;

import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import jmlcheck.vm.TestRun;
import jmlcheck.vm.Vm;
import org.junit.jupiter.api.parallel.ExecutionMode_Patch;
import org.junit.platform.commons.support.AnnotationSupport_Patch;

/** The ExtensionContext of the engine, a class, a method, or one invocation of a method. */
public final class Context implements ExtensionContext_Patch {
    final Context parent;
    /** Null for the engine and for a dynamic test. */
    final TestClass level;
    final Method method;
    final Extensions extensions;
    /** Outermost first. Null until they are made. */
    List<Object> instances;
    /** The newest entry of its store. */
    Values.Entry stored;
    /** What has failed or aborted it. */
    Throwable thrown;

    // Of an invocation or a dynamic test.
    private String idPart;
    private Supplier<String> displayName;

    // Of a @RepeatedTest.
    int repetitions;
    private int repetition;

    Context(Context parent, TestClass level, Method method) {
        this.parent = parent;
        this.level = level;
        this.method = method;
        extensions = new Extensions(parent == null ? null : parent.extensions);
    }

    Context named(String idPart, Supplier<String> displayName) {
        this.idPart = idPart;
        this.displayName = displayName;
        return this;
    }

    /** Runs a step, and notes what it throws. Says whether all is well so far. */
    boolean attempt(Step step) {
        try {
            step.run();
        } catch (Throwable caught) {
            if (!isAbort(caught)) {
                TestRun.failBeforeTearDown(caught);
            }
            if (thrown == null || (isAbort(thrown) && !isAbort(caught))) {
                thrown = caught;
            }
        }
        return thrown == null;
    }

    static boolean isAbort(Throwable thrown) {
        for (Class<?> type = thrown.getClass(); type != null; type = type.getSuperclass()) {
            if (type.getName().equals("org.opentest4j.TestAbortedException")
                    || type.getName().equals("org.junit.internal.AssumptionViolatedException")) {
                return true;
            }
        }
        return false;
    }

    void closeStore() {
        for (Values.Entry each = stored; each != null; each = each.older) {
            Object value = each.value;
            if (value instanceof AutoCloseable resource && Jar.isAtLeast5_13()) {
                attempt(resource::close);
            } else if (Jar.is(value, "ExtensionContext$Store$CloseableResource")) {
                attempt(() -> ((ExtensionContext$Store$CloseableResource_Patch) value).close());
            }
        }
    }

    /** Zero unless this is a @RepeatedTest. */
    public int repetitions() {
        return repetitions;
    }

    /** Repetitions differ only if the test asks which one it is. */
    public int repetition() {
        if (repetition == 0) {
            repetition = Vm.choose(1, repetitions);
            Vm.narrate("JUnit runs repetition " + repetition);
        }
        return repetition;
    }

    public Optional<Context> getParent() {
        return Optional.ofNullable(parent);
    }

    public ExtensionContext_Patch getRoot() {
        return root();
    }

    Context root() {
        return parent == null ? this : parent.root();
    }

    public String getUniqueId() {
        if (parent == null) {
            return "[engine:junit-jupiter]";
        }
        String part = repetitions > 0 ? "test-template-invocation:#" + repetition()
                : idPart != null ? idPart : Names.idPart(this);
        return parent.getUniqueId() + "/[" + part + "]";
    }

    public String getDisplayName() {
        return parent == null ? "JUnit Jupiter" : displayName != null ? displayName.get() : Names.displayName(this);
    }

    public Set<String> getTags() {
        Set<String> tags = new LinkedHashSet<>();
        if (level != null) {
            for (Object tag : AnnotationSupport_Patch.findRepeatableAnnotations(getElement().get(), Jar.api("Tag"))) {
                tags.add(((String) Jar.call(Jar.api("Tag"), "value", tag)).trim());
            }
        }
        if (parent != null) {
            tags.addAll(parent.getTags());
        }
        return tags;
    }

    public Optional<AnnotatedElement> getElement() {
        return Optional.ofNullable(method != null ? method : level != null ? level.type : null);
    }

    public Optional<Class<?>> getTestClass() {
        return Optional.ofNullable(level == null ? null : level.type);
    }

    public List<Class<?>> getEnclosingTestClasses() {
        List<Class<?>> found = new ArrayList<>();
        for (TestClass each = level == null ? null : level.outer; each != null; each = each.outer) {
            found.add(0, each.type);
        }
        return Collections.unmodifiableList(found);
    }

    public Optional<Object> getTestInstanceLifecycle() {
        if (level == null) {
            return Optional.empty();
        }
        return Optional.of(Jar.call(
                Jar.api("TestInstance$Lifecycle"), "valueOf", null, level.isPerClass ? "PER_CLASS" : "PER_METHOD"));
    }

    public Optional<Object> getTestInstance() {
        return Optional.ofNullable(instance());
    }

    Object instance() {
        return instances == null ? null : instances.get(instances.size() - 1);
    }

    public Optional<Object> getTestInstances() {
        return instances == null ? Optional.empty() : Optional.of(new Instances(List.copyOf(instances)));
    }

    public Optional<Method> getTestMethod() {
        return Optional.ofNullable(method);
    }

    public Optional<Throwable> getExecutionException() {
        return Optional.ofNullable(thrown);
    }

    public Optional<String> getConfigurationParameter(String key) {
        return Optional.ofNullable(System.getProperty(key));
    }

    public Optional<Object> getConfigurationParameter(String key, Function<String, Object> converter) {
        return getConfigurationParameter(key).map(converter);
    }

    /** No listener would read it. */
    public void publishReportEntry(Map<String, String> entry) {}

    public ExtensionContext$Store_Patch getStore(ExtensionContext$Namespace_Patch namespace) {
        return new Values(this, namespace);
    }

    /** With one test in a run, the launcher's stores last as long as the engine's. */
    public ExtensionContext$Store_Patch getStore(
            ExtensionContext$StoreScope_Patch scope, ExtensionContext$Namespace_Patch namespace) {
        return new Values(scope.toString().equals("EXTENSION_CONTEXT") ? this : root(), namespace);
    }

    public ExecutionMode_Patch getExecutionMode() {
        return ExecutionMode_Patch.valueOf("SAME_THREAD");
    }

    public ExecutableInvoker_Patch getExecutableInvoker() {
        return new Arguments.Invoker(new Arguments(this, this));
    }

    interface Step {
        void run() throws Throwable;
    }

    private record Instances(List<Object> getAllInstances) implements TestInstances_Patch {
        public Object getInnermostInstance() {
            return getAllInstances.get(getAllInstances.size() - 1);
        }

        public List<Object> getEnclosingInstances() {
            return getAllInstances.subList(0, getAllInstances.size() - 1);
        }

        public Optional<Object> findInstance(Class<?> type) {
            for (int at = getAllInstances.size() - 1; at >= 0; at--) {
                if (type.isInstance(getAllInstances.get(at))) {
                    return Optional.of(getAllInstances.get(at));
                }
            }
            return Optional.empty();
        }
    }
}
