package java.lang;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Objects;
import jmlcheck.vm.Members;
import jmlcheck.vm.Vm;

/** Lists and searches the numbered members of a class. */
final class Lookups {
    private Lookups() {}

    static Field[] fields(int[] members) {
        Field[] fields = new Field[members.length];
        for (int i = 0; i < fields.length; i++) {
            fields[i] = new Field(members[i]);
        }
        return fields;
    }

    static Method[] methods(int[] members) {
        Method[] methods = new Method[members.length];
        for (int i = 0; i < methods.length; i++) {
            methods[i] = new Method(members[i]);
        }
        assumeOrder(methods.length);
        return methods;
    }

    static Constructor<?>[] constructors(int[] members, int access) {
        Constructor<?>[] constructors = new Constructor<?>[members.length];
        int count = 0;
        for (int member : members) {
            if ((Members.modifiers(member) & access) == access) {
                constructors[count++] = new Constructor<>(member);
            }
        }
        assumeOrder(count);
        return Arrays.copyOf(constructors, count);
    }

    private static void assumeOrder(int count) {
        if (count > 1) {
            Vm.assumption("reflection lists methods and constructors in one fixed order");
        }
    }

    static Field field(int[] members, String name) throws NoSuchFieldException {
        Objects.requireNonNull(name);
        for (int member : members) {
            if (name.equals(Members.name(member))) {
                return new Field(member);
            }
        }
        throw new NoSuchFieldException(name);
    }

    /** Of a method and its bridges, the one with the most specific result. */
    static int find(Class<?> owner, int[] members, String name, Class<?>[] types, int access)
            throws NoSuchMethodException {
        Objects.requireNonNull(name);
        Class<?>[] wanted = types == null ? new Class<?>[0] : types;
        int best = -1;
        for (int member : members) {
            if (name.equals(Members.name(member))
                    && (Members.modifiers(member) & access) == access
                    && Arrays.equals(wanted, Members.parameters(member))
                    && (best < 0 || isNarrower(Members.type(member), Members.type(best)))) {
                best = member;
            }
        }
        if (best < 0) {
            StringBuilder call = new StringBuilder(owner.getName() + "." + name + "(");
            for (int i = 0; i < wanted.length; i++) {
                call.append(i == 0 ? "" : ",");
                call.append(wanted[i] == null ? "null" : wanted[i].getName());
            }
            throw new NoSuchMethodException(call + ")");
        }
        return best;
    }

    private static boolean isNarrower(Class<?> one, Class<?> other) {
        return one != other && other.isAssignableFrom(one);
    }
}
