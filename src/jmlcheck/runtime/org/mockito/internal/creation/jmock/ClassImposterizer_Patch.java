package org.mockito.internal.creation.jmock;

import jmlcheck.vm.Replaces;

/** Mockito 1.9 asks it what can be mocked. */
class ClassImposterizer_Patch {
    public static final ClassImposterizer_Patch INSTANCE = new ClassImposterizer_Patch();

    @Replaces
    private ClassImposterizer_Patch() {}
}
