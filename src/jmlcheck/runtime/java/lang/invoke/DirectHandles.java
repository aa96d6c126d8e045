package java.lang.invoke;

import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Objects;
import jmlcheck.vm.Members;

/** Finds members, and makes the handles that use them. {@link MethodHandles.Lookup} checks access. */
final class DirectHandles {
    private static final int VARARGS = 0x80;

    private DirectHandles() {}

    static int method(Class<?> holder, String name, MethodType type) throws NoSuchMethodException {
        int found = -1;
        for (Class<?> each = holder; found < 0 && each != null; each = each.getSuperclass()) {
            found = among(Members.methods(each), name, type);
        }
        found = found >= 0 ? found : among(Members.publicMethods(holder), name, type);
        found = found >= 0 || holder.isPrimitive() ? found : among(Members.publicMethods(Object.class), name, type);
        if (found < 0) {
            throw new NoSuchMethodException("no such method: " + holder.getName() + "." + name + type);
        }
        return found;
    }

    static int constructor(Class<?> holder, MethodType type) throws NoSuchMethodException {
        int found = among(Members.constructors(holder), "<init>", type);
        if (found < 0) {
            throw new NoSuchMethodException("no such constructor: " + holder.getName() + ".<init>" + type);
        }
        return found;
    }

    private static int among(int[] members, String name, MethodType type) {
        for (int member : members) {
            if (name.equals(Members.name(member)) && Members.type(member) == type.returnType()
                    && Arrays.equals(Members.parameters(member), type.parameterArray())) {
                return member;
            }
        }
        return -1;
    }

    /** -1 if there is none. */
    static int field(Class<?> holder, String name, Class<?> type) {
        for (int field : Members.fields(holder)) {
            if (name.equals(Members.name(field)) && Members.type(field) == type) {
                return field;
            }
        }
        for (Class<?> each : holder.getInterfaces()) {
            if (field(each, name, type) >= 0) {
                return field(each, name, type);
            }
        }
        return holder.getSuperclass() == null ? -1 : field(holder.getSuperclass(), name, type);
    }

    static boolean isStatic(int member) {
        return Modifier.isStatic(Members.modifiers(member));
    }

    static MethodHandle calling(int member, Class<?> receiver, Class<?> caller, boolean isVirtual) {
        Class<?> owner = Members.owner(member);
        MethodType type = MethodType.methodType(Members.type(member), Members.parameters(member));
        MethodHandle.Body body;
        if (Members.name(member).equals("<init>")) {
            type = type.changeReturnType(owner);
            body = arguments -> {
                if (Modifier.isAbstract(owner.getModifiers())) {
                    throw new InstantiationException(owner.getName());
                }
                return Members.invoker(member, caller, false).call(null, arguments);
            };
        } else if (isStatic(member)) {
            body = arguments -> Members.invoker(member, caller, false).call(null, arguments);
        } else {
            type = type.insertParameterTypes(0, receiver);
            body = arguments -> Members.invoker(member, caller, isVirtual).call(
                    Objects.requireNonNull(arguments[0]), Arrays.copyOfRange(arguments, 1, arguments.length));
        }
        return new MethodHandle(type, body, (Members.modifiers(member) & VARARGS) != 0, member);
    }

    static MethodHandle getter(int field, Class<?> receiver) {
        Class<?> type = Members.type(field);
        if (isStatic(field)) {
            return new MethodHandle(MethodType.methodType(type), arguments -> Members.getter(field).access(null));
        }
        return new MethodHandle(
                MethodType.methodType(type, receiver), arguments -> Members.getter(field).access(arguments[0]));
    }

    static MethodHandle setter(int field, Class<?> receiver) {
        MethodType type = MethodType.methodType(void.class, Members.type(field));
        if (isStatic(field)) {
            return new MethodHandle(type, arguments -> Members.setter(field).call(null, arguments));
        }
        return new MethodHandle(
                type.insertParameterTypes(0, receiver),
                arguments -> Members.setter(field).call(arguments[0], new Object[] {arguments[1]}));
    }

    /** Its lambdas are of a class such as a compiler's would have, and call the handle. */
    static MethodHandle lambdaFactory(
            MethodHandles.Lookup caller, String name, MethodType factory, MethodType erased,
            MethodHandle implementation, MethodType exact) throws LambdaConversionException {
        if (!caller.hasFullPrivilegeAccess()) {
            throw new LambdaConversionException("Invalid caller: " + caller.lookupClass().getName());
        }
        if (implementation.member < 0) {
            throw new LambdaConversionException(implementation + " is not direct or cannot be cracked");
        }
        if (!factory.returnType().isInterface() || erased.parameterCount() != exact.parameterCount()) {
            throw new LambdaConversionException(factory.returnType().getName() + " has no such method");
        }
        MethodHandle adapted;
        try {
            adapted = implementation.asFixedArity().asType(exact.insertParameterTypes(0, factory.parameterList()));
        } catch (WrongMethodTypeException mismatch) {
            throw new LambdaConversionException(mismatch.getMessage());
        }
        int maker = Members.lambdaFactory(caller.lookupClass(), name, factory.descriptorString(),
                erased.descriptorString(), exact.descriptorString());
        MethodHandle making = calling(maker, null, caller.lookupClass(), false).bindTo(adapted);
        if (factory.parameterCount() > 0) {
            return making;
        }
        Object only = Members.invoker(maker, caller.lookupClass(), false).access(null, adapted);
        return MethodHandles.constant(factory.returnType(), only);
    }
}
