package org.junit.jupiter.api.extension;

import java.lang.reflect.Executable;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.junit.jupiter.api.function.Executable_Patch;

/** A call on its way through the InvocationInterceptors. */
final class Intercepted {
    interface Call {
        Object make() throws Throwable;
    }

    /** What an interceptor is given, to go on with the call. */
    private static final class Rest implements InvocationInterceptor$Invocation_Patch {
        private final Call call;
        boolean isUsed;

        Rest(Call call) {
            this.call = call;
        }

        public Object proceed() throws Throwable {
            skip();
            return call.make();
        }

        public void skip() {
            if (isUsed) {
                throw new IllegalStateException("an InvocationInterceptor went on with one call twice");
            }
            isUsed = true;
        }
    }

    private Intercepted() {}

    /** The kind is what follows `intercept` in the name of the interceptors' method. */
    static Object call(String kind, Executable code, Object target, Object outer, Arguments source) throws Throwable {
        Object[] arguments = source.of(code, target, outer);
        List<Object> interceptors = source.context().extensions.of("InvocationInterceptor");
        if (interceptors.isEmpty()) {
            return Jar.invoke(code, target, arguments);
        }
        Object about = new About(code, Optional.ofNullable(target), Collections.unmodifiableList(Arrays.asList(arguments)));
        return through(interceptors, kind, about, source::toldTo, () -> Jar.invoke(code, target, arguments));
    }

    static void callDynamic(Executable_Patch test, Context context) throws Throwable {
        Object about = Jar.api("extension.DynamicTestInvocationContext") == null ? null : new AboutDynamic(test);
        through(context.extensions.of("InvocationInterceptor"), "DynamicTest", about, each -> context, () -> {
            test.execute();
            return null;
        });
    }

    private static Object through(
            List<Object> interceptors, String kind, Object about, Function<Object, Context> contexts, Call call)
            throws Throwable {
        if (interceptors.isEmpty()) {
            return call.make();
        }
        Object first = interceptors.get(0);
        Rest rest = new Rest(
                () -> through(interceptors.subList(1, interceptors.size()), kind, about, contexts, call));
        Context context = contexts.apply(first);
        Object[] arguments = about == null ? new Object[] {rest, context} : new Object[] {rest, about, context};
        Object result = Jar.call(Jar.api("extension.InvocationInterceptor"), "intercept" + kind, first, arguments);
        if (!rest.isUsed) {
            throw new IllegalStateException(first.getClass().getName() + " neither went on with the call nor skipped it");
        }
        return result;
    }

    private record About(Executable getExecutable, Optional<Object> getTarget, List<Object> getArguments)
            implements ReflectiveInvocationContext_Patch {
        public Class<?> getTargetClass() {
            return getTarget.isPresent() ? getTarget.get().getClass() : getExecutable.getDeclaringClass();
        }
    }

    private record AboutDynamic(Executable_Patch getExecutable) implements DynamicTestInvocationContext_Patch {}
}
