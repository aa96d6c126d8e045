package java.lang;

import java.util.function.Supplier;
import jmlcheck.vm.Vm;

/** Each thread keeps an immutable list of its own values, so using one is no action. */
public class ThreadLocal<T> {
    static final class Binding {
        final ThreadLocal<?> variable;
        final Object value;
        final Binding next;

        Binding(ThreadLocal<?> variable, Object value, Binding next) {
            this.variable = variable;
            this.value = value;
            this.next = next;
        }

        /** The list that a new thread starts with. */
        Binding inherited() {
            Binding rest = next == null ? null : next.inherited();
            if (variable instanceof InheritableThreadLocal<?> inheritable) {
                return new Binding(variable, inheritable.valueForChild(value), rest);
            }
            return rest;
        }

        static Binding without(Binding list, ThreadLocal<?> variable) {
            if (list == null) {
                return null;
            }
            if (list.variable == variable) {
                return list.next;
            }
            return new Binding(list.variable, list.value, without(list.next, variable));
        }
    }

    private static final class Supplied<T> extends ThreadLocal<T> {
        private final Supplier<? extends T> supplier;

        Supplied(Supplier<? extends T> supplier) {
            this.supplier = supplier;
        }

        @Override
        protected T initialValue() {
            return supplier.get();
        }
    }

    /** Stands for the current thread's value in a frame. */
    private boolean value;

    public ThreadLocal() {}

    public static <S> ThreadLocal<S> withInitial(Supplier<? extends S> supplier) {
        if (supplier == null) {
            throw new NullPointerException();
        }
        return new Supplied<>(supplier);
    }

    protected T initialValue() {
        return null;
    }

    @SuppressWarnings("unchecked")
    public T get() {
        for (Binding each = Vm.currentThread().locals; each != null; each = each.next) {
            if (each.variable == this) {
                return (T) each.value;
            }
        }
        T initial = initialValue();
        bind(initial);
        return initial;
    }

    public void set(T value) {
        Vm.countWrite(this);
        bind(value);
    }

    void bind(T value) {
        Thread current = Vm.currentThread();
        current.locals = new Binding(this, value, Binding.without(current.locals, this));
    }

    public void remove() {
        Vm.countWrite(this);
        unbind();
    }

    void unbind() {
        Thread current = Vm.currentThread();
        current.locals = Binding.without(current.locals, this);
    }
}
