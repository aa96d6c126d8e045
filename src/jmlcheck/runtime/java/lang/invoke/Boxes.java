package java.lang.invoke;

import jdk.internal.misc.Slots;
import jmlcheck.vm.Refusal;
import jmlcheck.vm.Vm;

/** Converts between a VarHandle's own type and the types of a call. {@link Slots} has the terms. */
final class Boxes {
    private Boxes() {}

    /** Each widens to those after it, except that nothing widens to char. */
    private static final String WIDENING = "BSCIJFD";

    static Object box(char type, long bits) {
        return switch (type) {
            case 'Z' -> Boolean.valueOf(bits != 0);
            case 'B' -> Byte.valueOf((byte) bits);
            case 'C' -> Character.valueOf((char) bits);
            case 'S' -> Short.valueOf((short) bits);
            case 'I' -> Integer.valueOf((int) bits);
            case 'J' -> Long.valueOf(bits);
            case 'F' -> Float.valueOf(Vm.bitsFloat((int) bits));
            default -> Double.valueOf(Vm.bitsDouble(bits));
        };
    }

    static long unbox(Object box, char type) {
        char own = typeIn(box.getClass());
        if (own == type) {
            return Vm.getBits(box, 0);
        }
        int rank = WIDENING.indexOf(own);
        if (rank < 0 || type == 'C' || rank > WIDENING.indexOf(type)) {
            throw Refusal.of("a VarHandle call whose types do not convert to the variable's");
        }
        long bits = Vm.getBits(box, 0);
        return switch (type) {
            case 'F' -> Vm.floatBits(bits);
            case 'D' -> Vm.doubleBits(own == 'F' ? (double) Vm.bitsFloat((int) bits) : (double) bits);
            default -> bits;
        };
    }

    private static char typeIn(Class<?> box) {
        return box == Integer.class ? 'I'
                : box == Long.class ? 'J'
                : box == Boolean.class ? 'Z'
                : box == Byte.class ? 'B'
                : box == Character.class ? 'C'
                : box == Short.class ? 'S'
                : box == Float.class ? 'F'
                : box == Double.class ? 'D' : 'L';
    }
}
