package java.lang.invoke;

/** Only a {@link ConstantCallSite} can be made. */
public abstract class CallSite {
    CallSite() {}

    public abstract MethodHandle getTarget();

    public abstract void setTarget(MethodHandle target);

    public abstract MethodHandle dynamicInvoker();

    public MethodType type() {
        return getTarget().type();
    }
}
