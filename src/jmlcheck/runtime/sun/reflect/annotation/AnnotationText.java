package sun.reflect.annotation;

import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.util.Map;

/** Each JDK spells an annotation differently, so its own code does it. */
public final class AnnotationText {
    private AnnotationText() {}

    public static String of(Class<? extends Annotation> type, Map<String, Object> values) {
        try {
            Method toString = Object.class.getMethod("toString");
            return (String) new AnnotationInvocationHandler(type, values).invoke(null, toString, null);
        } catch (NoSuchMethodException impossible) {
            throw new InternalError(impossible);
        }
    }
}
