import java.lang.annotation.*;
import java.lang.reflect.*;
import java.net.*;
import java.util.*;
import java.util.concurrent.CopyOnWriteArrayList;

/** Generic types, parameters, packages, modules, loaders and the stack. */
public class Introspection {
    interface Attempt {
        Object run() throws Throwable;
    }

    static void show(Attempt... attempts) {
        for (Attempt attempt : attempts) {
            try {
                System.out.println(Arrays.deepToString(new Object[] {attempt.run()}));
            } catch (Throwable thrown) {
                System.out.println("! " + thrown.getClass());
            }
        }
    }

    @Retention(RetentionPolicy.RUNTIME)
    @interface Tag {
        String value() default "a\n";
    }

    @Retention(RetentionPolicy.RUNTIME)
    @interface Wide {
        long size();
        Class<?>[] types() default {int[].class, String.class};
        Thread.State state() default Thread.State.NEW;
        Tag tag();
    }

    abstract static class Table<K extends Comparable<K> & Cloneable, V> extends AbstractMap<K, List<V>>
            implements Iterable<V[]>, Cloneable {
        Map<? super K, ? extends List<?>[]> rows;
        V plain;

        @Wide(tag = @Tag("t"), size = 2)
        <E extends Exception> Set<V> find(@Tag K key, int count, @Tag("x") List<E>... more) throws E {
            return null;
        }

        class Row<T> {
            Row(@Tag List<T> cells) {}
        }
    }

    record Pair<A>(A first, List<String> rest) {}

    sealed interface Closed permits Open {}

    non-sealed interface Open extends Closed {}

    static class Fixed {
        static final Object SHARED = new Object();
        final String text;
        int count = 7;

        Fixed() {
            text = "made";
        }
    }

    static void generics() throws Exception {
        Method find = Table.class.getDeclaredMethod("find", Comparable.class, int.class, List[].class);
        Constructor<?> row = Table.Row.class.getDeclaredConstructors()[0];
        Type captured = new ArrayList<Table<?, int[]>.Row<String>>() {}.getClass().getGenericSuperclass();
        TypeVariable<?>[] variables = Table.class.getTypeParameters();
        show(
                () -> captured, () -> ((ParameterizedType) captured).getActualTypeArguments(),
                Table.class::getGenericSuperclass, Table.class::getGenericInterfaces, Table.class::toGenericString,
                String.class::getGenericSuperclass, List.class::getGenericSuperclass, int[].class::getGenericInterfaces,
                Enum.class::toGenericString, List[].class::toGenericString, Pair.class::toGenericString,
                Tag.class::toGenericString, Closed.class::toGenericString, Open.class::toGenericString,
                () -> variables, () -> variables[0].getBounds(), () -> variables[1].getGenericDeclaration(),
                () -> Table.class.getDeclaredField("plain").getGenericType() == variables[1],
                () -> Table.class.getDeclaredField("rows").toGenericString(),
                () -> Table.class.getGenericSuperclass().equals(Table.class.getGenericSuperclass()),
                find::toGenericString, find::getGenericReturnType, find::getGenericExceptionTypes,
                () -> find.getTypeParameters()[0].getGenericDeclaration().equals(find),
                find::getParameters, find::getParameterAnnotations, find::getAnnotations,
                () -> find.getParameters()[2].getAnnotation(Tag.class).value(),
                () -> find.getParameters()[0].isNamePresent(),
                find::getAnnotatedParameterTypes, find::getAnnotatedReturnType,
                () -> Table.class.getDeclaredField("rows").getAnnotatedType().getAnnotations(),
                row::toGenericString, row::getParameters, row::getParameterAnnotations,
                () -> Pair.class.getRecordComponents()[1].getGenericType(),
                () -> Pair.class.getDeclaredConstructors()[0].getParameters(),
                () -> Map.class.getMethod("entrySet").getGenericReturnType());
    }

    static Class<?> caller() {
        return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE).getCallerClass();
    }

    static class Counting extends ClassValue<String> {
        int calls;

        @Override
        protected String computeValue(Class<?> type) {
            return type == void.class ? null : type.getSimpleName() + ++calls + caller().getName();
        }
    }

    static void surroundings() throws Exception {
        ClassLoader own = Introspection.class.getClassLoader();
        ClassLoader child = new ClassLoader(own) {
            @Override
            protected Class<?> findClass(String name) {
                return Fixed.class;
            }
        };
        Counting values = new Counting();
        Field text = Fixed.class.getDeclaredField("text");
        Field shared = Fixed.class.getDeclaredField("SHARED");
        Fixed fixed = new Fixed();
        show(
                () -> values.get(int.class) + values.get(String.class) + values.get(int.class) + values.get(void.class),
                () -> { values.remove(int.class); return values.get(int.class); },
                () -> new URLClassLoader(new URL[0], null).loadClass("Introspection"),
                () -> new URLClassLoader(new URL[0]).loadClass("Introspection"),
                String.class::getPackage, int.class::getPackage, () -> Fixed.class.getPackage().getName(),
                () -> List.class.getPackage() == Map.class.getPackage(),
                () -> Fixed.class.getPackage().getImplementationVersion(),
                String.class::getModule, java.sql.Date.class::getModule, () -> Fixed.class.getModule().isNamed(),
                () -> Fixed[].class.getModule() == own.getUnnamedModule(),
                () -> String.class.getModule().isExported("java.util"), () -> String.class.getModule().isOpen("java.util"),
                () -> String.class.getModule().isExported("jdk.internal.misc"),
                () -> String.class.getProtectionDomain().getCodeSource(),
                () -> Fixed.class.getProtectionDomain().getCodeSource().getLocation().getProtocol(),
                () -> own.getParent().getName(), () -> own.getParent().getParent(),
                () -> own.getParent().loadClass("Introspection"), () -> own.getParent().loadClass("java.util.List"),
                () -> child.loadClass("Introspection"), () -> child.loadClass("Absent"),
                () -> Class.forName("Introspection", false, child), Map.class::getClasses,
                () -> String.class.getResource("String.class"), () -> String.class.getResource("uniName.dat"),
                () -> own.getResourceAsStream("java/lang/Object.class").read(),
                () -> Fixed.class.getResource("Introspection.class") != null,
                () -> new URL(new URL("https://example.org/a/b?c"), "../d#e"), () -> new URL("nothing:x"),
                () -> new URI("http://example.org/").toURL().getDefaultPort(),
                () -> StackWalker.getInstance().walk(frames -> frames.limit(3).skip(1).map(Object::toString).toList()),
                () -> StackWalker.getInstance().getCallerClass(),
                () -> { text.set(fixed, "x"); return fixed.text; },
                () -> { text.setAccessible(true); text.set(fixed, "changed"); return fixed.text; },
                () -> { shared.setAccessible(true); shared.set(null, "x"); return null; },
                () -> new CopyOnWriteArrayList<>(List.of(1, 2)).clone(),
                () -> ((Fixed) sun.reflect.ReflectionFactory.getReflectionFactory()
                        .newConstructorForSerialization(Fixed.class, Object.class.getConstructor()).newInstance()).count);
    }

    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "generics" -> generics();
            case "surroundings" -> surroundings();
        }
    }
}
