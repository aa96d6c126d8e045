package jmlcheck.vm;

/** Code that the translator makes up for one reflective access. Primitives are boxed exactly. */
public abstract class Invoker {
    public abstract Object call(Object receiver, Object[] arguments) throws Throwable;

    /** For an access that throws no checked exception. */
    public final Object access(Object receiver, Object... arguments) {
        try {
            return call(receiver, arguments);
        } catch (RuntimeException thrown) {
            throw thrown;
        } catch (Throwable thrown) {
            throw (Error) thrown;
        }
    }
}
