package java.lang;

import jmlcheck.vm.Orders;
import jmlcheck.vm.Replaces;

final class Enum_Patch {
    private final String name;
    private final int ordinal;

    @Replaces
    protected Enum_Patch(String name, int ordinal) {
        this.name = name;
        this.ordinal = ordinal;
        Orders.hashEarly(this);
    }

    /** Recent JDKs cache the hash in a plain field, which would look like a race. */
    @Override
    public final int hashCode() {
        return System.identityHashCode(this);
    }

    public static <T extends Enum<T>> T valueOf(Class<T> type, String name) {
        T[] constants = type.getEnumConstants();
        if (constants == null) {
            throw new IllegalArgumentException(type.getName() + " is not an enum class");
        }
        if (name == null) {
            throw new NullPointerException("Name is null");
        }
        for (T constant : constants) {
            if (constant.name().equals(name)) {
                return constant;
            }
        }
        throw new IllegalArgumentException(
                "No enum constant " + type.getCanonicalName() + "." + name);
    }
}
