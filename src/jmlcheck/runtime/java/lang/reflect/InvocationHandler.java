package java.lang.reflect;

import jmlcheck.vm.WithCaller;

public interface InvocationHandler {
    Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable;

    /** An interface can have no native method, so this one has a body that no call reaches. */
    @WithCaller
    static Object invokeDefault(Object proxy, Method method, Object... arguments) throws Throwable {
        return invokeDefault(proxy, method, arguments, InvocationHandler.class);
    }

    private static Object invokeDefault(
            Object proxy, Method method, Object[] arguments, Class<?> caller) throws Throwable {
        return Proxy.invokeDefault(proxy, method, arguments, caller);
    }
}
