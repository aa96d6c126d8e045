package java.lang.reflect;

import java.lang.annotation.Annotation;

abstract class AnnotatedElement_Patch {
    public native Annotation[] getDeclaredAnnotations();

    public <T extends Annotation> T[] getDeclaredAnnotationsByType(Class<T> type) {
        return AnnotationInstance.findAll(getDeclaredAnnotations(), type);
    }

    public <T extends Annotation> T[] getAnnotationsByType(Class<T> type) {
        return getDeclaredAnnotationsByType(type);
    }
}
