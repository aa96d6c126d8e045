package java.beans;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import jmlcheck.vm.Members;
import jmlcheck.vm.Refusal;
import jmlcheck.vm.Vm;

/**
 * Finds properties, except indexed ones, by their methods' names. The real one has locks and weak
 * caches, which would add states.
 */
public class Introspector {
    private Introspector() {}

    public static BeanInfo getBeanInfo(Class<?> type) {
        return getBeanInfo(type, (Class<?>) null);
    }

    public static BeanInfo getBeanInfo(Class<?> type, Class<?> stop) {
        if (stop != null && (stop == type || stop.isInterface() || !stop.isAssignableFrom(type))) {
            throw Refusal.of("introspection that stops at a class which is no superclass");
        }
        for (Class<?> each = type; each != stop; each = each.getSuperclass()) {
            if (Members.forName(each.getName() + "BeanInfo") != null) {
                throw Refusal.of("the explicit BeanInfo of " + each.getName());
            }
        }
        return new Info(type, stop);
    }

    public static String decapitalize(String name) {
        boolean isKept = name == null || name.isEmpty()
                || name.length() > 1 && Character.isUpperCase(name.charAt(0)) && Character.isUpperCase(name.charAt(1));
        return isKept ? name : Character.toLowerCase(name.charAt(0)) + name.substring(1);
    }

    private record Info(Class<?> type, Class<?> stop) implements BeanInfo {
        @Override
        public MethodDescriptor[] getMethodDescriptors() {
            List<MethodDescriptor> found = new ArrayList<>();
            for (Method method : methods()) {
                found.add(new MethodDescriptor(method));
            }
            return found.toArray(new MethodDescriptor[0]);
        }

        @Override
        public PropertyDescriptor[] getPropertyDescriptors() {
            Vm.assumption("A bean has no indexed properties.");
            Map<String, Method> readers = new TreeMap<>();
            Map<String, Method> writers = new TreeMap<>();
            for (Method method : methods()) {
                if (is(method, "is", 0) && method.getReturnType() == boolean.class) {
                    readers.put(property(method, "is"), method);
                } else if (is(method, "get", 0) && method.getReturnType() != void.class) {
                    readers.merge(property(method, "get"), method,
                            (one, other) -> one.getName().startsWith("is") || other.isBridge() ? one : other);
                }
            }
            for (Method method : methods()) {
                if (is(method, "set", 1) && method.getReturnType() == void.class) {
                    Method reader = readers.get(property(method, "set"));
                    if (reader == null || reader.getReturnType().isAssignableFrom(method.getParameterTypes()[0])) {
                        writers.merge(property(method, "set"), method,
                                (one, other) -> one.getParameterTypes()[0].isAssignableFrom(other.getParameterTypes()[0]) ? other : one);
                    }
                }
            }
            TreeSet<String> names = new TreeSet<>(readers.keySet());
            names.addAll(writers.keySet());
            List<PropertyDescriptor> found = new ArrayList<>();
            for (String name : names) {
                found.add(new PropertyDescriptor(readers.get(name), writers.get(name), name));
            }
            return found.toArray(new PropertyDescriptor[0]);
        }

        private List<Method> methods() {
            List<Method> found = new ArrayList<>();
            for (int member : Members.publicMethods(type)) {
                Class<?> owner = Members.owner(member);
                // JDK 21 began to count inherited default methods.
                boolean isHidden = owner.isInterface() && owner != type
                        && (Members.release() < 21 || Modifier.isAbstract(Members.modifiers(member)));
                if (!isHidden && (stop == null || !owner.isAssignableFrom(stop))) {
                    found.add(new Method(member));
                }
            }
            return found;
        }

        private static boolean is(Method method, String prefix, int parameters) {
            return method.getName().startsWith(prefix) && !method.getName().equals(prefix)
                    && method.getParameterCount() == parameters && !Modifier.isStatic(method.getModifiers());
        }

        private static String property(Method method, String prefix) {
            return decapitalize(method.getName().substring(prefix.length()));
        }
    }
}
