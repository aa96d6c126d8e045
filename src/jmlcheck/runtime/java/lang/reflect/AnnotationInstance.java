package java.lang.reflect;

import java.lang.annotation.Annotation;
import java.lang.annotation.Repeatable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import jmlcheck.vm.Members;
import sun.reflect.annotation.AnnotationText;

/** The superclass of each run-time annotation, for which the translator makes up a class. */
public abstract class AnnotationInstance implements Annotation {
    @Override
    public final Class<? extends Annotation> annotationType() {
        return getClass().getInterfaces()[0].asSubclass(Annotation.class);
    }

    @Override
    public final boolean equals(Object other) {
        if (!annotationType().isInstance(other)) {
            return false;
        }
        for (int element : Members.methods(annotationType())) {
            if (isElement(element)
                    && !Objects.deepEquals(valueOf(this, element), valueOf(other, element))) {
                return false;
            }
        }
        return true;
    }

    @Override
    public final int hashCode() {
        int sum = 0;
        for (int element : Members.methods(annotationType())) {
            if (isElement(element)) {
                // Less 31, that is the hash of the value, or of its elements if it is an array.
                int hash = Arrays.deepHashCode(new Object[] {valueOf(this, element)}) - 31;
                sum += 127 * Members.name(element).hashCode() ^ hash;
            }
        }
        return sum;
    }

    /** As on a JVM, the elements that have defaults come first, in the order of a hash table. */
    @Override
    public final String toString() {
        Map<String, Object> values = new HashMap<>();
        Map<String, Object> withDefaults = new HashMap<>(0);
        for (int element : Members.methods(annotationType())) {
            if (isElement(element)) {
                values.put(Members.name(element), valueOf(this, element));
                if (Members.defaultValue(element) != null) {
                    withDefaults.put(Members.name(element), valueOf(this, element));
                }
            }
        }
        Map<String, Object> ordered = new LinkedHashMap<>(withDefaults);
        for (String name : Members.givenElements(getClass())) {
            if (values.containsKey(name)) {
                ordered.put(name, values.get(name));
            }
        }
        return AnnotationText.of(annotationType(), ordered);
    }

    public static <T extends Annotation> T find(Annotation[] annotations, Class<T> type) {
        Objects.requireNonNull(type);
        for (Annotation each : annotations) {
            if (each.annotationType() == type) {
                return type.cast(each);
            }
        }
        return null;
    }

    /** Looks inside the container of a repeatable annotation too. */
    @SuppressWarnings("unchecked")
    public static <T extends Annotation> T[] findAll(Annotation[] annotations, Class<T> type) {
        Repeatable repeatable = type.getAnnotation(Repeatable.class);
        List<Object> found = new ArrayList<>();
        for (Annotation each : annotations) {
            if (each.annotationType() == type) {
                found.add(each);
            } else if (repeatable != null && each.annotationType() == repeatable.value()) {
                for (int element : Members.methods(each.annotationType())) {
                    if (Members.name(element).equals("value")) {
                        found.addAll(Arrays.asList((Object[]) valueOf(each, element)));
                    }
                }
            }
        }
        return found.toArray((T[]) Array.newInstance(type, 0));
    }

    private static boolean isElement(int method) {
        return Modifier.isAbstract(Members.modifiers(method));
    }

    private static Object valueOf(Object annotation, int element) {
        return Members.invoker(element, AnnotationInstance.class, true).access(annotation);
    }
}
