package java.lang.reflect;

import java.util.StringJoiner;
import jmlcheck.vm.Members;
import jmlcheck.vm.Refusal;
import sun.reflect.annotation.TypeAnnotationParser;
import sun.reflect.generics.factory.CoreReflectionFactory;
import sun.reflect.generics.factory.GenericsFactory;
import sun.reflect.generics.parser.SignatureParser;
import sun.reflect.generics.repository.ClassRepository;
import sun.reflect.generics.repository.FieldRepository;
import sun.reflect.generics.repository.MethodRepository;
import sun.reflect.generics.scope.ClassScope;
import sun.reflect.generics.scope.ConstructorScope;
import sun.reflect.generics.scope.MethodScope;
import sun.reflect.generics.tree.FieldTypeSignature;
import sun.reflect.generics.tree.FormalTypeParameter;
import sun.reflect.generics.visitor.Reifier;

/**
 * Runs the JDK's own reader of generic signatures. Nothing is kept between calls, since a cache would
 * tell states apart. Only type variables are the same objects each time, as libraries expect.
 */
public final class Generics {
    private Generics() {}

    public static ClassRepository of(Class<?> type) {
        return ClassRepository.make(Members.classSignature(type), factory(type));
    }

    static MethodRepository of(Executable executable) {
        return MethodRepository.make(Members.memberSignature(executable.member), factory(executable));
    }

    static Type typeOf(int field) {
        String signature = Members.memberSignature(field);
        return signature == null ? Members.type(field)
                : FieldRepository.make(signature, factory(Members.owner(field))).getGenericType();
    }

    /** For a type in the member's declaration. */
    static AnnotatedType annotated(int member, Type type) {
        if (Members.hasTypeAnnotations(member)) {
            throw Refusal.of("reading the annotations on the types of " + Members.name(member));
        }
        return TypeAnnotationParser.buildAnnotatedType(null, null, null, null, type, null);
    }

    public static TypeVariable<?>[] variables(GenericDeclaration owner) {
        FormalTypeParameter[] formals = formals(owner);
        TypeVariable<?>[] variables = new TypeVariable<?>[formals.length];
        for (int i = 0; i < formals.length; i++) {
            variables[i] = owner instanceof Executable executable
                    ? Members.typeVariable(Object.class, executable.member, formals[i].getName())
                    : Members.typeVariable((Class<?>) owner, -1, formals[i].getName());
        }
        return variables;
    }

    public static Type[] bounds(GenericDeclaration owner, String variable) {
        FieldTypeSignature[] trees = null;
        for (FormalTypeParameter formal : formals(owner)) {
            trees = formal.getName().equals(variable) ? formal.getBounds() : trees;
        }
        Type[] bounds = new Type[trees.length];
        for (int i = 0; i < bounds.length; i++) {
            Reifier reifier = Reifier.make(factory(owner));
            trees[i].accept(reifier);
            bounds[i] = reifier.getResult();
        }
        return bounds;
    }

    private static FormalTypeParameter[] formals(GenericDeclaration owner) {
        String signature = owner instanceof Executable executable
                ? Members.memberSignature(executable.member) : Members.classSignature((Class<?>) owner);
        if (signature == null || !signature.startsWith("<")) {
            return new FormalTypeParameter[0];
        }
        SignatureParser parser = SignatureParser.make();
        return (owner instanceof Executable ? parser.parseMethodSig(signature) : parser.parseClassSig(signature))
                .getFormalTypeParameters();
    }

    private static GenericsFactory factory(GenericDeclaration owner) {
        return CoreReflectionFactory.make(owner,
                owner instanceof Method method ? MethodScope.make(method)
                : owner instanceof Constructor<?> constructor ? ConstructorScope.make(constructor)
                : ClassScope.make((Class<?>) owner));
    }

    /** As {@link Class#toGenericString}. */
    public static String describe(Class<?> type) {
        Class<?> element = type;
        String brackets = "";
        for (; element.isArray(); element = element.getComponentType()) {
            brackets += "[]";
        }
        String name = element.getName() + describeVariables(element) + brackets;
        if (type.isArray() || type.isPrimitive()) {
            return name;
        }
        String modifiers = Modifier.toString(type.getModifiers() & Modifier.classModifiers());
        String kind = type.isAnnotation() ? "@interface" : type.isInterface() ? "interface"
                : type.isEnum() ? "enum" : type.isRecord() ? "record" : "class";
        return (modifiers.isEmpty() ? "" : modifiers + " ") + sealing(type) + kind + " " + name;
    }

    /** JDK 23 began to show it. */
    private static String sealing(Class<?> type) {
        if (Modifier.isFinal(type.getModifiers()) || Members.release() < 23) {
            return "";
        }
        boolean isPermitted = type.getSuperclass() != null && type.getSuperclass().isSealed();
        for (Class<?> each : type.getInterfaces()) {
            isPermitted |= each.isSealed();
        }
        return type.isSealed() ? "sealed " : isPermitted ? "non-sealed " : "";
    }

    static String describeVariables(GenericDeclaration owner) {
        StringJoiner all = new StringJoiner(",", "<", ">").setEmptyValue("");
        for (TypeVariable<?> variable : variables(owner)) {
            StringJoiner bounds = new StringJoiner(" & ", " extends ", "");
            Type[] types = variable.getBounds();
            for (Type each : types) {
                bounds.add(each.getTypeName());
            }
            all.add(variable.getName() + (types.length == 1 && types[0] == Object.class ? "" : bounds));
        }
        return all.toString();
    }
}
