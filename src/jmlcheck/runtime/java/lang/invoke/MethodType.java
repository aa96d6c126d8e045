package java.lang.invoke;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jmlcheck.vm.Members;

/** As on a JVM, equal types are the same object. Each is a constant of {@link Members#methodType}. */
public final class MethodType implements Serializable {
    private final String descriptor;
    private final Class<?> result;
    private final Class<?>[] parameters;

    private MethodType(String descriptor, Class<?> result, Class<?>[] parameters) {
        this.descriptor = descriptor;
        this.result = result;
        this.parameters = parameters;
    }

    public static MethodType methodType(Class<?> result, Class<?>[] parameters) {
        StringBuilder text = new StringBuilder("(");
        for (Class<?> each : parameters) {
            if (each == void.class) {
                throw new IllegalArgumentException("parameter type cannot be void");
            }
            text.append(each.descriptorString());
        }
        return Members.methodType(text.append(')').append(result.descriptorString()).toString());
    }

    public static MethodType methodType(Class<?> result, List<Class<?>> parameters) {
        return methodType(result, parameters.toArray(new Class<?>[0]));
    }

    public static MethodType methodType(Class<?> result) {
        return methodType(result, new Class<?>[0]);
    }

    public static MethodType methodType(Class<?> result, Class<?> parameter) {
        return methodType(result, new Class<?>[] {parameter});
    }

    public static MethodType methodType(Class<?> result, Class<?> first, Class<?>... others) {
        return methodType(result, others).insertParameterTypes(0, first);
    }

    public static MethodType methodType(Class<?> result, MethodType parameters) {
        return methodType(result, parameters.parameters);
    }

    public static MethodType genericMethodType(int count) {
        return methodType(Object.class, Collections.<Class<?>>nCopies(count, Object.class));
    }

    public static MethodType genericMethodType(int count, boolean endsWithArray) {
        MethodType plain = genericMethodType(count);
        return endsWithArray ? plain.appendParameterTypes(Object[].class) : plain;
    }

    public static MethodType fromMethodDescriptorString(String descriptor, ClassLoader loader) {
        String type = "\\[*(?:[ZBCSIJFD]|L[^;.\\[]+;)";
        if (!descriptor.matches("\\((?:" + type + ")*\\)(?:V|" + type + ")")) {
            throw new IllegalArgumentException("not a method descriptor: " + descriptor);
        }
        for (Matcher named = Pattern.compile("L([^;]+);").matcher(descriptor); named.find(); ) {
            String name = named.group(1).replace('/', '.');
            try {
                Class.forName(name, false, loader == null ? ClassLoader.getSystemClassLoader() : loader);
            } catch (ClassNotFoundException missing) {
                throw new TypeNotPresentException(name, missing);
            }
        }
        return Members.methodType(descriptor);
    }

    public Class<?> returnType() {
        return result;
    }

    public int parameterCount() {
        return parameters.length;
    }

    public Class<?> parameterType(int index) {
        return parameters[index];
    }

    public Class<?> lastParameterType() {
        return parameters.length == 0 ? void.class : parameters[parameters.length - 1];
    }

    public Class<?>[] parameterArray() {
        return parameters.clone();
    }

    public List<Class<?>> parameterList() {
        return List.of(parameters);
    }

    public MethodType changeReturnType(Class<?> type) {
        return methodType(type, parameters);
    }

    public MethodType changeParameterType(int index, Class<?> type) {
        Class<?>[] changed = parameterArray();
        changed[index] = type;
        return methodType(result, changed);
    }

    public MethodType insertParameterTypes(int index, Class<?>... types) {
        return replace(index, index, Arrays.asList(types));
    }

    public MethodType insertParameterTypes(int index, List<Class<?>> types) {
        return replace(index, index, types);
    }

    public MethodType appendParameterTypes(Class<?>... types) {
        return insertParameterTypes(parameters.length, types);
    }

    public MethodType appendParameterTypes(List<Class<?>> types) {
        return insertParameterTypes(parameters.length, types);
    }

    public MethodType dropParameterTypes(int start, int end) {
        return replace(start, end, List.of());
    }

    MethodType replace(int start, int end, List<Class<?>> types) {
        Objects.checkFromToIndex(start, end, parameters.length);
        List<Class<?>> all = new ArrayList<>(parameterList().subList(0, start));
        all.addAll(types);
        all.addAll(parameterList().subList(end, parameters.length));
        return methodType(result, all);
    }

    public boolean hasPrimitives() {
        return wrap() != this;
    }

    public boolean hasWrappers() {
        return unwrap() != this;
    }

    public MethodType generic() {
        return genericMethodType(parameters.length);
    }

    public MethodType erase() {
        return map(type -> type.isPrimitive() ? type : Object.class);
    }

    public MethodType wrap() {
        return map(Conversions::wrapped);
    }

    public MethodType unwrap() {
        return map(Conversions::unwrapped);
    }

    private MethodType map(UnaryOperator<Class<?>> change) {
        Class<?>[] changed = new Class<?>[parameters.length];
        for (int i = 0; i < changed.length; i++) {
            changed[i] = change.apply(parameters[i]);
        }
        return methodType(change.apply(result), changed);
    }

    public String toMethodDescriptorString() {
        return descriptor;
    }

    public String descriptorString() {
        return descriptor;
    }

    @Override
    public int hashCode() {
        int hash = 31 + result.hashCode();
        for (Class<?> each : parameters) {
            hash = 31 * hash + each.hashCode();
        }
        return hash;
    }

    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(",", "(", ")" + result.getSimpleName());
        for (Class<?> each : parameters) {
            text.add(each.getSimpleName());
        }
        return text.toString();
    }
}
