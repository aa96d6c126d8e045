package jmlcheck.vm;

/** For the code that the translator makes for a switch on patterns. */
public final class Labels {
    private Labels() {}

    /** Characters and small integers are all the same kind of label. */
    public static boolean matches(Object value, int label) {
        return value instanceof Number number ? number.intValue() == label
                : value instanceof Character character && character == label;
    }
}
