package jdk.internal.access;

import java.util.List;

/** The part of the JDK's interface that every version has. */
public interface JavaUtilCollectionAccess {
    <E> List<E> listFromTrustedArray(Object[] array);

    <E> List<E> listFromTrustedArrayNullsAllowed(Object[] array);
}
