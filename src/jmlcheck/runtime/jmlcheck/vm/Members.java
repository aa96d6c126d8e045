package jmlcheck.vm;

/**
 * What reflection asks about classes, computed in translator/jvm/members.py. A member is a number.
 * The arrays are constants that all callers share, so they must never be written or handed on.
 */
public final class Members {
    private Members() {}

    public static native int[] fields(Class<?> type);

    public static native Class<?> owner(int member);

    public static native String name(int member);

    public static native int modifiers(int member);

    /** A field's type, or a method's result type. */
    public static native Class<?> type(int member);

    /** Whether the language's rules let the caller's code use the member on such a receiver. */
    public static native boolean isAccessible(int member, Class<?> caller, Class<?> receiver);

    /** Whether the module system lets the caller switch those rules off. */
    public static native boolean isOpen(int member, Class<?> caller);

    public static native Invoker getter(int field);

    public static native Invoker setter(int field);

    public static native Invoker initialiser(Class<?> type);

    /** The slot of a field that the class itself declares, or -1. It sees a model's own fields. */
    public static native int slot(Class<?> owner, String name);

    /** The object whose slots are the class's static fields. It does not initialise the class. */
    public static native Object statics(Class<?> owner);
}
