package java.lang.reflect;

import jmlcheck.vm.Host;
import jmlcheck.vm.Members;
import jmlcheck.vm.Refusal;

/** A method or constructor. Generic types and parameters' names and annotations are left out. */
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

    @Override
    public TypeVariable<?>[] getTypeParameters() {
        throw Refusal.of("reflection on generic types (getTypeParameters)");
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
            return Members.invoker(member, caller, true).call(receiver, converted);
        } catch (Throwable thrown) {
            throw new InvocationTargetException(thrown);
        }
    }

    final String parametersAndExceptions() {
        String thrown = names(Members.exceptions(member));
        return "(" + names(Members.parameters(member)) + ")"
                + (thrown.isEmpty() ? "" : " throws " + thrown);
    }

    private static String names(Class<?>[] types) {
        StringBuilder text = new StringBuilder();
        for (Class<?> type : types) {
            text.append(text.length() == 0 ? "" : ",").append(type.getTypeName());
        }
        return text.toString();
    }
}
