package java.lang.reflect;

import java.lang.annotation.Annotation;
import jmlcheck.vm.Members;
import jmlcheck.vm.WithCaller;

/** What fields, methods and constructors share. */
public class AccessibleObject implements AnnotatedElement {
    /** For the models only: its number in {@link Members}. */
    public final int member;

    private volatile boolean isUnchecked;

    AccessibleObject(int member) {
        this.member = member;
    }

    @WithCaller
    public static native void setAccessible(AccessibleObject[] members, boolean flag);

    static void setAccessible(AccessibleObject[] members, boolean flag, Class<?> caller) {
        for (int i = 0; flag && i < members.length; i++) {
            members[i].requireOpen(caller);
        }
        for (AccessibleObject each : members) {
            each.isUnchecked = flag;
        }
    }

    @WithCaller
    public native void setAccessible(boolean flag);

    final void setAccessible(boolean flag, Class<?> caller) {
        if (flag) {
            requireOpen(caller);
        }
        isUnchecked = flag;
    }

    @WithCaller
    public final native boolean trySetAccessible();

    final boolean trySetAccessible(Class<?> caller) {
        if (Members.isOpen(member, caller)) {
            isUnchecked = true;
        }
        return isUnchecked;
    }

    public boolean isAccessible() {
        return isUnchecked;
    }

    @WithCaller
    public final native boolean canAccess(Object receiver);

    final boolean canAccess(Object receiver, Class<?> caller) {
        if (needsReceiver() ? !Members.owner(member).isInstance(receiver) : receiver != null) {
            throw new IllegalArgumentException("the object does not suit " + this);
        }
        return allows(caller, receiver);
    }

    boolean needsReceiver() {
        return (Members.modifiers(member) & Modifier.STATIC) == 0;
    }

    /** The checks that come before every use. */
    final void checkUse(Object receiver, Class<?> caller) throws IllegalAccessException {
        if (needsReceiver() && receiver == null) {
            throw new NullPointerException();
        }
        if (!allows(caller, receiver)) {
            throw new IllegalAccessException(caller + " may not use " + this);
        }
        if (needsReceiver() && !Members.owner(member).isInstance(receiver)) {
            throw new IllegalArgumentException(
                    "an instance of " + receiver.getClass() + " does not have " + this);
        }
    }

    private boolean allows(Class<?> caller, Object receiver) {
        Class<?> type = needsReceiver() ? receiver.getClass() : Members.owner(member);
        // The flag comes last, since reading it may be an action.
        return Members.isAccessible(member, caller, type) || isUnchecked;
    }

    private void requireOpen(Class<?> caller) {
        if (!Members.isOpen(member, caller)) {
            throw new InaccessibleObjectException(
                    "Unable to make " + this + " accessible: its module does not open it");
        }
    }

    final String modifierPrefix(int mask) {
        int modifiers = Members.modifiers(member) & mask;
        return modifiers == 0 ? "" : Modifier.toString(modifiers) + " ";
    }

    @Override
    public <T extends Annotation> T getAnnotation(Class<T> type) {
        return AnnotationInstance.find(Members.memberAnnotations(member), type);
    }

    @Override
    public Annotation[] getAnnotations() {
        return getDeclaredAnnotations();
    }

    @Override
    public Annotation[] getDeclaredAnnotations() {
        return Members.memberAnnotations(member).clone();
    }
}
