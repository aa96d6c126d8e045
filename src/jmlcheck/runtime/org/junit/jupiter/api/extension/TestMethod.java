package org.junit.jupiter.api.extension;

import java.lang.reflect.Method;
import java.util.List;
import jmlcheck.vm.TimeLimited;

/** A test, or a method before or after it. */
public final class TestMethod extends TimeLimited {
    /** As BeforeEach, Test, TestTemplate or TestFactory. */
    final String kind;
    final Method method;
    private final boolean hasOwnThread;

    public TestMethod(String kind, Class<?> owner, String name, Class<?>[] parameters, boolean hasOwnThread)
            throws NoSuchMethodException {
        this.kind = kind;
        method = owner.getDeclaredMethod(name, parameters);
        this.hasOwnThread = hasOwnThread;
    }

    /** Gives its result. What it throws goes to the exception handlers first, unless it is a factory. */
    Object run(Object target, Context context) throws Throwable {
        try {
            Intercepted.Call call = () -> Intercepted.call(kind + "Method", method, target, null, new Arguments(context, context));
            return hasOwnThread ? callInThread(call, false) : call.make();
        } catch (Throwable thrown) {
            if (kind.equals("TestFactory")) {
                throw thrown;
            }
            handle(thrown, context);
            return null;
        }
    }

    @Override
    protected Object call(Object call) throws Throwable {
        return ((Intercepted.Call) call).make();
    }

    private void handle(Throwable thrown, Context context) throws Throwable {
        boolean isTest = kind.startsWith("Test");
        String type = isTest ? "TestExecutionExceptionHandler" : "LifecycleMethodExecutionExceptionHandler";
        String name = isTest ? "handleTestExecutionException" : "handle" + kind + "MethodExecutionException";
        List<Object> handlers = context.extensions.lastFirst(type);
        for (Object handler : handlers) {
            try {
                Jar.call(Jar.api("extension." + type), name, handler, context, thrown);
                return;
            } catch (Throwable passedOn) {
                thrown = passedOn;
            }
        }
        throw thrown;
    }
}
