package org.mockito.internal.util.reflection;

import jmlcheck.vm.Replaces;
import org.mockito.plugins.MemberAccessor_Patch;

/** Uses plain reflection, where the real one would attach an agent. */
class ModuleMemberAccessor_Patch {
    private final MemberAccessor_Patch delegate;

    @Replaces
    public ModuleMemberAccessor_Patch() {
        delegate = new ReflectionMemberAccessor_Patch();
    }
}
