package java.lang;

/** Has no methods, so that each is refused by name, and not for what it would do inside. */
public final class ScopedValue<T> {
    private ScopedValue() {}
}
