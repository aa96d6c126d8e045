package org.junit.jupiter.api.extension;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A test class, or one that encloses it. translator/targets/junit/engine.py fills it in. */
public final class TestClass {
    final TestClass outer;
    final Class<?> type;
    final boolean isPerClass;
    Context context;

    private final List<TestMethod> methods = new ArrayList<>();
    // Classes of extensions, and fields that hold extensions.
    private final List<Object> ofClass = new ArrayList<>();
    private final List<Object> ofInstance = new ArrayList<>();
    private final List<Field> autoClosed = new ArrayList<>();

    public TestClass(TestClass outer, Class<?> type, boolean isPerClass) {
        this.outer = outer;
        this.type = type;
        this.isPerClass = isPerClass;
    }

    public TestClass with(TestMethod method) {
        methods.add(method);
        return this;
    }

    public TestClass extendedWith(Class<?> extension, boolean isOfInstance) {
        (isOfInstance ? ofInstance : ofClass).add(extension);
        return this;
    }

    public TestClass registering(Class<?> owner, String name) throws NoSuchFieldException {
        Field field = owner.getDeclaredField(name);
        (Modifier.isStatic(field.getModifiers()) ? ofClass : ofInstance).add(field);
        return this;
    }

    public TestClass closing(Class<?> owner, String name) throws NoSuchFieldException {
        autoClosed.add(owner.getDeclaredField(name));
        return this;
    }

    List<TestMethod> methods(String kind) {
        List<TestMethod> found = new ArrayList<>();
        for (TestMethod each : methods) {
            if (each.kind.equals(kind)) {
                found.add(each);
            }
        }
        return found;
    }

    void registerExtensions() throws IllegalAccessException {
        Extensions extensions = context.extensions;
        for (Object each : ofClass) {
            extensions.add(each);
        }
        extensions.read(ofClass, null);
        if (extensions.of("TestInstanceFactory").isEmpty()) {
            extensions.addFromParameters(constructor());
        }
        for (TestMethod each : methods) {
            extensions.addFromParameters(each.method);
        }
        if (Jar.isAtLeast5_11()) {
            for (Object each : ofInstance) {
                extensions.add(each);
            }
        }
    }

    /** Its instance, after those around it. They are made for the user's context, unless the class keeps one. */
    List<Object> instances(Context user) throws Throwable {
        if (context.instances != null) {
            return context.instances;
        }
        List<Object> made = outer == null ? new ArrayList<>() : new ArrayList<>(outer.instances(user));
        Arguments source = new Arguments(user, context);
        Object instance = make(made.isEmpty() ? null : made.get(made.size() - 1), source);
        made.add(instance);
        for (Object each : user.extensions.of("TestInstancePostProcessor")) {
            ((TestInstancePostProcessor_Patch) each).postProcessTestInstance(instance, source.toldTo(each));
        }
        if (!Jar.isAtLeast5_11()) {
            for (Object each : ofInstance) {
                user.extensions.add(each);
            }
        }
        user.extensions.read(ofInstance, instance);
        return made;
    }

    private Object make(Object around, Arguments source) throws Throwable {
        for (Object each : source.context().extensions.of("TestInstancePreConstructCallback")) {
            ((TestInstancePreConstructCallback_Patch) each).preConstructTestInstance(wanted(around), source.toldTo(each));
        }
        List<Object> factories = context.extensions.of("TestInstanceFactory");
        if (factories.isEmpty()) {
            return Intercepted.call("TestClassConstructor", constructor(), null, around, source);
        }
        if (factories.size() > 1) {
            throw new IllegalStateException(type.getName() + " has several TestInstanceFactory extensions");
        }
        Object factory = factories.get(0);
        return type.cast(((TestInstanceFactory_Patch) factory).createTestInstance(wanted(around), source.toldTo(factory)));
    }

    private TestInstanceFactoryContext_Patch wanted(Object around) {
        return new Wanted(type, Optional.ofNullable(around));
    }

    private Constructor<?> constructor() {
        for (Constructor<?> each : type.getDeclaredConstructors()) {
            if (!each.isSynthetic()) {
                return each;
            }
        }
        throw new IllegalStateException(type.getName() + " has no constructor");
    }

    /** Closes the @AutoClose fields of the instance or, if it is null, the static ones. */
    void close(Object instance, Context user) {
        for (Field field : autoClosed) {
            if (Modifier.isStatic(field.getModifiers()) == (instance == null)) {
                user.attempt(() -> {
                    field.setAccessible(true);
                    Object value = field.get(instance);
                    if (value != null) {
                        Jar.invoke(closer(value.getClass(), ((String) Jar.element(field, "AutoClose", "value")).trim()), value);
                    }
                });
            }
        }
    }

    private static Method closer(Class<?> type, String name) throws NoSuchMethodException {
        // An interface's method can be called even where the class is closed to reflection.
        for (Class<?> each = type; each != null; each = each.getSuperclass()) {
            for (Class<?> offered : each.getInterfaces()) {
                for (Method method : offered.getMethods()) {
                    if (method.getName().equals(name) && method.getParameterCount() == 0) {
                        return method;
                    }
                }
            }
        }
        for (Class<?> each = type; each != null; each = each.getSuperclass()) {
            if (Jar.method(each, name, 0) != null) {
                return Jar.method(each, name, 0);
            }
        }
        throw new NoSuchMethodException(type.getName() + "." + name + "()");
    }

    private record Wanted(Class<?> getTestClass, Optional<Object> getOuterInstance)
            implements TestInstanceFactoryContext_Patch {}
}
