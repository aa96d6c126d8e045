package java.lang;

import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.function.Supplier;

/** The API of JDK 25. A thread's bindings are among its thread-local values, so using one is no action. */
public final class ScopedValue<T> {
    @FunctionalInterface
    public interface CallableOp<T, X extends Throwable> {
        T call() throws X;
    }

    /** One binding, and those that were made before it. */
    public static final class Carrier {
        private final ScopedValue<?> key;
        private final Object value;
        private final Carrier earlier;

        private Carrier(ScopedValue<?> key, Object value, Carrier earlier) {
            this.key = Objects.requireNonNull(key);
            this.value = value;
            this.earlier = earlier;
        }

        public <T> Carrier where(ScopedValue<T> key, T value) {
            return new Carrier(key, value, this);
        }

        public <T> T get(ScopedValue<T> key) {
            return Objects.requireNonNull(key).valueOf(find(this, key), "No mapping present");
        }

        public <R, X extends Throwable> R call(CallableOp<? extends R, X> operation) throws X {
            Objects.requireNonNull(operation);
            Carrier outer = enter();
            try {
                return operation.call();
            } finally {
                leave(outer);
            }
        }

        public void run(Runnable operation) {
            Objects.requireNonNull(operation);
            Carrier outer = enter();
            try {
                operation.run();
            } finally {
                leave(outer);
            }
        }

        private Carrier enter() {
            Carrier outer = inForce();
            IN_FORCE.bind(over(outer));
            return outer;
        }

        private Carrier over(Carrier outer) {
            return new Carrier(key, value, earlier == null ? outer : earlier.over(outer));
        }

        private static void leave(Carrier outer) {
            if (outer == null) {
                IN_FORCE.unbind();
            } else {
                IN_FORCE.bind(outer);
            }
        }
    }

    private static final ThreadLocal<Carrier> IN_FORCE = new ThreadLocal<>();

    private ScopedValue() {}

    public static <T> ScopedValue<T> newInstance() {
        return new ScopedValue<>();
    }

    public static <T> Carrier where(ScopedValue<T> key, T value) {
        return new Carrier(key, value, null);
    }

    public T get() {
        return valueOf(find(inForce(), this), "ScopedValue not bound");
    }

    public boolean isBound() {
        return find(inForce(), this) != null;
    }

    public T orElse(T other) {
        Objects.requireNonNull(other);
        return isBound() ? get() : other;
    }

    public <X extends Throwable> T orElseThrow(Supplier<? extends X> failure) throws X {
        Objects.requireNonNull(failure);
        if (!isBound()) {
            throw failure.get();
        }
        return get();
    }

    private static Carrier inForce() {
        for (ThreadLocal.Binding each = Thread.currentThread().locals; each != null; each = each.next) {
            if (each.variable == IN_FORCE) {
                return (Carrier) each.value;
            }
        }
        return null;
    }

    private static Carrier find(Carrier bindings, ScopedValue<?> key) {
        while (bindings != null && bindings.key != key) {
            bindings = bindings.earlier;
        }
        return bindings;
    }

    @SuppressWarnings("unchecked")
    private T valueOf(Carrier binding, String complaint) {
        if (binding == null) {
            throw new NoSuchElementException(complaint);
        }
        return (T) binding.value;
    }
}
