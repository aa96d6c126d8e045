package java.lang.reflect;

import java.io.Serializable;
import java.util.Objects;
import jmlcheck.vm.Host;
import jmlcheck.vm.Members;

/** The superclass of the classes that translator/jvm/proxies.py makes up. */
public class Proxy implements Serializable {
    /** Final, unlike the real one, so that reading it is no action. */
    protected final InvocationHandler h;

    protected Proxy(InvocationHandler handler) {
        h = Objects.requireNonNull(handler);
    }

    public static Class<?> getProxyClass(ClassLoader loader, Class<?>... interfaces) {
        String joined = "";
        for (int i = 0; i < interfaces.length; i++) {
            Class<?> type = interfaces[i];
            if (!type.isInterface() || type.isSealed()) {
                throw new IllegalArgumentException(type.getName()
                        + (type.isInterface() ? " is a sealed interface" : " is not an interface"));
            }
            if (loader == null && !Host.isJdkClass(type)) {
                throw new IllegalArgumentException(type.getName() + " is not visible");
            }
            for (int j = 0; j < i; j++) {
                if (interfaces[j] == type) {
                    throw new IllegalArgumentException("repeated interface: " + type.getName());
                }
            }
            joined = joined.concat(type.descriptorString());
        }
        Class<?> made = Members.proxyClass(joined);
        if (made == null) {
            throw new IllegalArgumentException("no class can implement all of these interfaces");
        }
        return made;
    }

    public static Object newProxyInstance(
            ClassLoader loader, Class<?>[] interfaces, InvocationHandler handler) {
        Objects.requireNonNull(handler);
        Class<?> made = getProxyClass(loader, interfaces);
        return Members.invoker(Members.constructors(made)[0], made, false).access(null, handler);
    }

    public static boolean isProxyClass(Class<?> type) {
        return type.getSuperclass() == Proxy.class && type.getSimpleName().startsWith("$Proxy");
    }

    public static InvocationHandler getInvocationHandler(Object proxy) {
        if (!isProxyClass(proxy.getClass())) {
            throw new IllegalArgumentException("not a proxy instance");
        }
        return ((Proxy) proxy).h;
    }

    static Object invokeDefault(Object proxy, Method method, Object[] arguments, Class<?> caller)
            throws Throwable {
        Objects.requireNonNull(method);
        if (!isProxyClass(proxy.getClass()) || !method.isDefault() || !inherits(proxy, method)) {
            throw new IllegalArgumentException(method + " is no default method of this proxy");
        }
        if (!Members.isAccessible(method.member, caller, proxy.getClass())) {
            throw new IllegalAccessException(caller + " may not use " + method);
        }
        Object[] converted = Boxes.convertAll(arguments, Members.parameters(method.member));
        return Members.invoker(method.member, caller, false).call(proxy, converted);
    }

    private static boolean inherits(Object proxy, Method method) {
        for (Class<?> type : proxy.getClass().getInterfaces()) {
            for (int member : Members.publicMethods(type)) {
                if (member == method.member) {
                    return true;
                }
            }
        }
        return false;
    }

    private static Object dispatch(Proxy proxy, int method, Object[] arguments) throws Throwable {
        return proxy.h.invoke(proxy, Members.sharedMethod(method), arguments);
    }

    private static Throwable undeclared(Throwable thrown) {
        return new UndeclaredThrowableException(thrown);
    }
}
