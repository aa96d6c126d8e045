package org.mockito.internal.junit;

import jmlcheck.vm.Members;

/** Mockito 2.28 counts on the JVM's verifier to tell it that opentest4j is missing. */
class ExceptionFactory_Patch {
    private static native AssertionError real$createArgumentsAreDifferentException(
            String message, String wanted, String actual);

    public static AssertionError createArgumentsAreDifferentException(String message, String wanted, String actual)
            throws ReflectiveOperationException {
        try {
            return real$createArgumentsAreDifferentException(message, wanted, actual);
        } catch (NoClassDefFoundError missing) {
            if (Members.forName("junit.framework.ComparisonFailure") == null) {
                Class<?> plain = Class.forName("org.mockito.exceptions.verification.ArgumentsAreDifferent");
                return (AssertionError) plain.getConstructor(String.class).newInstance(message);
            }
            Class<?> junits = Class.forName("org.mockito.exceptions.verification.junit.ArgumentsAreDifferent");
            return (AssertionError) junits.getConstructors()[0].newInstance(message, wanted, actual);
        }
    }
}
