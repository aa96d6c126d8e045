package jdk.internal.misc;

import jmlcheck.vm.Host;
import jmlcheck.vm.Members;
import jmlcheck.vm.Vm;

/**
 * The accesses behind Unsafe, VarHandle and the field updaters. A number travels as its bits,
 * extended as its type is, and a type as its letter in a descriptor, with L for any reference.
 * Callers check the target and the slot first, so that nothing throws inside an atomic section.
 */
public final class Slots {
    private Slots() {}

    // An access is one operation, with flags. translator/lowering/accesses.py has the same numbers.
    public static final int GET = 0;
    public static final int SET = 1;
    public static final int COMPARE_AND_SET = 2;
    public static final int COMPARE_AND_EXCHANGE = 3;
    public static final int GET_AND_SET = 4;
    public static final int GET_AND_ADD = 5;
    public static final int GET_AND_OR = 6;
    public static final int GET_AND_AND = 7;
    public static final int GET_AND_XOR = 8;
    public static final int OPERATION = 15;
    /** A plain access that can race. */
    public static final int PLAIN = 16;
    /** A plain access by a thread-safe class of the JDK, which never races. */
    public static final int TRUSTED = 32;
    /** The caller has no use for the result. */
    public static final int DISCARDS = 128;
    /** It adds a node to a collection: a write for contracts, though the link is internal. */
    public static final int INSERTS = 256;
    /** The bits from here up come from {@link #guardsOf}. */
    private static final int GUARDS_SHIFT = 9;

    /** The number in {@link Members} of a field that this very class declares, or -1. */
    public static int field(Class<?> owner, String name) {
        for (int field : Members.fields(owner)) {
            if (name.equals(Members.name(field))) {
                return field;
            }
        }
        return -1;
    }

    public static char letterOf(Class<?> type) {
        return type.isPrimitive() ? type.descriptorString().charAt(0) : 'L';
    }

    /** Nobody can tell when a class of the JDK is initialised, so that waits until it is used. */
    public static void initialise(Class<?> type) {
        if (!Host.isJdkClass(type)) {
            Members.initialiser(type).access(null);
        }
    }

    public static Object staticsOf(Class<?> owner) {
        if (Host.isJdkClass(owner)) {
            Members.initialiser(owner).access(null);
        }
        return Members.statics(owner);
    }

    /** What to add to each access of this field, so that its guards are checked. */
    public static int guardsOf(int field) {
        return Members.isGuarded(field) ? (field + 1) << GUARDS_SHIFT : 0;
    }

    /** Gives the old value; for COMPARE_AND_SET, 1 or 0. Only a comparison has a second value. */
    public static long bits(
            int access, Object target, int slot, char type, long first, long second) {
        if ((access & (PLAIN | TRUSTED)) == 0) {
            return Volatile.bits(access, target, slot, type, first, second);
        }
        long result = (access & TRUSTED) != 0
                ? Trusted.bits(access, target, slot, first)
                : Plain.bits(access, target, slot, first);
        checkGuards(access, target, (access & OPERATION) == SET);
        return result;
    }

    /** Gives the old value; for COMPARE_AND_SET, null if it failed and else the target. */
    public static Object reference(
            int access, Object target, int slot, Object first, Object second) {
        if ((access & (PLAIN | TRUSTED)) == 0) {
            return Volatile.reference(access, target, slot, first, second);
        }
        Object result = (access & TRUSTED) != 0
                ? Trusted.reference(access, target, slot, first)
                : Plain.reference(access, target, slot, first);
        checkGuards(access, target, (access & OPERATION) == SET);
        return result;
    }

    /** It comes just after the access, so that it is part of the same step. */
    private static void checkGuards(int access, Object target, boolean wrote) {
        int field = (access >>> GUARDS_SHIFT) - 1;
        if (field >= 0 && wrote) {
            Members.guard(field, true).access(target);
        }
        if (field >= 0 && (access & OPERATION) != SET) {
            Members.guard(field, false).access(target);
        }
    }

    /** Which of an access's two values it may store. */
    public static Object stored(int access, Object first, Object second) {
        int operation = access & OPERATION;
        return operation == COMPARE_AND_SET || operation == COMPARE_AND_EXCHANGE ? second : first;
    }

    public static int log2Width(char type) {
        return switch (type) {
            case 'Z', 'B' -> 0;
            case 'C', 'S' -> 1;
            case 'J', 'D' -> 3;
            default -> 2;
        };
    }

    static long combine(int operation, char type, long old, long operand) {
        if (operation != GET_AND_ADD) {
            return operation == GET_AND_OR ? old | operand
                    : operation == GET_AND_AND ? old & operand : old ^ operand;
        }
        return switch (type) {
            case 'F' -> Vm.floatBits(Vm.bitsFloat((int) old) + Vm.bitsFloat((int) operand));
            case 'D' -> Vm.doubleBits(Vm.bitsDouble(old) + Vm.bitsDouble(operand));
            default -> narrow(type, old + operand);
        };
    }

    static long narrow(char type, long bits) {
        return switch (type) {
            case 'B' -> (byte) bits;
            case 'C' -> (char) bits;
            case 'S' -> (short) bits;
            case 'I', 'F' -> (int) bits;
            default -> bits;
        };
    }

    // The kernel tells an access's mode by the class that makes it: see translator/lowering/roles.py.

    private static final class Volatile {
        static long bits(int access, Object target, int slot, char type, long first, long second) {
            int operation = access & OPERATION;
            long result = 0;
            Vm.beginAtomic();
            if (operation != SET) {
                result = Vm.getBits(target, slot);
            }
            boolean compares = operation == COMPARE_AND_SET || operation == COMPARE_AND_EXCHANGE;
            boolean writes = compares ? result == first : operation != GET;
            if (writes) {
                long update =
                        operation > GET_AND_SET ? combine(operation, type, result, first) : first;
                Vm.redoEntries(false);
                Vm.setBits(target, slot, compares ? second : update);
            }
            Vm.endAtomic();
            checkGuards(access, target, writes);
            return operation != COMPARE_AND_SET ? result : writes ? 1 : 0;
        }

        static Object reference(int access, Object target, int slot, Object first, Object second) {
            // By far the commonest access, so it takes the short way.
            if (access == GET) {
                Vm.beginAtomic();
                Object found = Vm.getReference(target, slot);
                Vm.endAtomic();
                return found;
            }
            int operation = access & OPERATION;
            Object result = null;
            Vm.beginAtomic();
            if (operation != SET) {
                result = Vm.getReference(target, slot);
            }
            boolean compares = operation == COMPARE_AND_SET || operation == COMPARE_AND_EXCHANGE;
            boolean writes = compares ? result == first : operation != GET;
            if (writes) {
                Vm.redoEntries(false);
                if ((access & INSERTS) != 0) {
                    Vm.countWrite(target);
                }
                Vm.setReference(target, slot, compares ? second : first);
            }
            Vm.endAtomic();
            checkGuards(access, target, writes);
            return operation != COMPARE_AND_SET ? result : writes ? target : null;
        }
    }

    private static final class Plain {
        static long bits(int access, Object target, int slot, long value) {
            if ((access & OPERATION) == GET) {
                return Vm.getBits(target, slot);
            }
            Vm.setBits(target, slot, value);
            return 0;
        }

        static Object reference(int access, Object target, int slot, Object value) {
            if ((access & OPERATION) == GET) {
                return Vm.getReference(target, slot);
            }
            Vm.setReference(target, slot, value);
            return null;
        }
    }

    private static final class Trusted {
        static long bits(int access, Object target, int slot, long value) {
            if ((access & OPERATION) == GET) {
                return Vm.getBits(target, slot);
            }
            Vm.setBits(target, slot, value);
            return 0;
        }

        static Object reference(int access, Object target, int slot, Object value) {
            if ((access & OPERATION) == GET) {
                return Vm.getReference(target, slot);
            }
            Vm.setReference(target, slot, value);
            return null;
        }
    }
}
