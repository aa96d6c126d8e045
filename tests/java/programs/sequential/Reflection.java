import java.lang.annotation.*;
import java.lang.reflect.*;
import java.util.*;
import java.util.concurrent.Callable;
import java.util.function.*;

/** Reflection. Messages differ between JDKs, so a failure prints only its classes. */
public class Reflection {
    interface Attempt {
        Object run() throws Throwable;
    }

    static void show(Attempt... attempts) {
        for (Attempt attempt : attempts) {
            try {
                Object result = attempt.run();
                String text = Arrays.deepToString(new Object[] {result});
                System.out.println(text + (result instanceof Number ? result.getClass() : ""));
            } catch (Throwable thrown) {
                System.out.println("! " + thrown.getClass());
                if (thrown instanceof InvocationTargetException
                        || thrown instanceof UndeclaredThrowableException) {
                    System.out.println("  from " + thrown.getCause());
                }
            }
        }
    }

    static Object sorted(Object[] members) {
        List<String> names = new ArrayList<>();
        for (Object member : members) {
            names.add(member.toString());
        }
        Collections.sort(names);
        return String.join("\n", names);
    }

    static <T extends AccessibleObject> T opened(T member) {
        member.setAccessible(true);
        return member;
    }

    interface Named {
        int LIMIT = 3;

        Object name() throws Exception;

        default String greeting(int times) {
            return "hello".repeat(times);
        }

        static void ignored() {}
    }

    abstract static class Base implements Named {
        public static long count = 7;
        protected volatile short small;

        public Base() {}

        public abstract double scale(double by, long plus);
    }

    static class Thing extends Base implements Comparable<Thing> {
        public final String label;
        private char letter = 'a';
        transient float[] parts;

        Thing() {
            this("plain");
        }

        public Thing(String label) throws IllegalStateException {
            this.label = label.trim();
        }

        public String name() {
            return label;
        }

        public double scale(double by, long plus) {
            return by * letter + plus;
        }

        public int compareTo(Thing other) {
            return label.compareTo(other.label);
        }

        private static synchronized void fail(String... why) throws java.io.IOException {
            throw new java.io.IOException(why[0]);
        }
    }

    static Object set(Field field, Object in, Object value) throws Exception {
        field.set(in, value);
        return field.get(in);
    }

    static void fields() throws Exception {
        Thing thing = new Thing();
        Field letter = Thing.class.getDeclaredField("letter");
        Field count = Thing.class.getField("count");
        Field small = Base.class.getDeclaredField("small");
        Field secret = Stranger.class.getDeclaredField("secret");
        show(Thing.class::getDeclaredFields, Thing.class::getFields, int[].class::getFields,
                () -> Thing.class.getField("letter"), () -> Thing.class.getDeclaredField("count"),
                () -> letter.get(thing), () -> letter.getInt(thing), () -> letter.getShort(thing),
                () -> letter.get(null), () -> letter.get("other"), () -> set(letter, thing, 1),
                () -> set(count, null, 'x'), () -> set(count, 1, 2.0), () -> set(count, 1, null),
                () -> set(small, thing, (byte) -3), () -> count.getFloat(null),
                () -> set(Thing.class.getField("label"), thing, "new"),
                () -> set(opened(Named.class.getField("LIMIT")), null, 4),
                () -> secret.canAccess(new Stranger()), () -> secret.get(new Stranger()),
                () -> opened(secret).get(new Stranger()),
                () -> opened(String.class.getDeclaredField("value")),
                () -> ArrayList.class.getDeclaredField("size").trySetAccessible(),
                () -> Integer.class.getField("MAX_VALUE").get(null),
                () -> letter.equals(Thing.class.getDeclaredField("letter")), letter::hashCode);
    }

    static void methods() throws Exception {
        Thing thing = new Thing();
        Method scale = Base.class.getMethod("scale", double.class, long.class);
        Method fail = Thing.class.getDeclaredMethod("fail", String[].class);
        show(() -> sorted(Thing.class.getDeclaredMethods()), () -> sorted(Thing.class.getMethods()),
                () -> sorted(Named.class.getMethods()), () -> sorted(int[].class.getMethods()),
                () -> sorted(Deque.class.getMethods()), () -> sorted(Thread.class.getMethods()),
                () -> Thing.class.getMethod("name"), () -> Thing.class.getMethod("ignored"),
                () -> scale.invoke(thing, 2, 'b'), () -> scale.invoke(thing, 2.0, 1.0),
                () -> scale.invoke(thing, 1), () -> scale.invoke(thing, null, 1),
                () -> scale.invoke(null, 1, 1), () -> scale.invoke("other", 1, 1),
                () -> fail.invoke(null, (Object) new String[] {"why"}), fail::isVarArgs,
                () -> Named.class.getMethod("greeting", int.class).invoke(thing, 2),
                () -> Named.class.getMethod("ignored").invoke(null),
                () -> List.class.getMethod("size").invoke(List.of(1, 2)),
                () -> List.of(1).getClass().getMethod("size").invoke(List.of(1)),
                () -> Math.class.getMethod("max", long.class, long.class).invoke(null, 1, 2L),
                () -> Object.class.getDeclaredMethod("clone").invoke(thing),
                () -> Stranger.class.getDeclaredMethod("hidden").invoke(new Stranger()),
                () -> Broken.class.getDeclaredMethod("use").invoke(null),
                () -> Broken.class.getDeclaredMethod("use").invoke(null));
    }

    static class Broken {
        static int value = Integer.parseInt("none");

        static void use() {}
    }

    static class Loud {
        static {
            System.out.println("initialised");
        }

        Loud() throws Exception {
            throw new Exception("loud");
        }
    }

    enum Side { LEFT, RIGHT }

    @SuppressWarnings("deprecation")
    static void construction() {
        ClassLoader loader = Reflection.class.getClassLoader();
        show(() -> sorted(Thing.class.getDeclaredConstructors()), Thing.class::getConstructors,
                () -> Thing.class.getConstructor(), () -> Thing.class.newInstance().label,
                () -> Thing.class.getConstructor(String.class).newInstance(" x ").label,
                () -> Base.class.getConstructor().newInstance(), () -> Named.class.newInstance(),
                () -> opened(Side.class.getDeclaredConstructors()[0]).newInstance("UP", 2),
                () -> Class.forName("Reflection$Loud", false, loader),
                () -> loader.loadClass("Reflection$Loud"), () -> Class.forName("[LReflection$Loud;"),
                () -> Class.forName("Reflection$Loud"), () -> Loud.class.newInstance(),
                () -> Loud.class.getDeclaredConstructor().newInstance(),
                () -> Class.forName("Reflection", false, null),
                () -> Class.forName("java.util.ArrayList").getConstructor().newInstance());
        for (String name : "[[I,int,[,[V,[L;,,a..b,java/lang/String,java.lang.Absent".split(",")) {
            show(() -> Class.forName(name));
        }
    }

    sealed interface Shape permits Point, Open {}

    record Point(@Tag("x") int x, String... names) implements Shape {}

    non-sealed class Open implements Shape {}

    static void nesting() throws Exception {
        class Local {}
        Runnable lambda = () -> {};
        for (Class<?> type : List.of(Reflection.class, Local.class, new Object() {}.getClass(),
                Shape.class, Point.class, Open.class, Map.Entry.class, Point[].class, int.class)) {
            show(type::getEnclosingClass, type::getDeclaringClass, type::getEnclosingMethod,
                    type::getEnclosingConstructor, type::isMemberClass, type::isLocalClass,
                    type::getNestHost, type::getPermittedSubclasses, type::getRecordComponents,
                    () -> sorted(type.getDeclaredClasses()));
        }
        RecordComponent x = Point.class.getRecordComponents()[0];
        show(() -> x.getAccessor().invoke(new Point(4)), () -> x.getAnnotation(Tag.class).value(),
                () -> set(opened(Point.class.getDeclaredField("x")), new Point(1), 2),
                lambda.getClass()::isSynthetic, lambda.getClass()::getNestHost);
    }

    static void arrays() {
        long[] longs = new long[2];
        String[] strings = {"a"};
        Array.set(longs, 0, 'a');
        Array.setInt(longs, 1, -5);
        show(() -> longs, () -> Array.get(longs, 0), () -> Array.getDouble(longs, 1),
                () -> Array.getInt(longs, 0), () -> Array.get(longs, 2), () -> Array.get("x", 0),
                () -> Array.get(strings, 0), () -> Array.getInt(new Integer[] {1}, 0),
                () -> { Array.set(strings, 0, 1); return strings; });
    }

    interface Loose {
        int size() throws Exception;

        Object call() throws java.io.IOException;
    }

    interface Clashing {
        long size();
    }

    static Object proxy(InvocationHandler handler, Class<?>... types) {
        return Proxy.newProxyInstance(Reflection.class.getClassLoader(), types, handler);
    }

    static void proxies() {
        Set<Method> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        InvocationHandler handler = (proxy, method, arguments) -> {
            System.out.println(method + " " + Arrays.toString(arguments) + " " + seen.add(method));
            return method.isDefault() ? InvocationHandler.invokeDefault(proxy, method, arguments)
                    : method.getName().equals("applyAsDouble") ? (Object) 0.5 : "text";
        };
        Object all = proxy(handler, Named.class, DoubleBinaryOperator.class, IntSupplier.class);
        Object failing = proxy((p, m, a) -> { throw new Exception("checked"); },
                Loose.class, Callable.class);
        show(((Named) all)::name, ((Named) all)::name, () -> ((Named) all).greeting(2),
                all::toString, all::hashCode, ((IntSupplier) all)::getAsInt,
                () -> ((DoubleBinaryOperator) all).applyAsDouble(1, 2),
                ((IntSupplier) proxy((p, m, a) -> null, IntSupplier.class))::getAsInt,
                ((IntSupplier) proxy((p, m, a) -> 1L, IntSupplier.class))::getAsInt,
                ((Loose) failing)::size, ((Callable<?>) failing)::call,
                () -> Proxy.getInvocationHandler(all) == handler,
                () -> Proxy.isProxyClass(Thing.class), all.getClass()::getInterfaces,
                () -> proxy(handler, Loose.class, Callable.class).getClass() == failing.getClass(),
                () -> proxy(handler, Thing.class), () -> proxy(handler, Shape.class),
                () -> proxy(handler, Named.class, Named.class),
                () -> proxy(handler, Loose.class, Clashing.class),
                () -> InvocationHandler.invokeDefault(all, Named.class.getMethod("name")));
    }

    @Retention(RetentionPolicy.RUNTIME)
    @Repeatable(Tags.class)
    @interface Tag {
        String value();
    }

    @Retention(RetentionPolicy.RUNTIME)
    @interface Tags {
        Tag[] value();
    }

    @Retention(RetentionPolicy.RUNTIME)
    @Inherited
    @interface Rich {
        long big() default 1L << 40;

        float[] parts() default {1.5f, -0f};

        boolean on();

        Side side() default Side.RIGHT;

        Class<?>[] types() default {int.class, void.class, String[].class};

        Tag tag() default @Tag("inner");
    }

    @interface Unseen {}

    @Rich(on = true, big = 2) @Tag("a") @Tag("b") @Unseen
    static class Marked {
        @Tag("a") int field;

        @Deprecated(since = "2")
        void method() {}
    }

    static class Heir extends Marked {}

    static void annotations() throws Exception {
        Rich rich = Heir.class.getAnnotation(Rich.class);
        Tag[] tags = Marked.class.getAnnotationsByType(Tag.class);
        Tag ofField = Marked.class.getDeclaredField("field").getAnnotationsByType(Tag.class)[0];
        Method method = Marked.class.getDeclaredMethod("method");
        rich.parts()[0] = 9;
        show(rich::big, rich::parts, rich::on, rich::side, rich::types, rich.tag()::value,
                rich::annotationType, tags[1]::value, tags[0]::hashCode,
                () -> tags[0].equals(ofField), () -> tags[1].equals(ofField),
                () -> Heir.class.getAnnotations().length, () -> Marked.class.getAnnotations().length,
                () -> Heir.class.getDeclaredAnnotation(Rich.class),
                () -> Marked.class.getAnnotation(Tags.class).hashCode(),
                () -> Marked.class.isAnnotationPresent(Unseen.class),
                () -> Runnable.class.isAnnotationPresent(FunctionalInterface.class),
                () -> method.getAnnotation(Deprecated.class).since(), method::getDefaultValue,
                Rich.class.getMethod("big")::getDefaultValue, Rich.class::isAnnotation);
    }

    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "fields" -> fields();
            case "methods" -> methods();
            case "construction" -> construction();
            case "nesting" -> nesting();
            case "arrays" -> arrays();
            case "proxies" -> proxies();
            case "annotations" -> annotations();
            default -> throw new IllegalArgumentException(args[0]);
        }
    }
}

class Stranger {
    private int secret = 42;

    private void hidden() {}
}
