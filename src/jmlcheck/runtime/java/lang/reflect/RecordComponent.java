package java.lang.reflect;

import java.lang.annotation.Annotation;
import jmlcheck.vm.Members;

public final class RecordComponent implements AnnotatedElement {
    private final int field;

    /** For the models only. */
    public RecordComponent(int field) {
        this.field = field;
    }

    public String getName() {
        return Members.name(field);
    }

    public Class<?> getType() {
        return Members.type(field);
    }

    public Type getGenericType() {
        return Generics.typeOf(field);
    }

    public String getGenericSignature() {
        return Members.memberSignature(field);
    }

    public Class<?> getDeclaringRecord() {
        return Members.owner(field);
    }

    public Method getAccessor() {
        try {
            return getDeclaringRecord().getDeclaredMethod(getName());
        } catch (NoSuchMethodException missing) {
            return null;
        }
    }

    @Override
    public <T extends Annotation> T getAnnotation(Class<T> type) {
        return AnnotationInstance.find(Members.componentAnnotations(field), type);
    }

    @Override
    public Annotation[] getAnnotations() {
        return getDeclaredAnnotations();
    }

    @Override
    public Annotation[] getDeclaredAnnotations() {
        return Members.componentAnnotations(field).clone();
    }

    @Override
    public String toString() {
        return getType().getTypeName() + " " + getName();
    }
}
