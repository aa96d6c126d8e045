package java.lang.invoke;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.ByteOrder;
import jdk.internal.misc.Slots;
import jmlcheck.vm.Host;

/** Makes VarHandles. There are no method handles. */
public final class MethodHandles {
    private MethodHandles() {}

    /** The translator passes the calling class to the other {@code lookup}. */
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
        return new VarHandle(VarHandle.ELEMENT, arrayType, arrayType.getComponentType(), 0, 0, false);
    }

    public static VarHandle byteArrayViewVarHandle(Class<?> viewType, ByteOrder order) {
        Class<?> viewed = arrayElementVarHandle(viewType).varType();
        if (!viewed.isPrimitive() || viewed == byte.class || viewed == boolean.class) {
            throw new UnsupportedOperationException();
        }
        boolean isBigEndian = order.equals(ByteOrder.BIG_ENDIAN);
        return new VarHandle(VarHandle.ELEMENT, byte[].class, viewed, 0, 0, isBigEndian);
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
            Class<?> owner = declarer(holder, name, type);
            if (owner == null) {
                if (Host.isJdkClass(holder)) {
                    // A model may lack a field that the real class has.
                    throw jmlcheck.vm.Refusal.of("a VarHandle on " + holder.getName() + "." + name);
                }
                throw new NoSuchFieldException("no such field: " + holder.getName() + "." + name);
            }
            int modifiers = Slots.modifiersOf(owner, name);
            if (((modifiers & Modifier.STATIC) != 0) != isStatic
                    || !Slots.isAccessible(owner, name, caller)) {
                throw new IllegalAccessException("cannot access " + owner.getName() + "." + name);
            }
            if (isStatic && !Slots.handlesAreLazy()) {
                Slots.initialise(owner);
            }
            return new VarHandle(isStatic ? VarHandle.STATIC : VarHandle.FIELD,
                    isStatic ? owner : holder, type, Slots.slotOf(owner, name), modifiers, false);
        }

        private static Class<?> declarer(Class<?> holder, String name, Class<?> type) {
            if (holder == null || Slots.slotOf(holder, name) >= 0 && Slots.typeOf(holder, name) == type) {
                return holder;
            }
            for (Class<?> each : holder.getInterfaces()) {
                Class<?> found = declarer(each, name, type);
                if (found != null) {
                    return found;
                }
            }
            return declarer(holder.getSuperclass(), name, type);
        }
    }
}
