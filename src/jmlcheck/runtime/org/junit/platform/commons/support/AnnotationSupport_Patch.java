package org.junit.platform.commons.support;

import java.lang.reflect.AnnotatedElement;
import java.util.List;
import java.util.Optional;

/** Changes nothing. It lets the models name the jar's class, which they are compiled without. */
public class AnnotationSupport_Patch {
    public static native boolean isAnnotated(AnnotatedElement element, Class<?> type);

    public static native Optional<?> findAnnotation(AnnotatedElement element, Class<?> type);

    public static native List<?> findRepeatableAnnotations(AnnotatedElement element, Class<?> type);
}
