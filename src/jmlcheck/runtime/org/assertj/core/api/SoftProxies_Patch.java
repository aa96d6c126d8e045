package org.assertj.core.api;

import jmlcheck.vm.Members;

final class SoftProxies_Patch {
    // The real one sets up ByteBuddy.
    static {}

    private static Class<?> createSoftAssertionProxyClass(Class<?> assertion) {
        return Members.assertionClass(assertion, true);
    }
}
