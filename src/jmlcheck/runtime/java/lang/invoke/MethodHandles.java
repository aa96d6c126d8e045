package java.lang.invoke;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.ByteOrder;
import jdk.internal.misc.Slots;
import jmlcheck.vm.Host;
import jmlcheck.vm.Members;
import jmlcheck.vm.Refusal;
import jmlcheck.vm.WithCaller;

/** Makes VarHandles. There are no method handles. */
public final class MethodHandles {
    private MethodHandles() {}

    @WithCaller
    public static native Lookup lookup();

    static Lookup lookup(Class<?> caller) {
        return new Lookup(caller);
    }

    public static Lookup privateLookupIn(Class<?> target, Lookup caller)
            throws IllegalAccessException {
        if (target.isPrimitive() || target.isArray()) {
            throw new IllegalArgumentException(target + " is not a class with members");
        }
        if (Host.isJdkClass(target) && !Host.isJdkClass(caller.lookupClass())) {
            throw new IllegalAccessException("the JDK does not open " + target.getPackageName());
        }
        return new Lookup(target);
    }

    public static VarHandle arrayElementVarHandle(Class<?> arrayType) {
        if (!arrayType.isArray()) {
            throw new IllegalArgumentException("not an array: " + arrayType);
        }
        Class<?> element = arrayType.getComponentType();
        return new VarHandle(VarHandle.ELEMENT, arrayType, element, 0, -1, false);
    }

    public static VarHandle byteArrayViewVarHandle(Class<?> viewType, ByteOrder order) {
        Class<?> viewed = arrayElementVarHandle(viewType).varType();
        if (!viewed.isPrimitive() || viewed == byte.class || viewed == boolean.class) {
            throw new UnsupportedOperationException();
        }
        boolean isBigEndian = order.equals(ByteOrder.BIG_ENDIAN);
        return new VarHandle(VarHandle.ELEMENT, byte[].class, viewed, 0, -1, isBigEndian);
    }

    public static final class Lookup {
        private final Class<?> caller;

        private Lookup(Class<?> caller) {
            this.caller = caller;
        }

        public Class<?> lookupClass() {
            return caller;
        }

        public <T> Class<T> ensureInitialized(Class<T> type) throws IllegalAccessException {
            Slots.initialise(type);
            return type;
        }

        public VarHandle findVarHandle(Class<?> holder, String name, Class<?> type)
                throws NoSuchFieldException, IllegalAccessException {
            return find(holder, name, type, false);
        }

        public VarHandle findStaticVarHandle(Class<?> holder, String name, Class<?> type)
                throws NoSuchFieldException, IllegalAccessException {
            return find(holder, name, type, true);
        }

        public VarHandle unreflectVarHandle(Field field)
                throws NoSuchFieldException, IllegalAccessException {
            boolean isStatic = Modifier.isStatic(field.getModifiers());
            return find(field.getDeclaringClass(), field.getName(), field.getType(), isStatic);
        }

        private VarHandle find(Class<?> holder, String name, Class<?> type, boolean isStatic)
                throws NoSuchFieldException, IllegalAccessException {
            int field = resolve(holder, name, type);
            int slot = field < 0 ? -1 : Members.slot(Members.owner(field), name);
            if (slot < 0) {
                if (Host.isJdkClass(holder)) {
                    // A model may lack a field that the real class has.
                    throw Refusal.of("a VarHandle on " + holder.getName() + "." + name);
                }
                throw new NoSuchFieldException("no such field: " + holder.getName() + "." + name);
            }
            Class<?> owner = Members.owner(field);
            int modifiers = Members.modifiers(field);
            if (Modifier.isStatic(modifiers) != isStatic
                    || !Members.isAccessible(field, caller, caller)) {
                throw new IllegalAccessException("cannot access " + owner.getName() + "." + name);
            }
            if (!isStatic) {
                // Another package's protected field is reached only on the caller's own instances.
                Class<?> receiver = Members.isAccessible(field, caller, holder) ? holder : caller;
                return new VarHandle(VarHandle.FIELD, receiver, type, slot, field, false);
            }
            if (!VarHandle.initialisesLazily()) {
                Slots.initialise(owner);
            }
            return new VarHandle(VarHandle.STATIC, owner, type, slot, field, false);
        }

        private static int resolve(Class<?> holder, String name, Class<?> type) {
            int field = Slots.field(holder, name);
            if (field >= 0 && Members.type(field) == type) {
                return field;
            }
            for (Class<?> each : holder.getInterfaces()) {
                if ((field = resolve(each, name, type)) >= 0) {
                    return field;
                }
            }
            return holder.getSuperclass() == null ? -1 : resolve(holder.getSuperclass(), name, type);
        }
    }
}
