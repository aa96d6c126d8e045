import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Initialises a class, and calls those of its public members that take only simple arguments. */
public class Touch {
    private static final Map<Class<?>, Object> SAMPLES = Map.of(
            int.class, 1, long.class, 1L, short.class, (short) 1, byte.class, (byte) 1, char.class, 'a',
            boolean.class, true, double.class, 1.0, float.class, 1f, String.class, "a", Object.class, "a");

    /** Takes the class's name, and then the members to leave out. Prints each member before it runs. */
    public static void main(String[] args) {
        List<String> leftOut = Arrays.asList(args);
        Class<?> type;
        List<Executable> members = new ArrayList<>();
        try {
            type = Class.forName(args[0]);
            members.addAll(Arrays.asList(type.getConstructors()));
            members.addAll(Arrays.asList(type.getDeclaredMethods()));
        } catch (ClassNotFoundException | LinkageError cannotBeUsed) {
            return;
        }
        Object instance = null;
        for (Executable member : members) {
            String name = member.getName() + "/" + member.getParameterCount();
            if (leftOut.contains(name) || !isSimple(member) || !Modifier.isPublic(type.getModifiers())) {
                continue;
            }
            Object[] arguments = Arrays.stream(member.getParameterTypes()).map(SAMPLES::get).toArray();
            System.out.print("calling " + name);
            try {
                if (member instanceof Constructor<?> constructor) {
                    instance = constructor.newInstance(arguments);
                } else if (instance != null || Modifier.isStatic(member.getModifiers())) {
                    Object result = ((Method) member).invoke(instance, arguments);
                    instance = instance == null && type.isInstance(result) ? result : instance;
                }
            } catch (ReflectiveOperationException asOnAnyJvm) {
                continue;
            }
        }
        System.out.print("calling nothing more");
        Runtime.getRuntime().halt(0);
    }

    private static boolean isSimple(Executable member) {
        return Modifier.isPublic(member.getModifiers())
                && SAMPLES.keySet().containsAll(Arrays.asList(member.getParameterTypes()));
    }
}
