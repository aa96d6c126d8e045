package jmlcheck.vm;

/** The classes of Mockito's mocks, which translator/synthetic/mocks.py makes up. */
public final class Mocks {
    private Mocks() {}

    /**
     * For the joined descriptors of the mocked type and the extra interfaces. An inline mock also
     * intercepts final methods.
     */
    public static native Class<?> mockClass(String types, boolean isInline);

    /** Makes an instance of such a class, and runs no constructor. */
    public static native Invoker allocator(Class<?> mockClass);

    /** Where its instances hold their interceptor, or -1 if it is no mock's class. */
    public static native int interceptorSlot(Class<?> type);

    /** Whether the class of this name is part of Mockito, or is a mock's. */
    public static native boolean isMockitos(String className);

    /** Whether the class of this name is the JDK's or a mock's, and so acts for its caller. */
    public static native boolean onlyRelays(String className);

    /** The words in a trace for a call of this method on a mock. */
    public static native String describeCall(int method);
}
