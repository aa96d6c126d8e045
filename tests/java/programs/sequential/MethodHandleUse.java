import static java.lang.invoke.MethodHandles.*;
import static java.lang.invoke.MethodType.*;

import java.lang.invoke.*;
import java.lang.reflect.*;
import java.util.*;
import java.util.function.*;

/** Method handles and lookups. Messages differ between JDKs, so a failure prints only its class. */
public class MethodHandleUse {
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
            }
        }
    }

    static class Base {
        static long total = 3;
        final int fixed;
        private String label = "label";

        Base(int fixed) {
            this.fixed = fixed;
        }

        String name() {
            return "base";
        }
    }

    static class Derived extends Base {
        static final Lookup LOOKUP = lookup();

        Derived() {
            super(2);
        }

        @Override
        String name() {
            return "derived";
        }
    }

    abstract static class Shape {}

    static double mix(boolean z, byte b, char c, short s, int i, long j, float f, double d) {
        return z ? b + c + s + i + j + f + d : -1;
    }

    static String joined(String first, int... rest) {
        return first + Arrays.toString(rest);
    }

    static int noisy(int value) {
        System.out.println("noisy " + value);
        return value + 1;
    }

    static void fail(String message) throws java.io.IOException {
        throw new java.io.IOException(message);
    }

    static MethodHandle own(String name, Class<?> result, Class<?>... types) throws Exception {
        return lookup().findStatic(MethodHandleUse.class, name, methodType(result, types));
    }

    static void calls() throws Exception {
        Lookup in = lookup();
        MethodHandle name = in.findVirtual(Base.class, "name", methodType(String.class));
        MethodHandle noisy = own("noisy", int.class, int.class);
        MethodHandle joined = own("joined", String.class, String.class, int[].class);
        MethodHandle mix = own("mix", double.class, boolean.class, byte.class, char.class, short.class,
                int.class, long.class, float.class, double.class);
        Field fixed = Base.class.getDeclaredField("fixed");
        Base base = new Base(1);
        show(
                () -> name, () -> name.type() == methodType(String.class, Base.class),
                () -> (String) name.invokeExact((Base) new Derived()),
                () -> name.invokeExact((Base) new Derived()),
                () -> name.invoke(new Derived()), () -> name.invoke("text"), () -> name.invoke((Base) null),
                () -> name.invoke(), () -> name.invoke(1),
                () -> (double) mix.invokeExact(true, (byte) -1, 'a', (short) -3, 4, 5L, 6.5f, 7.25),
                () -> mix.invoke(true, (byte) 1, 'a', (byte) -3, 'b', -5, 6L, 7.5f),
                () -> (long) noisy.invoke((short) 4), () -> (short) noisy.invoke(4), () -> noisy.invoke(4L),
                () -> noisy.invoke((Object) 4L), () -> noisy.invoke((Object) null), () -> noisy.invoke((Object) 'a'),
                () -> noisy.invokeWithArguments(List.of(7)),
                () -> joined.invoke("a"), () -> joined.invoke("a", 1, 2), () -> joined.invoke("a", new int[] {3}),
                () -> joined.invokeWithArguments("a", 1, 2), () -> joined.asFixedArity().invoke("a", 1),
                () -> own("fail", void.class, String.class).invoke("checked"),
                () -> own("absent", void.class), () -> own("noisy", long.class, int.class),
                () -> in.findStatic(Base.class, "name", methodType(String.class)),
                () -> ((Base) in.findConstructor(Base.class, methodType(void.class, int.class)).invokeExact(9)).fixed,
                () -> in.findConstructor(Shape.class, methodType(void.class)).invoke(),
                () -> in.findVirtual(List.class, "toString", methodType(String.class)).invoke(List.of(1)),
                () -> in.findVirtual(ArrayList.class, "stream", methodType(java.util.stream.Stream.class)).type(),
                () -> in.bind("abc", "length", methodType(int.class)).invoke(),
                () -> Derived.LOOKUP.findSpecial(Base.class, "name", methodType(String.class), Derived.class)
                        .invoke(new Derived()),
                () -> in.findSpecial(Base.class, "name", methodType(String.class), Derived.class),
                () -> in.findSetter(Base.class, "label", String.class).invoke(base, "new"),
                () -> in.findGetter(Base.class, "label", String.class).invoke(base),
                () -> in.findStaticSetter(Base.class, "total", long.class).invoke(8),
                () -> in.findStaticGetter(Base.class, "total", long.class).invoke(),
                () -> in.findGetter(Base.class, "label", Object.class),
                () -> in.findSetter(Base.class, "fixed", int.class), () -> in.unreflectSetter(fixed),
                () -> { fixed.setAccessible(true); in.unreflectSetter(fixed).invoke(base, 5); return base.fixed; },
                () -> in.unreflect(String.class.getMethod("concat", String.class)).invoke("a", "b"),
                () -> in.unreflectConstructor(StringBuilder.class.getConstructor(String.class)).invoke("made"));
    }

    static void lookups() {
        Lookup in = lookup();
        show(
                () -> in.lookupModes(), () -> in.in(MethodHandleUse.class) == in,
                () -> in.in(Base.class).lookupModes(), () -> in.in(HandleNeighbour.class).lookupModes(),
                () -> in.in(String.class).lookupModes(), () -> in.in(int.class),
                () -> publicLookup().lookupModes(), () -> in.dropLookupMode(Lookup.PACKAGE).lookupModes(),
                () -> privateLookupIn(HandleNeighbour.class, in).lookupModes(),
                () -> privateLookupIn(String.class, in), () -> privateLookupIn(Base.class, publicLookup()),
                () -> in.findStaticGetter(HandleNeighbour.class, "secret", int.class),
                () -> in.in(HandleNeighbour.class).findStaticVarHandle(HandleNeighbour.class, "secret", int.class),
                () -> privateLookupIn(HandleNeighbour.class, in)
                        .findStaticGetter(HandleNeighbour.class, "secret", int.class).invoke(),
                () -> publicLookup().findVirtual(Base.class, "name", methodType(String.class)),
                () -> publicLookup().findVirtual(StringBuilder.class, "length", methodType(int.class)),
                () -> in.findVirtual(Object.class, "clone", methodType(Object.class)),
                () -> in.findGetter(String.class, "value", byte[].class),
                () -> in.findClass("HandleNeighbour"), () -> in.findClass("Absent"),
                () -> in.findClass("java.lang.AbstractStringBuilder"), () -> in.findClass("jdk.internal.misc.VM"),
                () -> publicLookup().findClass("HandleNeighbour"));
    }

    @SuppressWarnings("unchecked")
    static void combinators() throws Exception {
        Lookup in = lookup();
        MethodHandle concat = in.findVirtual(String.class, "concat", methodType(String.class, String.class));
        MethodHandle upper = in.findVirtual(String.class, "toUpperCase", methodType(String.class));
        MethodHandle isEmpty = in.findVirtual(String.class, "isEmpty", methodType(boolean.class));
        MethodHandle max = in.findStatic(Math.class, "max", methodType(int.class, int.class, int.class));
        MethodHandle noisy = own("noisy", int.class, int.class);
        MethodType type = methodType(void.class, int.class, Long.class, String[].class);
        show(
                () -> concat.bindTo("a").invoke("b"), () -> concat.bindTo(1), () -> max.bindTo(1),
                () -> insertArguments(max, 1, (short) 5).invoke(2), () -> insertArguments(max, 1, 1, 2),
                () -> dropArguments(upper, 0, int.class, long.class).invoke(1, 2, "x"),
                () -> constant(long.class, 3).invoke(), () -> constant(int.class, "x"),
                () -> identity(char.class).invoke('c'), () -> zero(double.class).invoke(),
                () -> empty(type).invoke(1, 2L, null),
                () -> filterArguments(max, 0, noisy, noisy).invoke(1, 2), () -> filterArguments(max, 0, upper),
                () -> filterReturnValue(concat, upper).invoke("a", "b"), () -> filterReturnValue(upper, concat),
                () -> collectArguments(concat, 1, concat).invoke("a", "b", "c"),
                () -> foldArguments(concat, upper).invoke("a"),
                () -> foldArguments(max, dropReturn(noisy)).invoke(3, 1),
                () -> permuteArguments(concat, concat.type(), 1, 0).invoke("a", "b"),
                () -> guardWithTest(isEmpty, dropArguments(constant(String.class, "none"), 0, String.class), upper)
                        .invoke(""),
                () -> guardWithTest(isEmpty, concat, concat).invoke("a", "b"), () -> guardWithTest(isEmpty, concat, upper),
                () -> catchException(upper, NullPointerException.class,
                        dropArguments(constant(String.class, "caught"), 0, Exception.class)).invoke(null),
                () -> throwException(int.class, Error.class).invoke(new InternalError()),
                () -> max.asSpreader(Object[].class, 2).invoke(new Object[] {1, 2}),
                () -> max.asSpreader(int[].class, 1).invoke(1, new int[] {1, 2}),
                () -> identity(long[].class).asCollector(long[].class, 2).invoke(1, 2),
                () -> exactInvoker(upper.type()).invoke(upper, "x"), () -> exactInvoker(upper.type()).invoke(max, "x"),
                () -> invoker(genericMethodType(2)).invoke(max, 1, 2),
                () -> arrayElementGetter(int[].class).invoke(arrayConstructor(int[].class).invoke(2), 1),
                () -> arrayElementSetter(Object[].class).invoke(new String[1], 0, 1),
                () -> arrayLength(int[].class).invoke(new int[3]),
                () -> List.of(type.wrap(), type.unwrap(), type.erase(), type.generic(), type.dropParameterTypes(0, 1)),
                () -> type.toMethodDescriptorString(), () -> type.changeParameterType(3, int.class),
                () -> type.appendParameterTypes(void.class),
                () -> fromMethodDescriptorString(type.descriptorString(), null) == type,
                () -> fromMethodDescriptorString("(LAbsent;)V", null), () -> fromMethodDescriptorString("(V)V", null),
                () -> ((Function<String, String>) LambdaMetafactory.metafactory(in, "apply",
                        methodType(Function.class, String.class), genericMethodType(1), concat, upper.type())
                        .getTarget().invokeExact("a")).andThen(String::length).apply("bc"),
                () -> ((IntBinaryOperator) LambdaMetafactory.metafactory(in, "applyAsInt",
                        methodType(IntBinaryOperator.class), max.type(), max, max.type())
                        .getTarget().invoke()).applyAsInt(3, 4));
    }

    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "calls" -> calls();
            case "lookups" -> lookups();
            case "combinators" -> combinators();
        }
    }
}

class HandleNeighbour {
    private static int secret = 42;
}
