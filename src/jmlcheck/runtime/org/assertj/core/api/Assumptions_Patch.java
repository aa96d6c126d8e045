package org.assertj.core.api;

import jmlcheck.vm.Members;

final class Assumptions_Patch {
    // The real one sets up ByteBuddy.
    static {}

    private static Class<?> createAssumptionClass(Class<?> assertion) {
        return Members.assertionClass(assertion, false);
    }
}
