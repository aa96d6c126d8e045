package org.mockito.internal.model;

import org.mockito.plugins.MockMaker$TypeMockability_Patch;

/** What the inline mock maker accepts: all but the types that the JVM or Mockito itself relies on. */
public final class InlineMockability implements MockMaker$TypeMockability_Patch {
    private final Class<?> type;

    public InlineMockability(Class<?> type) {
        this.type = type;
    }

    public boolean mockable() {
        return nonMockableReason().isEmpty();
    }

    public String nonMockableReason() {
        if (type.isPrimitive()) {
            return "primitive type";
        }
        if (type.isArray() || type.isHidden()) {
            return "VM does not support modification of given type";
        }
        boolean isBox = type == Boolean.class || type == Character.class || type == Byte.class
                || type == Short.class || type == Integer.class || type == Long.class
                || type == Float.class || type == Double.class;
        return isBox || type == String.class || type == Class.class
                ? "Cannot mock wrapper types, String.class or Class.class"
                : "";
    }
}
