package org.mockito.internal.model;

import java.lang.reflect.Modifier;
import jmlcheck.vm.Members;
import jmlcheck.vm.Vm;

/** The methods that a mock's class overrides. */
final class RealMethods {
    private RealMethods() {}

    static boolean hasCode(int method) {
        return !Modifier.isAbstract(Members.modifiers(method));
    }

    /** From here on it is ordinary code, even if it is the JDK's. */
    static Object call(Object mock, int method, Object[] arguments) throws Throwable {
        return Members.invoker(method, Vm.classOf(mock), false).call(mock, arguments);
    }
}
