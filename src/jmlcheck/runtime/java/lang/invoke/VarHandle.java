package java.lang.invoke;

import java.lang.reflect.Modifier;
import java.nio.BufferViews;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;
import jdk.internal.misc.Memory;
import jdk.internal.misc.Slots;
import jmlcheck.vm.Host;
import jmlcheck.vm.Members;
import jmlcheck.vm.Refusal;
import jmlcheck.vm.Vm;
import jmlcheck.vm.WithCaller;

/**
 * The translator turns each access mode into {@link #bits} if the call's values all have one
 * primitive type, and otherwise into {@link #reference}, with the values boxed.
 */
public final class VarHandle {
    // How many coordinates an access has.
    static final int STATIC = 0;
    static final int FIELD = 1;
    static final int ELEMENT = 2;

    private final int coordinates;
    /** The class of the first coordinate, or the one that declares the static field. */
    private final Class<?> holder;
    private final Class<?> variableType;
    private final char type;
    private final int slot;
    private final int modifiers;
    private final int guards;
    private final boolean isBigEndian;

    /** The field is its number in {@link Members}, or -1. */
    VarHandle(
            int coordinates,
            Class<?> holder,
            Class<?> variableType,
            int slot,
            int field,
            boolean isBigEndian) {
        this.coordinates = coordinates;
        this.holder = holder;
        this.variableType = variableType;
        this.type = Slots.letterOf(variableType);
        this.slot = slot;
        this.modifiers = field < 0 ? 0 : Members.modifiers(field);
        this.guards = field < 0 ? 0 : Slots.guardsOf(field);
        this.isBigEndian = isBigEndian;
    }

    public Class<?> varType() {
        return variableType;
    }

    public List<Class<?>> coordinateTypes() {
        return coordinates == STATIC ? List.of()
                : coordinates == FIELD ? List.of(holder) : List.of(holder, int.class);
    }

    public boolean hasInvokeExactBehavior() {
        return false;
    }

    @WithCaller
    public native VarHandle withInvokeExactBehavior();

    /** The JDK's own calls are exact anyway. */
    VarHandle withInvokeExactBehavior(Class<?> caller) {
        if (!Host.isJdkClass(caller)) {
            throw Refusal.of("exact invocation of a VarHandle");
        }
        return this;
    }

    public VarHandle withInvokeBehavior() {
        return this;
    }

    @Override
    public String toString() {
        return "VarHandle[varType=" + variableType.getName() + ", coord=" + coordinateTypes() + "]";
    }

    // Memory is sequentially consistent, so a fence has nothing to order.

    public static void fullFence() {}

    public static void acquireFence() {}

    public static void releaseFence() {}

    public static void loadLoadFence() {}

    public static void storeStoreFence() {}

    /** Whether a static field's class is initialised by an access, rather than by the lookup. */
    static boolean initialisesLazily() {
        return Host.hasClass("java/lang/invoke/LazyInitializingVarHandle");
    }

    long bits(int access, int given, Object target, int index, char as, long first, long second) {
        if (as != type) {
            int operation = access & Slots.OPERATION;
            Object result = reference(access, given, target, index,
                    operation == Slots.GET ? null : Boxes.box(as, first), Boxes.box(as, second));
            return operation == Slots.COMPARE_AND_SET ? (result == null ? 0 : 1)
                    : (access & Slots.DISCARDS) != 0 ? 0 : Boxes.unbox(result, as);
        }
        target = checked(access, given, target);
        if (holder == byte[].class && type != 'B') {
            return inBytes(access, (byte[]) target, index, first, second);
        }
        if (holder == ByteBuffer.class) {
            return BufferViews.access(access, (ByteBuffer) target, index, type, isBigEndian, first, second);
        }
        return Slots.bits(access | guards, target, slotIn(target, index), type, first, second);
    }

    Object reference(int access, int given, Object target, int index, Object first, Object second) {
        if (type != 'L') {
            return boxed(access, given, target, index, first, second);
        }
        // None of the checks below can fail for such a read.
        if (access == Slots.GET && given == FIELD && coordinates == FIELD && target.getClass() == holder) {
            return Slots.reference(guards, target, slot, null, null);
        }
        target = checked(access, given, target);
        Object stored = variableType.cast(Slots.stored(access, first, second));
        variableType.cast(first);
        int at = slotIn(target, index);
        if (coordinates == ELEMENT && stored != null
                && !target.getClass().getComponentType().isInstance(stored)) {
            throw new ArrayStoreException();
        }
        return Slots.reference(access | guards, target, at, first, second);
    }

    private Object boxed(
            int access, int given, Object target, int index, Object first, Object second) {
        int operation = access & Slots.OPERATION;
        boolean compares =
                operation == Slots.COMPARE_AND_SET || operation == Slots.COMPARE_AND_EXCHANGE;
        long result = bits(access, given, target, index, type,
                operation == Slots.GET ? 0 : Boxes.unbox(first, type),
                compares ? Boxes.unbox(second, type) : 0);
        if (operation == Slots.COMPARE_AND_SET) {
            return result == 0 ? null : this;
        }
        return Boxes.box(type, result);
    }

    /** Gives the object that holds the variable. */
    private Object checked(int access, int given, Object target) {
        int operation = access & Slots.OPERATION;
        boolean isUnsupported = operation != Slots.GET && (modifiers & Modifier.FINAL) != 0
                || operation >= Slots.GET_AND_ADD && type == 'L'
                || operation == Slots.GET_AND_ADD && type == 'Z'
                || operation > Slots.GET_AND_ADD && (type == 'F' || type == 'D');
        if (isUnsupported) {
            throw new UnsupportedOperationException();
        }
        if (given != coordinates) {
            throw new WrongMethodTypeException("the call's coordinates are not the handle's");
        }
        if (coordinates == STATIC) {
            if (initialisesLazily()) {
                Slots.initialise(holder);
            }
            return Slots.staticsOf(holder);
        }
        return target.getClass() == holder ? target : holder.cast(target);
    }

    private int slotIn(Object target, int index) {
        if (coordinates != ELEMENT) {
            return slot;
        }
        if (index < 0 || index >= Vm.slots(target)) {
            throw new ArrayIndexOutOfBoundsException(
                    "Index " + index + " out of bounds for length " + Vm.slots(target));
        }
        return index;
    }

    private long inBytes(int access, byte[] bytes, int index, long first, long second) {
        Objects.checkIndex(index, bytes.length - (1 << Slots.log2Width(type)) + 1);
        Memory.checkView(access, bytes, index, type);
        return Memory.access(access, bytes, index, type, isBigEndian, first, second);
    }
}
