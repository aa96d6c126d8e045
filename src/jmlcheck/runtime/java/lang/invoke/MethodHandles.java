package java.lang.invoke;

import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import jdk.internal.misc.Slots;
import jmlcheck.vm.Host;
import jmlcheck.vm.Members;
import jmlcheck.vm.Refusal;
import jmlcheck.vm.WithCaller;

/** A handle is a type and a lambda, so calling one has the actions of its targets and no others. */
public final class MethodHandles {
    private static final String MISMATCH = "the types of the handles do not match";

    private MethodHandles() {}

    @WithCaller
    public static native Lookup lookup();

    static Lookup lookup(Class<?> caller) {
        return new Lookup(caller, Lookup.FULL | Lookup.ORIGINAL);
    }

    public static Lookup publicLookup() {
        return new Lookup(Object.class, Lookup.UNCONDITIONAL);
    }

    public static Lookup privateLookupIn(Class<?> target, Lookup caller)
            throws IllegalAccessException {
        if (target.isPrimitive() || target.isArray()) {
            throw new IllegalArgumentException(target + " is not a class with members");
        }
        if (!Host.isJdkClass(caller.lookupClass()) && !target.getModule().isOpen(target.getPackageName())) {
            throw new IllegalAccessException("the JDK does not open " + target.getPackageName());
        }
        if (!caller.hasFullPrivilegeAccess()) {
            throw new IllegalAccessException("caller does not have PRIVATE and MODULE lookup mode");
        }
        return new Lookup(target, Lookup.FULL);
    }

    public static VarHandle arrayElementVarHandle(Class<?> arrayType) {
        if (!arrayType.isArray()) {
            throw new IllegalArgumentException("not an array: " + arrayType);
        }
        Class<?> element = arrayType.getComponentType();
        return new VarHandle(VarHandle.ELEMENT, arrayType, element, 0, -1, false);
    }

    public static VarHandle byteArrayViewVarHandle(Class<?> viewType, ByteOrder order) {
        return view(byte[].class, viewType, order);
    }

    public static VarHandle byteBufferViewVarHandle(Class<?> viewType, ByteOrder order) {
        return view(ByteBuffer.class, viewType, order);
    }

    private static VarHandle view(Class<?> holder, Class<?> viewType, ByteOrder order) {
        Class<?> viewed = arrayElementVarHandle(viewType).varType();
        if (!viewed.isPrimitive() || viewed == byte.class || viewed == boolean.class) {
            throw new UnsupportedOperationException();
        }
        boolean isBigEndian = order.equals(ByteOrder.BIG_ENDIAN);
        return new VarHandle(VarHandle.ELEMENT, holder, viewed, 0, -1, isBigEndian);
    }

    // Handles that call nothing

    public static MethodHandle constant(Class<?> type, Object value) {
        require(type != void.class, "void type");
        Object converted = Conversions.convert(value, Object.class, type);
        return new MethodHandle(MethodType.methodType(type), arguments -> converted);
    }

    public static MethodHandle identity(Class<?> type) {
        return new MethodHandle(MethodType.methodType(type, type), arguments -> arguments[0]);
    }

    public static MethodHandle zero(Class<?> type) {
        return empty(MethodType.methodType(type));
    }

    public static MethodHandle empty(MethodType type) {
        return new MethodHandle(type, arguments -> Conversions.zero(type.returnType()));
    }

    public static MethodHandle throwException(Class<?> result, Class<? extends Throwable> thrown) {
        return new MethodHandle(MethodType.methodType(result, thrown), arguments -> {
            throw (Throwable) arguments[0];
        });
    }

    public static MethodHandle arrayConstructor(Class<?> arrayType) {
        Class<?> element = arrayElementVarHandle(arrayType).varType();
        return new MethodHandle(
                MethodType.methodType(arrayType, int.class),
                arguments -> Array.newInstance(element, (Integer) arguments[0]));
    }

    public static MethodHandle arrayLength(Class<?> arrayType) {
        require(arrayType.isArray(), "not an array class");
        return new MethodHandle(
                MethodType.methodType(int.class, arrayType), arguments -> Array.getLength(arguments[0]));
    }

    public static MethodHandle arrayElementGetter(Class<?> arrayType) {
        Class<?> element = arrayElementVarHandle(arrayType).varType();
        return new MethodHandle(
                MethodType.methodType(element, arrayType, int.class),
                arguments -> Array.get(arguments[0], (Integer) arguments[1]));
    }

    public static MethodHandle arrayElementSetter(Class<?> arrayType) {
        Class<?> element = arrayElementVarHandle(arrayType).varType();
        return new MethodHandle(MethodType.methodType(void.class, arrayType, int.class, element), arguments -> {
            if (arguments[0] instanceof Object[] references) {
                references[(Integer) arguments[1]] = arguments[2];
            } else {
                Array.set(arguments[0], (Integer) arguments[1], arguments[2]);
            }
            return null;
        });
    }

    // Handles that call others

    public static MethodHandle invoker(MethodType type) {
        return invoker(type, false);
    }

    public static MethodHandle exactInvoker(MethodType type) {
        return invoker(type, true);
    }

    private static MethodHandle invoker(MethodType type, boolean isExact) {
        return new MethodHandle(
                type.insertParameterTypes(0, MethodHandle.class),
                arguments -> ((MethodHandle) arguments[0]).call(type, isExact, splice(arguments, 0, 1)));
    }

    public static MethodHandle insertArguments(MethodHandle target, int position, Object... values) {
        MethodType type = target.type();
        require(position >= 0 && position + values.length <= type.parameterCount(), "too many values to insert");
        Object[] converted = new Object[values.length];
        for (int i = 0; i < values.length; i++) {
            converted[i] = Conversions.convert(values[i], Object.class, type.parameterType(position + i));
        }
        return new MethodHandle(
                type.dropParameterTypes(position, position + values.length),
                arguments -> target.body.run(splice(arguments, position, position, converted)));
    }

    public static MethodHandle dropArguments(MethodHandle target, int position, Class<?>... types) {
        return dropArguments(target, position, List.of(types));
    }

    public static MethodHandle dropArguments(MethodHandle target, int position, List<Class<?>> types) {
        require(position >= 0 && position <= target.type().parameterCount(), "no argument type to remove");
        int end = position + types.size();
        return new MethodHandle(
                target.type().insertParameterTypes(position, types),
                arguments -> target.body.run(splice(arguments, position, end)));
    }

    public static MethodHandle dropReturn(MethodHandle target) {
        return target.asType(target.type().changeReturnType(void.class));
    }

    public static MethodHandle permuteArguments(MethodHandle target, MethodType type, int... reorder) {
        int[] order = reorder.clone();
        MethodType own = target.type();
        require(order.length == own.parameterCount() && type.returnType() == own.returnType(), "bad reorder array");
        for (int i = 0; i < order.length; i++) {
            require(order[i] >= 0 && order[i] < type.parameterCount()
                    && type.parameterType(order[i]) == own.parameterType(i), "bad reorder array");
        }
        return new MethodHandle(type, arguments -> {
            Object[] permuted = new Object[order.length];
            for (int i = 0; i < order.length; i++) {
                permuted[i] = arguments[order[i]];
            }
            return target.body.run(permuted);
        });
    }

    public static MethodHandle filterArguments(MethodHandle target, int position, MethodHandle... filters) {
        require(position + filters.length <= target.type().parameterCount(), "too many filters");
        // The outermost runs first, and the filters run from left to right.
        for (int i = filters.length - 1; i >= 0; i--) {
            if (filters[i] != null) {
                MethodType type = filters[i].type();
                require(type.parameterCount() == 1 && type.returnType() != void.class, MISMATCH);
                target = collectArguments(target, position + i, filters[i]);
            }
        }
        return target;
    }

    public static MethodHandle collectArguments(MethodHandle target, int position, MethodHandle filter) {
        int results = results(target, position, filter);
        int end = position + filter.type().parameterCount();
        MethodType type = target.type().replace(position, position + results, filter.type().parameterList());
        return new MethodHandle(type, arguments -> {
            Object[] result = {filter.body.run(Arrays.copyOfRange(arguments, position, end))};
            return target.body.run(splice(arguments, position, end, Arrays.copyOf(result, results)));
        });
    }

    public static MethodHandle foldArguments(MethodHandle target, MethodHandle combiner) {
        return foldArguments(target, 0, combiner);
    }

    public static MethodHandle foldArguments(MethodHandle target, int position, MethodHandle combiner) {
        int results = results(target, position, combiner);
        int end = position + combiner.type().parameterCount();
        MethodType type = target.type().dropParameterTypes(position, position + results);
        require(beginsWith(type.dropParameterTypes(0, position), combiner.type()), MISMATCH);
        return new MethodHandle(type, arguments -> {
            Object[] result = {combiner.body.run(Arrays.copyOfRange(arguments, position, end))};
            return target.body.run(splice(arguments, position, position, Arrays.copyOf(result, results)));
        });
    }

    public static MethodHandle filterReturnValue(MethodHandle target, MethodHandle filter) {
        require(filter.type().parameterCount() == results(filter, 0, target), MISMATCH);
        return collectArguments(filter, 0, target);
    }

    public static MethodHandle guardWithTest(MethodHandle test, MethodHandle target, MethodHandle fallback) {
        require(target.type() == fallback.type() && test.type().returnType() == boolean.class
                && beginsWith(target.type(), test.type()), MISMATCH);
        return new MethodHandle(target.type(), arguments ->
                ((Boolean) runOnFirst(test, arguments) ? target : fallback).body.run(arguments));
    }

    public static MethodHandle catchException(
            MethodHandle target, Class<? extends Throwable> caught, MethodHandle handler) {
        MethodType type = handler.type();
        require(type.parameterCount() > 0 && type.parameterType(0).isAssignableFrom(caught)
                && type.returnType() == target.type().returnType()
                && beginsWith(target.type(), type.dropParameterTypes(0, 1)), MISMATCH);
        return new MethodHandle(target.type(), arguments -> {
            try {
                return target.body.run(arguments);
            } catch (Throwable thrown) {
                if (!caught.isInstance(thrown)) {
                    throw thrown;
                }
                return runOnFirst(handler, splice(arguments, 0, 0, thrown));
            }
        });
    }

    /** How many of the target's parameters the source's result fills: one, or none if it is void. */
    private static int results(MethodHandle target, int position, MethodHandle source) {
        Class<?> result = source.type().returnType();
        int count = result == void.class ? 0 : 1;
        require(position >= 0 && position + count <= target.type().parameterCount()
                && (count == 0 || target.type().parameterType(position) == result), MISMATCH);
        return count;
    }

    private static boolean beginsWith(MethodType whole, MethodType start) {
        int count = start.parameterCount();
        return count <= whole.parameterCount()
                && whole.parameterList().subList(0, count).equals(start.parameterList());
    }

    private static Object runOnFirst(MethodHandle handle, Object[] arguments) throws Throwable {
        return handle.body.run(Arrays.copyOf(arguments, handle.type().parameterCount()));
    }

    /** A copy in which the new values stand in place of the range. */
    static Object[] splice(Object[] values, int start, int end, Object... inserted) {
        Object[] all = Arrays.copyOf(values, values.length - (end - start) + inserted.length);
        System.arraycopy(inserted, 0, all, start, inserted.length);
        System.arraycopy(values, end, all, start + inserted.length, values.length - end);
        return all;
    }

    static void require(boolean condition, String message) {
        if (!condition) {
            throw new IllegalArgumentException(message);
        }
    }

    public static final class Lookup {
        public static final int PUBLIC = 1;
        public static final int PRIVATE = 2;
        public static final int PROTECTED = 4;
        public static final int PACKAGE = 8;
        public static final int MODULE = 16;
        public static final int UNCONDITIONAL = 32;
        public static final int ORIGINAL = 64;
        private static final int FULL = PUBLIC | PRIVATE | PROTECTED | PACKAGE | MODULE;

        private final Class<?> caller;
        private final int modes;

        private Lookup(Class<?> caller, int modes) {
            this.caller = caller;
            this.modes = modes;
        }

        public Class<?> lookupClass() {
            return caller;
        }

        public int lookupModes() {
            return modes;
        }

        public boolean hasFullPrivilegeAccess() {
            return has(PRIVATE) && has(MODULE);
        }

        public boolean hasPrivateAccess() {
            return hasFullPrivilegeAccess();
        }

        public Lookup in(Class<?> other) {
            require(!other.isPrimitive() && !other.isArray(), other + " is not a class with members");
            if (other == caller) {
                return this;
            }
            int lost = other.getModule() != caller.getModule() ? MODULE | PACKAGE | PRIVATE | PROTECTED
                    : !isInPackageOf(other) ? PACKAGE | PRIVATE | PROTECTED
                    : other.getNestHost() != caller.getNestHost() ? PRIVATE | PROTECTED : 0;
            return new Lookup(other, sees(other) ? modes & ~(lost | ORIGINAL) : 0);
        }

        public Lookup dropLookupMode(int mode) {
            int lost = switch (mode) {
                case PUBLIC -> FULL;
                case MODULE -> MODULE | PACKAGE | PRIVATE;
                case PACKAGE -> PACKAGE | PRIVATE;
                case PRIVATE, PROTECTED, UNCONDITIONAL, ORIGINAL -> mode;
                default -> throw new IllegalArgumentException(mode + " is not a valid mode to drop");
            };
            return new Lookup(caller, modes & ~(lost | PROTECTED | ORIGINAL));
        }

        // Classes

        public Class<?> findClass(String name) throws ClassNotFoundException, IllegalAccessException {
            return accessClass(Class.forName(name, false, caller.getClassLoader()));
        }

        public <T> Class<T> accessClass(Class<T> type) throws IllegalAccessException {
            if (!sees(type)) {
                throw new IllegalAccessException("access violation: " + type.getName() + ", from " + caller);
            }
            return type;
        }

        public <T> Class<T> ensureInitialized(Class<T> type) throws IllegalAccessException {
            require(!type.isPrimitive() && !type.isArray(), type + " is not a class with members");
            Slots.initialise(accessClass(type));
            return type;
        }

        // Methods and constructors

        public MethodHandle findStatic(Class<?> holder, String name, MethodType type)
                throws NoSuchMethodException, IllegalAccessException {
            int member = DirectHandles.method(holder, name, type);
            return DirectHandles.calling(member, check(holder, member, true), caller, false);
        }

        public MethodHandle findVirtual(Class<?> holder, String name, MethodType type)
                throws NoSuchMethodException, IllegalAccessException {
            if (holder == MethodHandle.class && (name.equals("invoke") || name.equals("invokeExact"))) {
                return invoker(type, name.equals("invokeExact"));
            }
            if (holder == VarHandle.class) {
                throw Refusal.of("a method handle on a VarHandle");
            }
            int member = DirectHandles.method(holder, name, type);
            return DirectHandles.calling(member, check(holder, member, false), caller, true);
        }

        public MethodHandle findSpecial(Class<?> holder, String name, MethodType type, Class<?> from)
                throws NoSuchMethodException, IllegalAccessException {
            boolean isOfOwnInterface = holder.isInterface() && holder.isAssignableFrom(from);
            if (!has(PRIVATE) || from != caller && !isOfOwnInterface) {
                throw new IllegalAccessException("no private access for invokespecial: " + from);
            }
            check(holder, DirectHandles.method(holder, name, type), false);
            // Like super.m(), it starts from the direct superclass, whichever class it names.
            boolean isAbove = holder != from && !holder.isInterface() && holder.isAssignableFrom(from);
            int member = DirectHandles.method(isAbove ? from.getSuperclass() : holder, name, type);
            if (Modifier.isAbstract(Members.modifiers(member)) || !holder.isAssignableFrom(from)) {
                throw new IllegalAccessException("no such method: " + holder.getName() + "." + name + type);
            }
            return DirectHandles.calling(member, from, caller, false);
        }

        public MethodHandle findConstructor(Class<?> holder, MethodType type)
                throws NoSuchMethodException, IllegalAccessException {
            int member = DirectHandles.constructor(holder, type);
            return DirectHandles.calling(member, check(holder, member, false), caller, false);
        }

        public MethodHandle bind(Object receiver, String name, MethodType type)
                throws NoSuchMethodException, IllegalAccessException {
            MethodHandle unbound = findVirtual(receiver.getClass(), name, type);
            return unbound.bindTo(receiver).withVarargs(unbound.isVarargsCollector());
        }

        public MethodHandle unreflect(Method method) throws IllegalAccessException {
            return DirectHandles.calling(method.member, check(method), caller, true);
        }

        public MethodHandle unreflectSpecial(Method method, Class<?> from) throws IllegalAccessException {
            MethodType type = MethodType.methodType(method.getReturnType(), method.getParameterTypes());
            try {
                return findSpecial(method.getDeclaringClass(), method.getName(), type, from);
            } catch (NoSuchMethodException impossible) {
                throw new InternalError(impossible);
            }
        }

        public MethodHandle unreflectConstructor(Constructor<?> constructor) throws IllegalAccessException {
            return DirectHandles.calling(constructor.member, check(constructor), caller, false);
        }

        // Fields

        public MethodHandle findGetter(Class<?> holder, String name, Class<?> type)
                throws NoSuchFieldException, IllegalAccessException {
            int field = field(holder, name, type);
            return DirectHandles.getter(field, check(holder, field, false));
        }

        public MethodHandle findStaticGetter(Class<?> holder, String name, Class<?> type)
                throws NoSuchFieldException, IllegalAccessException {
            int field = field(holder, name, type);
            return DirectHandles.getter(field, check(holder, field, true));
        }

        public MethodHandle findSetter(Class<?> holder, String name, Class<?> type)
                throws NoSuchFieldException, IllegalAccessException {
            int field = field(holder, name, type);
            return setter(field, check(holder, field, false), false);
        }

        public MethodHandle findStaticSetter(Class<?> holder, String name, Class<?> type)
                throws NoSuchFieldException, IllegalAccessException {
            int field = field(holder, name, type);
            return setter(field, check(holder, field, true), false);
        }

        public MethodHandle unreflectGetter(Field field) throws IllegalAccessException {
            return DirectHandles.getter(field.member, check(field));
        }

        public MethodHandle unreflectSetter(Field field) throws IllegalAccessException {
            return setter(field.member, check(field), field.mayChangeFinal());
        }

        private MethodHandle setter(int field, Class<?> receiver, boolean mayChangeFinal)
                throws IllegalAccessException {
            if (Modifier.isFinal(Members.modifiers(field)) && !mayChangeFinal) {
                throw new IllegalAccessException("final field has no write access: " + nameOf(field));
            }
            return DirectHandles.setter(field, receiver);
        }

        public VarHandle findVarHandle(Class<?> holder, String name, Class<?> type)
                throws NoSuchFieldException, IllegalAccessException {
            return varHandle(holder, field(holder, name, type), false);
        }

        public VarHandle findStaticVarHandle(Class<?> holder, String name, Class<?> type)
                throws NoSuchFieldException, IllegalAccessException {
            return varHandle(holder, field(holder, name, type), true);
        }

        public VarHandle unreflectVarHandle(Field field) throws IllegalAccessException {
            return varHandle(field.getDeclaringClass(), field.member, DirectHandles.isStatic(field.member));
        }

        private VarHandle varHandle(Class<?> holder, int field, boolean isStatic) throws IllegalAccessException {
            Class<?> receiver = check(holder, field, isStatic);
            Class<?> owner = Members.owner(field);
            int slot = Members.slot(owner, Members.name(field));
            if (slot < 0) {
                // A model may lack a field that the real class has.
                throw Refusal.of("a VarHandle on " + nameOf(field));
            }
            if (!isStatic) {
                return new VarHandle(VarHandle.FIELD, receiver, Members.type(field), slot, field, false);
            }
            if (!VarHandle.initialisesLazily()) {
                Slots.initialise(owner);
            }
            return new VarHandle(VarHandle.STATIC, owner, Members.type(field), slot, field, false);
        }

        private static int field(Class<?> holder, String name, Class<?> type) throws NoSuchFieldException {
            int field = DirectHandles.field(holder, name, type);
            if (field < 0) {
                throw new NoSuchFieldException("no such field: " + holder.getName() + "." + name);
            }
            return field;
        }

        // Access. Each check gives the class of the receivers on which the member may be used.

        private Class<?> check(AccessibleObject reflected) throws IllegalAccessException {
            int member = reflected.member;
            Class<?> owner = Members.owner(member);
            return reflected.isAccessible() ? owner : check(owner, member, DirectHandles.isStatic(member));
        }

        private Class<?> check(Class<?> holder, int member, boolean isStatic) throws IllegalAccessException {
            int modifiers = Members.modifiers(member);
            boolean isNear = has(PACKAGE) && isInPackageOf(Members.owner(member));
            boolean isInherited = !isNear && Modifier.isProtected(modifiers) && has(PROTECTED)
                    && !Members.name(member).equals("<init>") && Members.isAccessible(member, caller, caller);
            boolean isAllowed = Modifier.isPrivate(modifiers)
                    ? has(PRIVATE) && Members.isAccessible(member, caller, caller)
                    : Modifier.isPublic(modifiers) || isNear || isInherited;
            if (!isAllowed || !sees(holder) || Modifier.isStatic(modifiers) != isStatic) {
                throw new IllegalAccessException("cannot access " + nameOf(member) + ", from " + caller);
            }
            return isInherited && !caller.isAssignableFrom(holder) ? caller : holder;
        }

        private boolean sees(Class<?> type) {
            return modes != 0 && Members.isVisible(type, has(PACKAGE) ? caller : null);
        }

        private boolean has(int mode) {
            return (modes & mode) != 0;
        }

        private boolean isInPackageOf(Class<?> other) {
            return caller.getPackageName().equals(other.getPackageName());
        }

        private static String nameOf(int member) {
            return Members.owner(member).getName() + "." + Members.name(member);
        }
    }
}
