import java.io.Serializable;
import java.util.function.*;

/** Exceptions, class initialisation, dispatch, lambdas, enums, records and concatenation. */
public class Language {
    static <T> T say(T value) {
        System.out.println(value);
        return value;
    }

    record Resource(String name) implements AutoCloseable {
        @Override
        public void close() {
            throw new IllegalStateException(say("closing " + name));
        }
    }

    @SuppressWarnings("finally")
    static int overruled() {
        try {
            throw new Error();
        } finally {
            return 2;
        }
    }

    static int savedBeforeFinally() {
        int value = 1;
        try {
            return value;
        } finally {
            value = 5;
        }
    }

    static synchronized void throwUnderLock() {
        throw new UnsupportedOperationException(say("held " + Thread.holdsLock(Language.class)));
    }

    static void unwinding() {
        say(overruled() + " " + savedBeforeFinally());
        outer:
        for (int i = 0; i < 4; i++) {
            try {
                try {
                    if (i == 0) continue;
                    if (i == 1) throw new ArithmeticException("one");
                    if (i == 2) throw new StackOverflowError("two");
                    break outer;
                } catch (IllegalStateException | ArithmeticException e) {
                    throw new RuntimeException(e);
                } finally {
                    say("inner " + i);
                }
            } catch (Exception e) {
                say(e + " / " + e.getCause());
            } catch (Throwable t) {
                say(t);
            }
        }
        try (Resource a = new Resource("a"); Resource none = null; Resource b = new Resource("b")) {
            throw new Exception("body");
        } catch (Exception e) {
            for (Throwable other : e.getSuppressed()) say(e + " hid " + other);
        }
        Object lock = new Object();
        try {
            synchronized (lock) {
                throwUnderLock();
            }
        } catch (UnsupportedOperationException e) {
            say(Thread.holdsLock(lock) + " " + Thread.holdsLock(Language.class));
        }
    }

    interface Bare {
        String MARK = say("Bare");
    }

    interface WithDefault {
        String MARK = say("WithDefault");

        default void nothing() {}
    }

    static class Parent {
        static String inherited = say("Parent");
    }

    static class Child extends Parent implements Bare, WithDefault {
        static final int CONSTANT = 4;
        static String own = say("Child");
    }

    static class Hen {
        static int value = Egg.value + 1;
    }

    static class Egg {
        static int value = Hen.value + 10;
    }

    static class Throws {
        static int value = Integer.parseInt("x");
    }

    static class ChildOfThrows extends Throws {}

    static class Errs {
        static {
            if (say(true)) throw new LinkageError("as it is");
        }

        static void touch() {}
    }

    static class Lazy {
        static {
            say("Lazy");
        }

        static void touch() {}
    }

    static void initialisation() {
        say(Child.CONSTANT + " " + new Child[1].length + " " + Child.class.getName());
        say((Object) "" instanceof Child);
        say(Child.inherited);
        new Child();
        say(Bare.MARK);
        say(Hen.value + " " + Egg.value);
        Runnable[] uses = {
            () -> say(Throws.value), () -> Throws.value = 1, ChildOfThrows::new, Errs::touch,
            Errs::touch, Lazy::touch
        };
        say("references made");
        for (Runnable use : uses) {
            try {
                use.run();
            } catch (ExceptionInInitializerError e) {
                say(e + " " + e.getCause() + " " + e.getException());
            } catch (LinkageError e) {
                say(e);
            }
        }
    }

    interface Named {
        default String name() {
            return "named " + secret();
        }

        private String secret() {
            return "privately";
        }

        static String kind() {
            return "static";
        }
    }

    interface Titled extends Named {
        @Override
        default String name() {
            return "titled, " + Named.super.name();
        }
    }

    abstract static class Base<T> implements Named {
        String field = "base field";

        Base() {
            say("constructing " + describe());
        }

        abstract String describe();

        abstract T echo(T value);

        private String hidden() {
            return "base hidden";
        }

        static String shadowed() {
            return "base static";
        }
    }

    static class Middle extends Base<String> implements Titled {
        String field = "middle field";

        @Override
        String describe() {
            return field;
        }

        @Override
        String echo(String value) {
            return value + value;
        }

        String hidden() {
            return "middle hidden";
        }

        static String shadowed() {
            return "middle static";
        }

        class Inner {
            String both() {
                return field + Middle.super.field;
            }
        }
    }

    static class Leaf extends Middle {
        @Override
        public String name() {
            return "leaf, " + super.name();
        }
    }

    @SuppressWarnings({"unchecked", "rawtypes"})
    static void dispatch() {
        Base<String> base = new Leaf();
        say(base.name() + "; " + ((Named) new Middle()).name() + "; " + Named.kind());
        say(base.field + "; " + ((Middle) base).field + "; " + base.describe());
        say(base.hidden() + "; " + ((Middle) base).hidden() + "; " + Leaf.shadowed());
        say(base.echo("e") + ((Middle) base).new Inner().both());
        try {
            ((Base) base).echo(1);
        } catch (ClassCastException e) {
            say("the bridge casts");
        }
        long captured = 1L << 35;
        Named anonymous = new Named() {
            @Override
            public String toString() {
                return "anonymous " + captured;
            }
        };
        say(anonymous.toString() + anonymous.equals(base) + anonymous.name());
    }

    interface Marker {}

    interface Source<T> {
        T next();
    }

    interface TextSource {
        String next();
    }

    interface BothSources extends Source<String>, TextSource {}

    static long widen(long value) {
        return value + 1;
    }

    static int count(String... words) {
        return words.length;
    }

    private final int offset = 3;

    private int shifted(int value) {
        return value + offset;
    }

    void instanceLambdas() {
        IntUnaryOperator direct = this::shifted;
        Supplier<Boolean> viaSuper = () -> super.equals(this);
        Function<Integer, Function<Integer, Integer>> curried = a -> b -> a * b + offset;
        say(direct.applyAsInt(1) + " " + viaSuper.get() + " " + curried.apply(4).apply(5));
    }

    @SuppressWarnings({"unchecked", "rawtypes"})
    static void lambdas() {
        new Language().instanceLambdas();
        byte small = -2;
        long wide = 1L << 40;
        double real = 0.25;
        char letter = 'q';
        say(((Supplier<String>) () -> "" + small + wide + real + letter).get());
        say(((IntToLongFunction) Language::widen).applyAsLong(-5));
        say(((Function<Integer, Object>) Language::widen).apply(7).getClass());
        say(((ToDoubleFunction<Character>) Language::widen).applyAsDouble('a'));
        say(((IntToDoubleFunction) Integer::valueOf).applyAsDouble(3));
        say(((IntFunction<String>) String::valueOf).apply(8));
        say(((IntFunction<Object>) Language::say).apply(9).getClass());
        say(((ToLongFunction<Integer>) Language::say).applyAsLong(10));
        say(((BiFunction<String, String, Integer>) Language::count).apply("a", "b"));
        say(((BiFunction<String, Integer, Character>) String::charAt).apply("xyz", 1));
        say(((ToIntFunction<CharSequence>) CharSequence::length).applyAsInt("four"));
        say(((Supplier<String>) " bound "::trim).get());
        say(((Function<String, StringBuilder>) StringBuilder::new).apply("made").reverse());
        say(((IntFunction<int[][]>) int[][]::new).apply(2).length);
        say(((UnaryOperator<int[]>) int[]::clone).apply(new int[3]).length);
        ((LongConsumer) Language::widen).accept(1);
        ((Consumer<Object>) System.out::println).accept("printed");
        Runnable marked = (Runnable & Marker & Serializable) () -> say("marked");
        marked.run();
        say(marked instanceof Marker && marked instanceof Serializable);
        BothSources both = () -> "bridged";
        say(((Source<String>) both).next() + ((TextSource) both).next());
        Predicate<String> empty = String::isEmpty;
        say(empty.negate().and(s -> s.length() > 1).test("ab"));
        Supplier<Runnable> constant = () -> () -> {};
        say(constant.get() == constant.get());
        String nothing = null;
        Runnable[] failing = {
            () -> ((Predicate) empty).test(1), () -> empty.test(null),
            () -> say((Supplier<String>) nothing::trim),
            () -> ((Function<Long, Long>) Language::widen).apply(null)
        };
        for (Runnable each : failing) {
            try {
                each.run();
            } catch (RuntimeException e) {
                say(e.getClass());
            }
        }
    }

    enum Planet implements Named {
        VENUS,
        MARS {
            @Override
            public String toString() {
                return "red";
            }
        }
    }

    record Mixed(boolean z, byte b, char c, short s, int i, long j, float f, double d, String t) {}

    record Empty() {}

    static void dataTypes() {
        for (Planet planet : Planet.values()) {
            say(planet + " " + planet.name() + planet.ordinal() + planet.compareTo(Planet.MARS)
                    + planet.getDeclaringClass() + planet.getClass().isEnum()
                    + (Planet.valueOf(planet.name()) == planet));
        }
        try {
            Planet.valueOf("red");
        } catch (IllegalArgumentException e) {
            say(e);
        }
        Mixed a = new Mixed(true, (byte) -1, 'c', (short) 3, 4, 5L << 33, Float.NaN, 0.0, null);
        Mixed b = new Mixed(true, (byte) -1, 'c', (short) 3, 4, 5L << 33, Float.NaN, 0.0, null);
        Mixed c = new Mixed(true, (byte) -1, 'c', (short) 3, 4, 5L << 33, Float.NaN, -0.0, null);
        say(a + " " + a.hashCode() + " " + a.equals(b) + a.equals(c) + a.equals(null) + a.equals(""));
        say(new Empty() + " " + new Empty().hashCode() + new Empty().equals(new Empty()));
    }

    static void concatenation() {
        Object speechless = new Object() {
            @Override
            public String toString() {
                return null;
            }
        };
        Object none = null;
        byte b = -8;
        short s = 300;
        char euro = '\u20ac';
        float f = 1.1f;
        long j = Long.MIN_VALUE;
        say(b + s + "|" + b + s + f + (double) f + j + (j < 0) + none + speechless + "\u0001\u0002");
        String wide = "a" + euro + b + f + "\ud83d\ude00\0";
        say(wide.length() + " " + wide.hashCode() + " " + (int) wide.charAt(1));
        for (double d : new double[] {0.1, -0.0, 100, 1e7, 1e-3, 9.9e-4, 1e23, 4.9e-324, 0.0 / 0}) {
            say(d + " " + (float) d + " " + 1 / d);
        }
        String literal = "ab";
        String built = "a" + literal.substring(1);
        say((literal == "a" + "b") + " " + (literal == built) + " " + (literal == built.intern()));
    }

    public static void main(String[] args) {
        switch (args[0]) {
            case "unwinding" -> unwinding();
            case "initialisation" -> initialisation();
            case "dispatch" -> dispatch();
            case "lambdas" -> lambdas();
            case "data-types" -> dataTypes();
            case "concatenation" -> concatenation();
            default -> throw new IllegalArgumentException(args[0]);
        }
    }
}
