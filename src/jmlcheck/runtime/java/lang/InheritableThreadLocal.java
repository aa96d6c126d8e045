package java.lang;

/** A variable that a new thread takes over from the thread that constructs it. */
public class InheritableThreadLocal<T> extends ThreadLocal<T> {
    public InheritableThreadLocal() {}

    protected T childValue(T parentValue) {
        return parentValue;
    }

    @SuppressWarnings("unchecked")
    final Object valueForChild(Object parentValue) {
        return childValue((T) parentValue);
    }
}
