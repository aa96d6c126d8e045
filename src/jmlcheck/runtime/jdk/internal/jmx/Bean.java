package jdk.internal.jmx;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import javax.management.Attribute;
import javax.management.AttributeNotFoundException;
import javax.management.DynamicMBean;
import javax.management.InvalidAttributeValueException;
import javax.management.MBeanException;
import javax.management.MXBean;
import javax.management.NotCompliantMBeanException;
import javax.management.ObjectInstance;
import javax.management.ObjectName;
import javax.management.ReflectionException;
import javax.management.RuntimeErrorException;
import javax.management.RuntimeMBeanException;
import jmlcheck.vm.Refusal;

/** A registered object. Its face is the interface that it is managed by, or DynamicMBean. */
record Bean(ObjectName name, Object object, Class<?> face, String className) {
    static Class<?> faceOf(Object object) throws NotCompliantMBeanException {
        if (object instanceof DynamicMBean) {
            return DynamicMBean.class;
        }
        List<Class<?>> faces = new ArrayList<>();
        for (Class<?> each = object.getClass(); each != null; each = each.getSuperclass()) {
            addInterfaces(each, faces);
        }
        for (Class<?> each = object.getClass(); each != null; each = each.getSuperclass()) {
            for (Class<?> face : faces) {
                if (face.isAssignableFrom(each) && face.getName().equals(each.getName() + "MBean")) {
                    return face;
                }
            }
        }
        Class<?> found = null;
        for (Class<?> face : faces) {
            if (isMxBean(face) && (found == null || found.isAssignableFrom(face))) {
                found = face;
            }
        }
        for (Class<?> face : faces) {
            if (isMxBean(face) && !face.isAssignableFrom(found)) {
                throw new NotCompliantMBeanException(object.getClass() + " implements more than one MXBean interface");
            }
        }
        if (found == null) {
            throw new NotCompliantMBeanException("MBean class " + object.getClass().getName()
                    + " does not implement DynamicMBean, and has no MBean or MXBean interface");
        }
        return found;
    }

    private static void addInterfaces(Class<?> type, List<Class<?>> faces) {
        for (Class<?> each : type.getInterfaces()) {
            if (Modifier.isPublic(each.getModifiers())) {
                faces.add(each);
            }
            addInterfaces(each, faces);
        }
    }

    private static boolean isMxBean(Class<?> face) {
        MXBean mark = face.getAnnotation(MXBean.class);
        return mark == null ? face.getName().endsWith("MXBean") : mark.value();
    }

    ObjectInstance instance() {
        return new ObjectInstance(name, className);
    }

    Object get(String attribute) throws MBeanException, AttributeNotFoundException, ReflectionException {
        if (object instanceof DynamicMBean dynamic) {
            return dynamic.getAttribute(attribute);
        }
        for (Method each : face.getMethods()) {
            if (attribute.equals(readBy(each))) {
                return call(each);
            }
        }
        throw new AttributeNotFoundException("No such attribute: " + attribute);
    }

    void set(Attribute attribute)
            throws MBeanException, AttributeNotFoundException, InvalidAttributeValueException, ReflectionException {
        if (object instanceof DynamicMBean dynamic) {
            dynamic.setAttribute(attribute);
            return;
        }
        for (Method each : face.getMethods()) {
            if (attribute.getName().equals(writtenBy(each))) {
                try {
                    call(each, attribute.getValue());
                    return;
                } catch (IllegalArgumentException e) {
                    throw new InvalidAttributeValueException("Invalid value for attribute " + attribute.getName());
                }
            }
        }
        throw new AttributeNotFoundException("No such writable attribute: " + attribute.getName());
    }

    Object invoke(String operation, Object[] arguments, String[] signature) throws MBeanException, ReflectionException {
        if (object instanceof DynamicMBean dynamic) {
            return dynamic.invoke(operation, arguments, signature);
        }
        for (Method each : face.getMethods()) {
            if (each.getName().equals(operation) && readBy(each) == null && writtenBy(each) == null
                    && Arrays.equals(signatureOf(each), signature == null ? new String[0] : signature)) {
                return call(each, arguments);
            }
        }
        throw new ReflectionException(new NoSuchMethodException(operation), "No such operation: " + operation);
    }

    private static String[] signatureOf(Method method) {
        Class<?>[] types = method.getParameterTypes();
        String[] names = new String[types.length];
        for (int at = 0; at < names.length; at++) {
            names[at] = types[at].getName();
        }
        return names;
    }

    private static String readBy(Method method) {
        Class<?> type = method.getReturnType();
        if (method.getParameterCount() > 0 || type == void.class) {
            return null;
        }
        return after(type == boolean.class && method.getName().startsWith("is") ? "is" : "get", method);
    }

    private static String writtenBy(Method method) {
        return method.getParameterCount() == 1 && method.getReturnType() == void.class ? after("set", method) : null;
    }

    private static String after(String prefix, Method method) {
        String name = method.getName();
        return name.startsWith(prefix) && !name.equals(prefix) ? name.substring(prefix.length()) : null;
    }

    private Object call(Method method, Object... arguments) throws MBeanException, ReflectionException {
        if (isMxBean(face)) {
            requireOpen(method.getReturnType());
            for (Class<?> each : method.getParameterTypes()) {
                requireOpen(each);
            }
        }
        try {
            method.setAccessible(true);
            return method.invoke(object, arguments);
        } catch (IllegalAccessException e) {
            throw new ReflectionException(e);
        } catch (InvocationTargetException e) {
            if (e.getCause() instanceof RuntimeException unchecked) {
                throw new RuntimeMBeanException(unchecked, unchecked.toString());
            } else if (e.getCause() instanceof Error error) {
                throw new RuntimeErrorException(error, error.toString());
            }
            throw new MBeanException((Exception) e.getCause(), e.getCause().toString());
        }
    }

    /** An MXBean's values of any other type are converted on the way. */
    private static void requireOpen(Class<?> type) {
        if (type.isArray()) {
            requireOpen(type.getComponentType());
        } else if (!type.isPrimitive() && type != String.class && type != Boolean.class
                && !(type.getSuperclass() == Number.class && type.getName().startsWith("java.lang."))) {
            throw Refusal.of("converting an MXBean's " + type.getName() + " to open data");
        }
    }
}
