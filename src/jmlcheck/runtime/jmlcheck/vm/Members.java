package jmlcheck.vm;

import java.lang.annotation.Annotation;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.TypeVariable;

/**
 * What reflection asks about classes, computed in translator/synthetic/members.py. A member is a number.
 * The arrays are constants that all callers share, so they must never be written or handed on.
 */
public final class Members {
    private Members() {}

    /** The constant with this text; or null, and then there will never be one. */
    public static native String literal(String text);

    /** That of the JDK, such as 17. */
    public static native int release();

    /** Null if there is no such class. It is not initialised. */
    public static native Class<?> forName(String name);

    public static native Class<?> nestHost(Class<?> type);

    /** Of a member class, or null. */
    public static native Class<?> declaringClass(Class<?> type);

    /** Of a local or anonymous class, or null. */
    public static native Class<?> enclosingClass(Class<?> type);

    /** A method, a constructor, or -1. */
    public static native int enclosingMethod(Class<?> type);

    public static native Class<?>[] memberClasses(Class<?> type);

    /** Null unless the class is sealed. */
    public static native Class<?>[] permittedSubclasses(Class<?> type);

    /** Whether the caller's code could name the class. With a null caller, whether any code could. */
    public static native boolean isVisible(Class<?> type, Class<?> caller);

    /** The one object of the class whose field {@code name} has this text. */
    public static native <T> T named(Class<T> type, String name);

    public static native int[] fields(Class<?> type);

    public static native int[] publicFields(Class<?> type);

    public static native int[] constructors(Class<?> type);

    public static native int[] methods(Class<?> type);

    public static native int[] publicMethods(Class<?> type);

    /** The fields behind a record's components. */
    public static native int[] components(Class<?> type);

    public static native Class<?> owner(int member);

    public static native String name(int member);

    public static native int modifiers(int member);

    /** A field's type, or a method's result type. */
    public static native Class<?> type(int member);

    public static native Class<?>[] parameters(int method);

    public static native Class<?>[] exceptions(int method);

    /** Whether the language's rules let the caller's code use the member on such a receiver. */
    public static native boolean isAccessible(int member, Class<?> caller, Class<?> receiver);

    /** Whether the module system lets the caller switch those rules off. */
    public static native boolean isOpen(int member, Class<?> caller);

    public static native Invoker getter(int field);

    public static native Invoker setter(int field);

    public static native boolean isGuarded(int field);

    /** Checks the field's guards for an access that has just been made to the receiver. */
    public static native Invoker guard(int field, boolean isWrite);

    /** For a constructor, it also makes the object. */
    public static native Invoker invoker(int method, Class<?> caller, boolean isVirtual);

    /** Makes an object of the class, and runs that constructor of a superclass on it. */
    public static native Invoker constructorOn(int constructor, Class<?> type);

    /** Initialises the class, which must be concrete, and makes an object with no constructor. */
    public static native Invoker allocator(Class<?> type);

    public static native Invoker initialiser(Class<?> type);

    /** The slot of a field that the class itself declares, or -1. It sees a model's own fields. */
    public static native int slot(Class<?> owner, String name);

    /** The object whose slots are the class's static fields. It does not initialise the class. */
    public static native Object statics(Class<?> owner);

    /** For the interfaces' descriptors, joined. Null if no class can implement them all. */
    public static native Class<?> proxyClass(String interfaces);

    /** The subclass of one of AssertJ's assertions that makes it soft, or else an assumption. */
    public static native Class<?> assertionClass(Class<?> assertion, boolean isSoft);

    /** The same object each time. */
    public static native MethodType methodType(String descriptor);

    /**
     * A static method that takes a method handle and the factory's parameters, and makes a lambda that
     * calls the handle. The three types are descriptors, as LambdaMetafactory has them.
     */
    public static native int lambdaFactory(
            Class<?> caller, String name, String factory, String erased, String exact);

    /** The same object each time. */
    public static native Method sharedMethod(int method);

    /** The generic signature in the class file, or null. */
    public static native String classSignature(Class<?> type);

    public static native String memberSignature(int member);

    /** The same object each time. The method is -1 if the class itself declares the variable. */
    public static native TypeVariable<?> typeVariable(Class<?> type, int method, String name);

    /** Null if the compiler did not record them. */
    public static native int[] parameterModifiers(int method);

    public static native String parameterName(int method, int index);

    public static native Annotation[] classAnnotations(Class<?> type);

    public static native Annotation[] memberAnnotations(int member);

    public static native Annotation[] componentAnnotations(int field);

    public static native boolean hasTypeAnnotations(int member);

    /** For how many parameters the class file lists annotations, or -1. */
    public static native int annotatedParameters(int method);

    public static native Annotation[] parameterAnnotations(int method, int index);

    /** The names of the elements that the annotation of this class spells out. */
    public static native String[] givenElements(Class<?> instanceClass);

    /** Null unless the method is an annotation's element with a default. */
    public static native Invoker defaultValue(int method);
}
