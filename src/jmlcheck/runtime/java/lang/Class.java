package java.lang;

import java.io.InputStream;
import java.io.Serializable;
import java.lang.annotation.Annotation;
import java.lang.annotation.Inherited;
import java.lang.reflect.AnnotationInstance;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.GenericDeclaration;
import java.lang.reflect.Generics;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.net.ResourceConnection;
import java.net.URL;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import jmlcheck.vm.Host;
import jmlcheck.vm.Members;
import jmlcheck.vm.Resources;
import jmlcheck.vm.Vm;
import jmlcheck.vm.WithCaller;

/** An instance has no fields: the translator answers every question about it. */
public final class Class<T> implements Serializable, GenericDeclaration, Type {
    private static final int SYNTHETIC_MODIFIER = 0x1000;
    private static final int ANNOTATION_MODIFIER = 0x2000;
    private static final int ENUM_MODIFIER = 0x4000;

    private Class() {}

    @SuppressWarnings("unchecked")
    static <P> Class<P> getPrimitiveClass(String name) {
        return (Class<P>) Host.primitiveClass(name);
    }

    /** The translator checks the user's assertions whatever this says. The JDK's stay off. */
    public boolean desiredAssertionStatus() {
        return false;
    }

    public String getName() {
        return Host.binaryName(this);
    }

    public String getSimpleName() {
        return Host.simpleName(this);
    }

    public String getCanonicalName() {
        return Host.canonicalName(this);
    }

    @Override
    public String getTypeName() {
        return isArray() ? getComponentType().getTypeName().concat("[]") : getName();
    }

    public String getPackageName() {
        if (isArray()) {
            return getComponentType().getPackageName();
        }
        String name = getName();
        return isPrimitive() ? "java.lang" : name.substring(0, Math.max(0, name.lastIndexOf('.')));
    }

    public String descriptorString() {
        return Host.descriptor(this);
    }

    @Override
    public String toString() {
        return isPrimitive() ? getName() : (isInterface() ? "interface " : "class ") + getName();
    }

    /** Null stands for the loader of the JDK's own classes. */
    public ClassLoader getClassLoader() {
        return Host.isJdkClass(this) ? null : ClassLoader.getSystemClassLoader();
    }

    public int getModifiers() {
        return Host.modifiers(this);
    }

    public boolean isPrimitive() {
        return Host.isPrimitive(this);
    }

    public boolean isArray() {
        return Host.componentType(this) != null;
    }

    public boolean isInterface() {
        return (getModifiers() & Modifier.INTERFACE) != 0;
    }

    public boolean isEnum() {
        return (getModifiers() & ENUM_MODIFIER) != 0 && Host.superclass(this) == Enum.class;
    }

    public boolean isAnnotation() {
        return (getModifiers() & ANNOTATION_MODIFIER) != 0;
    }

    public boolean isSynthetic() {
        return (getModifiers() & SYNTHETIC_MODIFIER) != 0;
    }

    public boolean isRecord() {
        return Host.superclass(this) == Record.class;
    }

    public boolean isAnonymousClass() {
        return getSimpleName().isEmpty();
    }

    @SuppressWarnings("unchecked")
    public Class<? super T> getSuperclass() {
        return (Class<? super T>) Host.superclass(this);
    }

    public Class<?>[] getInterfaces() {
        Class<?>[] interfaces = new Class<?>[Host.interfaceCount(this)];
        for (int i = 0; i < interfaces.length; i++) {
            interfaces[i] = Host.interfaceAt(this, i);
        }
        return interfaces;
    }

    public Class<?> getComponentType() {
        return Host.componentType(this);
    }

    public Class<?> componentType() {
        return Host.componentType(this);
    }

    public Class<?> arrayType() {
        return java.lang.reflect.Array.newInstance(this, 0).getClass();
    }

    ClassLoader getClassLoader0() {
        return getClassLoader();
    }

    public boolean isInstance(Object object) {
        return object != null && (object.getClass() == this || Host.isAssignable(object.getClass(), this));
    }

    public boolean isAssignableFrom(Class<?> other) {
        if (other == null) {
            throw new NullPointerException();
        }
        return Host.isAssignable(other, this);
    }

    @SuppressWarnings("unchecked")
    public T cast(Object object) {
        if (object != null && !isInstance(object)) {
            throw new ClassCastException(
                    "Cannot cast " + object.getClass().getName() + " to " + getName());
        }
        return (T) object;
    }

    @SuppressWarnings("unchecked")
    public <U> Class<? extends U> asSubclass(Class<U> other) {
        if (!other.isAssignableFrom(this)) {
            throw new ClassCastException(toString());
        }
        return (Class<? extends U>) this;
    }

    @SuppressWarnings("unchecked")
    public T[] getEnumConstants() {
        return isEnum() ? (T[]) Vm.enumValues(this) : null;
    }

    // Loading

    public static Class<?> forName(String name) throws ClassNotFoundException {
        return forName(name, true, ClassLoader.getSystemClassLoader());
    }

    public static Class<?> forName(String name, boolean initialise, ClassLoader loader)
            throws ClassNotFoundException {
        Objects.requireNonNull(name);
        boolean isAsked = loader != null && loader != BuiltInLoader.APPLICATION && !name.startsWith("[");
        Class<?> found = isAsked ? loader.loadClass(name) : Members.forName(name);
        if (found == null || loader == null && !Host.isJdkClass(found)) {
            throw new ClassNotFoundException(name);
        }
        // The JDK's classes wait until their static fields are used.
        if (initialise && !Host.isJdkClass(found)) {
            Members.initialiser(found).access(null);
        }
        return found;
    }

    public static Class<?> forName(Module module, String name) {
        Objects.requireNonNull(module);
        Class<?> found = name.startsWith("[") ? null : Members.forName(name);
        return found != null && found.getModule() == module ? found : null;
    }

    public static Class<?> forPrimitiveName(String name) {
        return switch (name) {
            case "boolean", "byte", "char", "short", "int", "long", "float", "double", "void" ->
                    Host.primitiveClass(name);
            default -> null;
        };
    }

    public Package getPackage() {
        return isArray() || isPrimitive() ? null : Members.named(Package.class, getPackageName());
    }

    public Module getModule() {
        return Module.of(this);
    }

    public ProtectionDomain getProtectionDomain() {
        int[] positions = Resources.positions(getName().replace('.', '/').concat(".class"));
        if (Host.isJdkClass(this)) {
            return new ProtectionDomain(null, null);
        }
        URL location = ResourceConnection.urlOf(positions.length == 0 ? -1 : positions[0], "");
        CodeSource source = new CodeSource(location, (CodeSigner[]) null);
        return new ProtectionDomain(source, null, getClassLoader(), null);
    }

    /** That of a lambda, as on a JVM. */
    public boolean isHidden() {
        return isSynthetic() && getName().contains("$$Lambda$");
    }

    // Resources

    @WithCaller
    public native URL getResource(String name);

    private URL getResource(String name, Class<?> caller) {
        String path = resolve(name);
        if (!Host.isJdkClass(this)) {
            return getClassLoader().getResource(path);
        }
        return isInOwnModule(path, caller) ? ResourceConnection.urlInJdk(path) : null;
    }

    @WithCaller
    public native InputStream getResourceAsStream(String name);

    private InputStream getResourceAsStream(String name, Class<?> caller) {
        String path = resolve(name);
        if (!Host.isJdkClass(this)) {
            return getClassLoader().getResourceAsStream(path);
        }
        return ResourceConnection.streamOf(isInOwnModule(path, caller) ? Resources.jdkContent(path) : null);
    }

    /** Only the JDK itself sees more of its files than the classes. */
    private boolean isInOwnModule(String path, Class<?> caller) {
        return (path.endsWith(".class") || Host.isJdkClass(caller))
                && getModule().getName().equals(Resources.jdkModule(path));
    }

    private String resolve(String name) {
        if (name.startsWith("/")) {
            return name.substring(1);
        }
        String folder = getPackageName().replace('.', '/');
        return folder.isEmpty() ? name : folder + "/" + name;
    }

    @WithCaller
    public native T newInstance() throws InstantiationException, IllegalAccessException;

    private T newInstance(Class<?> caller) throws Throwable {
        try {
            return getDeclaredConstructor().newInstance(null, caller);
        } catch (NoSuchMethodException missing) {
            throw new InstantiationException(getName()).initCause(missing);
        } catch (InvocationTargetException wrapper) {
            throw wrapper.getCause();
        }
    }

    // Nesting

    public Class<?> getDeclaringClass() {
        return Members.declaringClass(this);
    }

    public Class<?> getEnclosingClass() {
        return isMemberClass() ? getDeclaringClass() : Members.enclosingClass(this);
    }

    public Method getEnclosingMethod() {
        int member = Members.enclosingMethod(this);
        return member < 0 || Members.name(member).startsWith("<") ? null : new Method(member);
    }

    public Constructor<?> getEnclosingConstructor() {
        int member = Members.enclosingMethod(this);
        return member >= 0 && Members.name(member).equals("<init>")
                ? new Constructor<>(member) : null;
    }

    public boolean isMemberClass() {
        return getDeclaringClass() != null;
    }

    public boolean isLocalClass() {
        return Members.enclosingClass(this) != null && !isAnonymousClass();
    }

    public Class<?> getNestHost() {
        return Members.nestHost(this);
    }

    public boolean isNestmateOf(Class<?> other) {
        return getNestHost() == other.getNestHost();
    }

    public Class<?>[] getDeclaredClasses() {
        return Members.memberClasses(this).clone();
    }

    public Class<?>[] getClasses() {
        List<Class<?>> found = new ArrayList<>();
        for (Class<?> each = this; each != null; each = each.getSuperclass()) {
            for (Class<?> member : Members.memberClasses(each)) {
                if (Modifier.isPublic(member.getModifiers())) {
                    found.add(member);
                }
            }
        }
        return found.toArray(new Class<?>[0]);
    }

    public boolean isSealed() {
        return Members.permittedSubclasses(this) != null;
    }

    public Class<?>[] getPermittedSubclasses() {
        return isSealed() ? Members.permittedSubclasses(this).clone() : null;
    }

    // Members

    public Field[] getDeclaredFields() {
        return Lookups.fields(Members.fields(this));
    }

    public Field[] getFields() {
        return Lookups.fields(Members.publicFields(this));
    }

    public Field getDeclaredField(String name) throws NoSuchFieldException {
        return Lookups.field(Members.fields(this), name);
    }

    public Field getField(String name) throws NoSuchFieldException {
        return Lookups.field(Members.publicFields(this), name);
    }

    public Method[] getDeclaredMethods() {
        return Lookups.methods(Members.methods(this));
    }

    public Method[] getMethods() {
        return Lookups.methods(Members.publicMethods(this));
    }

    public Method getDeclaredMethod(String name, Class<?>... types) throws NoSuchMethodException {
        return new Method(Lookups.find(this, Members.methods(this), name, types, 0));
    }

    public Method getMethod(String name, Class<?>... types) throws NoSuchMethodException {
        return new Method(Lookups.find(this, Members.publicMethods(this), name, types, 0));
    }

    public Constructor<?>[] getDeclaredConstructors() {
        return Lookups.constructors(Members.constructors(this), 0);
    }

    public Constructor<?>[] getConstructors() {
        return Lookups.constructors(Members.constructors(this), Modifier.PUBLIC);
    }

    public Constructor<T> getDeclaredConstructor(Class<?>... types) throws NoSuchMethodException {
        return constructor(types, 0);
    }

    public Constructor<T> getConstructor(Class<?>... types) throws NoSuchMethodException {
        return constructor(types, Modifier.PUBLIC);
    }

    private Constructor<T> constructor(Class<?>[] types, int access) throws NoSuchMethodException {
        int[] members = Members.constructors(this);
        return new Constructor<>(Lookups.find(this, members, "<init>", types, access));
    }

    public RecordComponent[] getRecordComponents() {
        int[] fields = Members.components(this);
        RecordComponent[] components = new RecordComponent[fields.length];
        for (int i = 0; i < fields.length; i++) {
            components[i] = new RecordComponent(fields[i]);
        }
        return isRecord() ? components : null;
    }

    // Generic types

    @Override
    @SuppressWarnings("unchecked")
    public TypeVariable<Class<T>>[] getTypeParameters() {
        return (TypeVariable<Class<T>>[]) Generics.variables(this);
    }

    public Type getGenericSuperclass() {
        boolean isPlain = Members.classSignature(this) == null || isInterface();
        return isPlain ? getSuperclass() : Generics.of(this).getSuperclass();
    }

    public Type[] getGenericInterfaces() {
        boolean isPlain = Members.classSignature(this) == null;
        return isPlain ? getInterfaces() : Generics.of(this).getSuperInterfaces();
    }

    public String toGenericString() {
        return Generics.describe(this);
    }

    // Annotations

    @Override
    public Annotation[] getDeclaredAnnotations() {
        return Members.classAnnotations(this).clone();
    }

    @Override
    public Annotation[] getAnnotations() {
        Map<Class<?>, Annotation> found = new LinkedHashMap<>();
        if (getSuperclass() != null) {
            for (Annotation each : getSuperclass().getAnnotations()) {
                if (each.annotationType().isInherited()) {
                    found.put(each.annotationType(), each);
                }
            }
        }
        for (Annotation each : Members.classAnnotations(this)) {
            found.put(each.annotationType(), each);
        }
        return found.values().toArray(new Annotation[0]);
    }

    @Override
    public <A extends Annotation> A getAnnotation(Class<A> type) {
        A own = AnnotationInstance.find(Members.classAnnotations(this), type);
        return own == null && inherits(type) ? getSuperclass().getAnnotation(type) : own;
    }

    @Override
    public <A extends Annotation> A[] getAnnotationsByType(Class<A> type) {
        A[] own = getDeclaredAnnotationsByType(type);
        return own.length == 0 && inherits(type) ? getSuperclass().getAnnotationsByType(type) : own;
    }

    private boolean inherits(Class<?> annotationType) {
        return getSuperclass() != null && annotationType.isInherited();
    }

    private boolean isInherited() {
        return AnnotationInstance.find(Members.classAnnotations(this), Inherited.class) != null;
    }
}
