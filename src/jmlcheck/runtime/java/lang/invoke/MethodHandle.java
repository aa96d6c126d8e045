package java.lang.invoke;

import java.lang.reflect.Array;
import java.util.Collections;
import java.util.List;
import jmlcheck.vm.Members;
import jmlcheck.vm.Refusal;

/** The translator turns {@code invoke} and {@code invokeExact} into {@link #callAt}. */
public class MethodHandle {
    /** Gets arguments of exactly the handle's types, in an array that it must not change. */
    interface Body {
        Object run(Object[] arguments) throws Throwable;
    }

    private final MethodType type;
    private final boolean isVarargs;
    final Body body;
    /** The number in {@link Members} of the method that it calls directly, or -1. */
    final int member;

    MethodHandle(MethodType type, Body body) {
        this(type, body, false, -1);
    }

    MethodHandle(MethodType type, Body body, boolean isVarargs, int member) {
        this.type = type;
        this.body = body;
        this.isVarargs = isVarargs;
        this.member = member;
    }

    Object callAt(String descriptor, boolean isExact, Object[] arguments) throws Throwable {
        return call(Members.methodType(descriptor), isExact, arguments);
    }

    Object call(MethodType site, boolean isExact, Object[] arguments) throws Throwable {
        if (isExact && site != type) {
            throw new WrongMethodTypeException(Members.release() < 21
                    ? "expected " + type + " but found " + site
                    : "handle's method type " + type + " but found " + site);
        }
        return asType(site).body.run(arguments);
    }

    public MethodType type() {
        return type;
    }

    public Object invokeWithArguments(Object... arguments) throws Throwable {
        Object[] given = arguments == null ? new Object[0] : arguments.clone();
        return call(MethodType.genericMethodType(given.length), false, given);
    }

    public Object invokeWithArguments(List<?> arguments) throws Throwable {
        return invokeWithArguments(arguments.toArray());
    }

    public MethodHandle asType(MethodType wanted) {
        if (wanted == type) {
            return this;
        }
        int count = wanted.parameterCount();
        int collected = count - type.parameterCount() + 1;
        Class<?> last = type.lastParameterType();
        if (isVarargs && collected >= 0 && !(collected == 1 && last.isAssignableFrom(wanted.lastParameterType()))) {
            return asCollector(last, collected).asType(wanted);
        }
        boolean isPossible = count == type.parameterCount()
                && Conversions.isPossible(type.returnType(), wanted.returnType());
        for (int i = 0; isPossible && i < count; i++) {
            isPossible = Conversions.isPossible(wanted.parameterType(i), type.parameterType(i));
        }
        if (!isPossible) {
            throw new WrongMethodTypeException("cannot convert " + this + " to " + wanted);
        }
        return new MethodHandle(wanted, arguments -> {
            Object[] converted = new Object[count];
            for (int i = 0; i < count; i++) {
                converted[i] = Conversions.convert(arguments[i], wanted.parameterType(i), type.parameterType(i));
            }
            return Conversions.convert(body.run(converted), type.returnType(), wanted.returnType());
        });
    }

    public MethodHandle bindTo(Object first) {
        if (type.parameterCount() == 0 || type.parameterType(0).isPrimitive()) {
            throw new IllegalArgumentException("no leading reference parameter");
        }
        return MethodHandles.insertArguments(this, 0, new Object[] {first});
    }

    public MethodHandle asSpreader(Class<?> arrayType, int length) {
        return asSpreader(type.parameterCount() - length, arrayType, length);
    }

    public MethodHandle asSpreader(int position, Class<?> arrayType, int length) {
        List<Class<?>> elements = elements(arrayType, length);
        MethodHandles.require(position >= 0 && position + length <= type.parameterCount(), "bad spread position");
        MethodHandle target = asFixedArity().asType(type.replace(position, position + length, elements));
        return new MethodHandle(type.replace(position, position + length, List.of(arrayType)), arguments -> {
            Object array = arguments[position];
            if (array == null ? length > 0 : Array.getLength(array) != length) {
                throw array == null ? new NullPointerException("null array reference")
                        : new IllegalArgumentException("array is not of length " + length);
            }
            Object[] spread = new Object[length];
            for (int i = 0; i < length; i++) {
                spread[i] = Array.get(array, i);
            }
            return target.body.run(MethodHandles.splice(arguments, position, position + 1, spread));
        });
    }

    public MethodHandle asCollector(Class<?> arrayType, int length) {
        return asCollector(type.parameterCount() - 1, arrayType, length);
    }

    public MethodHandle asCollector(int position, Class<?> arrayType, int length) {
        List<Class<?>> elements = elements(arrayType, length);
        requireArrayAt(position, arrayType);
        return new MethodHandle(type.replace(position, position + 1, elements), arguments -> {
            Object array = Array.newInstance(arrayType.getComponentType(), length);
            for (int i = 0; i < length; i++) {
                Array.set(array, i, arguments[position + i]);
            }
            return body.run(MethodHandles.splice(arguments, position, position + length, new Object[] {array}));
        });
    }

    public MethodHandle asVarargsCollector(Class<?> arrayType) {
        elements(arrayType, 0);
        int last = type.parameterCount() - 1;
        requireArrayAt(last, arrayType);
        if (isVarargs && arrayType == type.lastParameterType()) {
            return this;
        }
        if (arrayType != type.lastParameterType()) {
            throw Refusal.of("a varargs handle whose array is not of its last parameter's type");
        }
        return new MethodHandle(type, body, true, member);
    }

    public boolean isVarargsCollector() {
        return isVarargs;
    }

    public MethodHandle withVarargs(boolean collects) {
        return collects ? asVarargsCollector(type.lastParameterType()) : asFixedArity();
    }

    public MethodHandle asFixedArity() {
        return isVarargs ? new MethodHandle(type, body, false, member) : this;
    }

    @Override
    public String toString() {
        return "MethodHandle" + type;
    }

    private void requireArrayAt(int position, Class<?> arrayType) {
        MethodHandles.require(
                position >= 0 && position < type.parameterCount()
                        && type.parameterType(position).isAssignableFrom(arrayType),
                "array type not assignable to argument");
    }

    private static List<Class<?>> elements(Class<?> arrayType, int length) {
        MethodHandles.require(arrayType.isArray(), "not an array type");
        MethodHandles.require(length >= 0, "array length is not legal");
        return Collections.nCopies(length, arrayType.getComponentType());
    }
}
