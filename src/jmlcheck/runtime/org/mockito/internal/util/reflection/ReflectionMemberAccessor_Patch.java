package org.mockito.internal.util.reflection;

import org.mockito.plugins.MemberAccessor_Patch;

public class ReflectionMemberAccessor_Patch implements MemberAccessor_Patch {}
