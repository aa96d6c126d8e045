package jmlcheck.vm;

/** Code that the translator makes up for one reflective access. Primitives are boxed exactly. */
public abstract class Invoker {
    public abstract Object call(Object receiver, Object[] arguments) throws Throwable;

    /** For an access that runs no code but a class's initialiser. */
    public final Object access(Object receiver, Object... arguments) {
        try {
            return call(receiver, arguments);
        } catch (Throwable thrown) {
            throw (Error) thrown;
        }
    }
}
