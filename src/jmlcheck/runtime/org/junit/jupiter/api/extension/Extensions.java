package org.junit.jupiter.api.extension;

import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.platform.commons.support.AnnotationSupport_Patch;

/** The extensions that apply in one context, in the order of their registration. */
final class Extensions {
    /** A Field stands for the extension that it will hold once its object is made. */
    private final List<Object> all;

    Extensions(Extensions inherited) {
        all = inherited == null ? new ArrayList<>() : new ArrayList<>(inherited.all);
    }

    /** Takes an extension, its class, or the field that will hold it. A class counts only once. */
    void add(Object extension) {
        if (extension instanceof Class<?> type) {
            for (Object each : all) {
                if (each.getClass() == type) {
                    return;
                }
            }
            extension = Jar.make(type);
        }
        all.add(extension);
    }

    void addFromParameters(Executable code) {
        if (code.getParameterCount() == 0) {
            return;
        }
        for (Parameter parameter : code.getParameters()) {
            if (parameter.getAnnotations().length > 0) {
                for (Object each : AnnotationSupport_Patch.findRepeatableAnnotations(parameter, ExtendWith_Patch.class)) {
                    for (Class<?> type : ((ExtendWith_Patch) each).value()) {
                        add(type);
                    }
                }
            }
        }
    }

    /** Puts its value in the place of each of these fields. The instance is null for static ones. */
    void read(List<Object> fields, Object instance) throws IllegalAccessException {
        for (int at = 0; at < all.size(); at++) {
            if (all.get(at) instanceof Field field && fields.contains(field)) {
                field.setAccessible(true);
                Object value = field.get(instance);
                if (!Jar.is(value, "Extension")) {
                    throw new IllegalStateException("the @RegisterExtension field " + field.getName() + " holds no extension");
                }
                all.set(at, value);
            }
        }
    }

    /** Those that implement the interface with this simple name. */
    List<Object> of(String type) {
        List<Object> found = new ArrayList<>();
        Class<?> wanted = all.isEmpty() ? null : Jar.api("extension.".concat(type));
        for (Object each : all) {
            if (wanted != null && wanted.isInstance(each)) {
                found.add(each);
            }
        }
        return found;
    }

    List<Object> lastFirst(String type) {
        List<Object> found = of(type);
        Collections.reverse(found);
        return found;
    }
}
