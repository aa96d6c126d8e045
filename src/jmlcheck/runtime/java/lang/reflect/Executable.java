package java.lang.reflect;

import java.lang.annotation.Annotation;
import jmlcheck.vm.Host;
import jmlcheck.vm.Invoker;
import jmlcheck.vm.Members;

/** A method or constructor. */
public abstract class Executable extends AccessibleObject implements Member, GenericDeclaration {
    private static final int VARARGS = 0x80;
    private static final int SYNTHETIC = 0x1000;

    Executable(int member) {
        super(member);
    }

    @Override
    public int getModifiers() {
        return Members.modifiers(member);
    }

    @Override
    public boolean isSynthetic() {
        return (getModifiers() & SYNTHETIC) != 0;
    }

    public boolean isVarArgs() {
        return (getModifiers() & VARARGS) != 0;
    }

    public Class<?>[] getParameterTypes() {
        return Members.parameters(member).clone();
    }

    public int getParameterCount() {
        return Members.parameters(member).length;
    }

    public Class<?>[] getExceptionTypes() {
        return Members.exceptions(member).clone();
    }

    public Type[] getGenericParameterTypes() {
        boolean isPlain = Members.memberSignature(member) == null;
        return isPlain ? getParameterTypes() : Generics.of(this).getParameterTypes();
    }

    public Type[] getGenericExceptionTypes() {
        Type[] named = Members.memberSignature(member) == null ? null : Generics.of(this).getExceptionTypes();
        return named == null || named.length == 0 ? getExceptionTypes() : named;
    }

    public AnnotatedType[] getAnnotatedParameterTypes() {
        AnnotatedType[] types = new AnnotatedType[getParameterCount()];
        for (int i = 0; i < types.length; i++) {
            types[i] = new Parameter(this, i).getAnnotatedType();
        }
        return types;
    }

    public Parameter[] getParameters() {
        Parameter[] parameters = new Parameter[getParameterCount()];
        int[] recorded = Members.parameterModifiers(member);
        if (recorded != null && recorded.length != parameters.length) {
            throw new MalformedParametersException("Wrong number of parameters in MethodParameters attribute");
        }
        for (int i = 0; i < parameters.length; i++) {
            parameters[i] = new Parameter(this, i);
        }
        return parameters;
    }

    public Annotation[][] getParameterAnnotations() {
        int listed = Members.annotatedParameters(member);
        Class<?> owner = getDeclaringClass();
        // The parameters that a compiler adds come first, except in a local or anonymous class.
        boolean isPadded = listed < 0 || owner.isEnum() || owner.isMemberClass();
        int count = isPadded ? Math.max(listed, getParameterCount()) : listed;
        Annotation[][] all = new Annotation[count][];
        for (int i = 0, index = Math.max(listed, 0) - count; i < count; i++, index++) {
            all[i] = index < 0 ? new Annotation[0] : Members.parameterAnnotations(member, index).clone();
        }
        return all;
    }

    @Override
    public String toString() {
        return describe(false);
    }

    public String toGenericString() {
        return describe(true);
    }

    abstract String describe(boolean isGeneric);

    Invoker invoker(Class<?> caller) {
        return Members.invoker(member, caller, true);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Executable executable && executable.member == member;
    }

    /** Checks and converts the arguments, and wraps whatever the call throws. */
    final Object call(Object receiver, Object[] arguments, Class<?> caller)
            throws InvocationTargetException {
        Class<?> owner = Members.owner(member);
        if (!needsReceiver() && !Host.isJdkClass(owner)) {
            Members.initialiser(owner).access(null);
        }
        Object[] converted = Boxes.convertAll(arguments, Members.parameters(member));
        try {
            return invoker(caller).call(receiver, converted);
        } catch (Throwable thrown) {
            throw new InvocationTargetException(thrown);
        }
    }

    final String variablePrefix(boolean isGeneric) {
        String variables = isGeneric ? Generics.describeVariables(this) : "";
        return variables.isEmpty() ? "" : variables + " ";
    }

    final String parametersAndExceptions(boolean isGeneric) {
        String taken = names(isGeneric ? getGenericParameterTypes() : Members.parameters(member));
        if (isGeneric && isVarArgs() && taken.endsWith("[]")) {
            taken = taken.substring(0, taken.length() - 2) + "...";
        }
        String thrown = names(isGeneric ? getGenericExceptionTypes() : Members.exceptions(member));
        return "(" + taken + ")" + (thrown.isEmpty() ? "" : " throws " + thrown);
    }

    private static String names(Type[] types) {
        StringBuilder text = new StringBuilder();
        for (Type type : types) {
            text.append(text.length() == 0 ? "" : ",").append(type.getTypeName());
        }
        return text.toString();
    }
}
