package org.mockito.plugins;

public interface MemberAccessor_Patch {}
