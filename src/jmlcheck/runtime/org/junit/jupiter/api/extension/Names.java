package org.junit.jupiter.api.extension;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.junit.platform.commons.support.AnnotationSupport_Patch;

/** The names of classes and methods. They are worked out only if a test or an extension asks. */
final class Names {
    private Names() {}

    static String idPart(Context context) {
        Method method = context.method;
        if (method == null) {
            Class<?> type = context.level.type;
            return context.level.outer == null ? "class:" + type.getName() : "nested-class:" + type.getSimpleName();
        }
        String kind = isMarked(method, "TestTemplate") ? "test-template:"
                : isMarked(method, "TestFactory") ? "test-factory:" : "method:";
        return kind + signature(method, true).replace("[", "%5B");
    }

    static String displayName(Context context) {
        String given = (String) Jar.element(context.getElement().get(), "DisplayName", "value");
        if (given != null && !given.isBlank()) {
            return given.trim();
        }
        for (TestClass each = context.level; each != null; each = each.outer) {
            if (Jar.element(each.type, "DisplayNameGeneration", "value") instanceof Class<?> generator) {
                return generated(Jar.make(generator), context);
            }
        }
        if (context.method != null) {
            return signature(context.method, false);
        }
        Class<?> type = context.level.type;
        String name = type.getName();
        return context.level.outer == null ? name.substring(name.lastIndexOf('.') + 1) : type.getSimpleName();
    }

    static String ofRepetition(Context context) {
        return ((String) Jar.element(context.method, "RepeatedTest", "name")).trim()
                .replace("{displayName}", context.parent.getDisplayName())
                .replace("{currentRepetition}", String.valueOf(context.repetition()))
                .replace("{totalRepetitions}", String.valueOf(context.repetitions));
    }

    private static String generated(Object generator, Context context) {
        Class<?> type = Jar.api("DisplayNameGenerator");
        List<Object> arguments = new ArrayList<>(List.of(context.level.type));
        String name = "generateDisplayNameFor";
        if (context.method != null) {
            arguments.add(context.method);
            name += "Method";
        } else {
            name += context.level.outer == null ? "Class" : "NestedClass";
        }
        // Since JUnit 5.12 a generator is also told the classes around.
        if (Jar.method(type, name, arguments.size() + 1) != null) {
            arguments.add(0, context.getEnclosingTestClasses());
        }
        return (String) Jar.call(type, name, generator, arguments.toArray());
    }

    private static boolean isMarked(Method method, String annotation) {
        return AnnotationSupport_Patch.isAnnotated(method, Jar.api(annotation));
    }

    private static String signature(Method method, boolean isQualified) {
        StringJoiner text = new StringJoiner(", ", method.getName() + "(", ")");
        for (Class<?> each : method.getParameterTypes()) {
            text.add(isQualified ? each.getName() : each.getSimpleName());
        }
        return text.toString();
    }
}
