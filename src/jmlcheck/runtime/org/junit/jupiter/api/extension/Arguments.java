package org.junit.jupiter.api.extension;

import java.lang.annotation.Annotation;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.List;
import java.util.Optional;
import jmlcheck.vm.Refusal;
import jmlcheck.vm.Vm;
import org.junit.jupiter.api.Injected;
import org.junit.platform.commons.support.AnnotationSupport_Patch;

/**
 * Has the parameter resolvers supply arguments.
 *
 * @param context whose extensions are asked
 * @param usual what they are told: another context only while a test's instance is made
 */
record Arguments(Context context, Context usual) {
    /** A class apart, since JUnit has its interface only from 5.9 on. */
    record Invoker(Arguments source) implements ExecutableInvoker_Patch {
        public Object invoke(Method method, Object target) {
            return Jar.invoke(method, target, source.of(method, target, null));
        }

        public Object invoke(Constructor<?> constructor, Object outer) {
            return Jar.invoke(constructor, null, source.of(constructor, null, outer));
        }
    }

    /** The outer instance, if there is one, is the first argument. */
    Object[] of(Executable code, Object target, Object outer) {
        Object[] values = new Object[code.getParameterCount()];
        for (int at = 0; at < values.length; at++) {
            values[at] = at == 0 && outer != null ? outer : resolve(new Wanted(code.getParameters()[at], at, target));
        }
        return values;
    }

    /** Since JUnit 5.12 an extension can ask for the test's own context while the instance is made. */
    Context toldTo(Object extension) {
        boolean wantsOwn = context != usual && Jar.is(extension, "TestInstantiationAwareExtension")
                && ((TestInstantiationAwareExtension_Patch) extension)
                        .getTestInstantiationExtensionContextScope(context.root()).toString().equals("TEST_METHOD");
        return wantsOwn ? context : usual;
    }

    private Object resolve(Wanted wanted) {
        Class<?> type = wanted.getParameter.getType();
        Object injected = Injected.of(type, Jar.api("extension.TestInstantiationAwareExtension") == null ? usual : context);
        ParameterResolver_Patch chosen = null;
        for (Object each : context.extensions.of("ParameterResolver")) {
            if (((ParameterResolver_Patch) each).supportsParameter(wanted, toldTo(each))) {
                if (chosen != null || injected != null) {
                    throw new ParameterResolutionException_Patch("several resolvers compete for " + wanted);
                }
                chosen = (ParameterResolver_Patch) each;
            }
        }
        if (chosen != null) {
            return chosen.resolveParameter(wanted, toldTo(chosen));
        }
        if (injected == null) {
            for (Annotation each : wanted.getParameter.getAnnotations()) {
                if (each.annotationType() == Jar.api("io.TempDir")) {
                    throw Refusal.of("JUnit's @TempDir");
                }
            }
            // JUnit's configuration may register one, so this need not be the test's failure.
            Vm.unsupported("no extension supplies " + wanted);
        }
        return injected;
    }

    private record Wanted(Parameter getParameter, int getIndex, Object target) implements ParameterContext_Patch {
        public Optional<Object> getTarget() {
            return Optional.ofNullable(target);
        }

        public boolean isAnnotated(Class<?> type) {
            return AnnotationSupport_Patch.isAnnotated(getParameter, type);
        }

        public Optional<?> findAnnotation(Class<?> type) {
            return AnnotationSupport_Patch.findAnnotation(getParameter, type);
        }

        public List<?> findRepeatableAnnotations(Class<?> type) {
            return AnnotationSupport_Patch.findRepeatableAnnotations(getParameter, type);
        }

        @Override
        public String toString() {
            return "the " + getParameter.getType().getSimpleName() + " parameter of "
                    + getParameter.getDeclaringExecutable().getName();
        }
    }
}
