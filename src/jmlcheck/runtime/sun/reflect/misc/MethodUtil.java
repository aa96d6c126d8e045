package sun.reflect.misc;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;

/** JMX calls a bean through this. The real class defines a class to make the call from. */
public final class MethodUtil {
    private MethodUtil() {}

    public static Object invoke(Method method, Object target, Object[] arguments)
            throws InvocationTargetException, IllegalAccessException {
        return method.invoke(target, arguments);
    }
}
