package sun.reflect.generics.reflectiveObjects;

import java.lang.reflect.GenericDeclaration;
import java.lang.reflect.Generics;
import java.lang.reflect.Type;

/** An instance is a constant, which has only these two fields set. */
final class TypeVariableImpl_Patch {
    private GenericDeclaration genericDeclaration;
    private String name;

    public Type[] getBounds() {
        return Generics.bounds(genericDeclaration, name);
    }
}
