package java.lang.reflect;

import java.lang.annotation.Annotation;
import jmlcheck.vm.Members;

/** It has a name of its own only if its class was compiled with {@code -parameters}. */
public final class Parameter implements AnnotatedElement {
    private static final int SYNTHETIC = 0x1000;
    private static final int MANDATED = 0x8000;

    private final Executable executable;
    private final int index;

    Parameter(Executable executable, int index) {
        this.executable = executable;
        this.index = index;
    }

    public Executable getDeclaringExecutable() {
        return executable;
    }

    public boolean isNamePresent() {
        return Members.parameterName(executable.member, index) != null;
    }

    public String getName() {
        return isNamePresent() ? Members.parameterName(executable.member, index) : "arg" + index;
    }

    public int getModifiers() {
        int[] recorded = Members.parameterModifiers(executable.member);
        return recorded == null ? 0 : recorded[index];
    }

    public boolean isImplicit() {
        return (getModifiers() & MANDATED) != 0;
    }

    public boolean isSynthetic() {
        return (getModifiers() & SYNTHETIC) != 0;
    }

    public boolean isVarArgs() {
        return executable.isVarArgs() && index == executable.getParameterCount() - 1;
    }

    public Class<?> getType() {
        return Members.parameters(executable.member)[index];
    }

    public AnnotatedType getAnnotatedType() {
        return Generics.annotated(executable.member, getParameterizedType());
    }

    /** A generic signature leaves out the parameters that the compiler added. */
    public Type getParameterizedType() {
        Type[] generic = executable.getGenericParameterTypes();
        if (generic.length == executable.getParameterCount()) {
            return generic[index];
        }
        int[] recorded = Members.parameterModifiers(executable.member);
        if (recorded == null || isImplicit() || isSynthetic()) {
            return getType();
        }
        int position = 0;
        for (int i = 0; i < index; i++) {
            position += (recorded[i] & (SYNTHETIC | MANDATED)) == 0 ? 1 : 0;
        }
        return generic[position];
    }

    @Override
    public <T extends Annotation> T getAnnotation(Class<T> type) {
        return AnnotationInstance.find(getDeclaredAnnotations(), type);
    }

    @Override
    public Annotation[] getAnnotations() {
        return getDeclaredAnnotations();
    }

    @Override
    public Annotation[] getDeclaredAnnotations() {
        return executable.getParameterAnnotations()[index];
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Parameter that && that.executable.equals(executable) && that.index == index;
    }

    @Override
    public int hashCode() {
        return executable.hashCode() ^ index;
    }

    @Override
    public String toString() {
        String type = getParameterizedType().getTypeName();
        return (getModifiers() == 0 ? "" : Modifier.toString(getModifiers()) + " ")
                + (isVarArgs() ? type.substring(0, type.length() - 2) + "..." : type) + " " + getName();
    }
}
