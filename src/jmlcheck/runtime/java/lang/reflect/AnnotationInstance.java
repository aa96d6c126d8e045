package java.lang.reflect;

import java.lang.annotation.Annotation;
import java.lang.annotation.Repeatable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import jmlcheck.vm.Members;
import jmlcheck.vm.Refusal;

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

    /** Each JDK spells it differently. */
    @Override
    public final String toString() {
        throw Refusal.of("the text of an annotation (Annotation.toString)");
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
