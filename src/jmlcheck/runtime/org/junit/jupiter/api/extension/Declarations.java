package org.junit.jupiter.api.extension;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

// These change nothing. They name the jar's interfaces, which the models are compiled without. One
// that the models only call is declared as a class, so that its methods can be native.

interface ExtensionContext_Patch {}

interface ExtensionContext$Store_Patch {}

interface ExecutableInvoker_Patch {}

interface ParameterContext_Patch {}

interface TestInstances_Patch {}

interface TestInstanceFactoryContext_Patch {}

interface ReflectiveInvocationContext_Patch {}

interface DynamicTestInvocationContext_Patch {}

interface InvocationInterceptor$Invocation_Patch {}

class ExtensionContext$Namespace_Patch {}

class ExtensionContext$StoreScope_Patch {}

class ExtensionContext$Store$CloseableResource_Patch {
    native void close() throws Throwable;
}

class ExtensionContextException_Patch extends RuntimeException {
    ExtensionContextException_Patch(String message) {}
}

class ParameterResolutionException_Patch extends RuntimeException {
    ParameterResolutionException_Patch(String message) {}
}

class ExtendWith_Patch {
    native Class<?>[] value();
}

class BeforeAllCallback_Patch {
    native void beforeAll(ExtensionContext_Patch context);
}

class BeforeEachCallback_Patch {
    native void beforeEach(ExtensionContext_Patch context);
}

class BeforeTestExecutionCallback_Patch {
    native void beforeTestExecution(ExtensionContext_Patch context);
}

class AfterTestExecutionCallback_Patch {
    native void afterTestExecution(ExtensionContext_Patch context);
}

class AfterEachCallback_Patch {
    native void afterEach(ExtensionContext_Patch context);
}

class AfterAllCallback_Patch {
    native void afterAll(ExtensionContext_Patch context);
}

class TestInstancePreConstructCallback_Patch {
    native void preConstructTestInstance(TestInstanceFactoryContext_Patch wanted, ExtensionContext_Patch context);
}

class TestInstanceFactory_Patch {
    native Object createTestInstance(TestInstanceFactoryContext_Patch wanted, ExtensionContext_Patch context);
}

class TestInstancePostProcessor_Patch {
    native void postProcessTestInstance(Object instance, ExtensionContext_Patch context);
}

class TestInstancePreDestroyCallback_Patch {
    native void preDestroyTestInstance(ExtensionContext_Patch context);
}

class TestInstantiationAwareExtension$ExtensionContextScope_Patch {}

class TestInstantiationAwareExtension_Patch {
    native TestInstantiationAwareExtension$ExtensionContextScope_Patch getTestInstantiationExtensionContextScope(
            ExtensionContext_Patch root);
}

class ExecutionCondition_Patch {
    native ConditionEvaluationResult_Patch evaluateExecutionCondition(ExtensionContext_Patch context);
}

class ConditionEvaluationResult_Patch {
    native boolean isDisabled();

    native Optional<String> getReason();
}

class ParameterResolver_Patch {
    native boolean supportsParameter(ParameterContext_Patch parameter, ExtensionContext_Patch context);

    native Object resolveParameter(ParameterContext_Patch parameter, ExtensionContext_Patch context);
}

class TestWatcher_Patch {
    native void testDisabled(ExtensionContext_Patch context, Optional<String> reason);

    native void testSuccessful(ExtensionContext_Patch context);

    native void testAborted(ExtensionContext_Patch context, Throwable cause);

    native void testFailed(ExtensionContext_Patch context, Throwable cause);
}

class TestTemplateInvocationContextProvider_Patch {
    native boolean supportsTestTemplate(ExtensionContext_Patch context);

    native Stream<Object> provideTestTemplateInvocationContexts(ExtensionContext_Patch context);

    native boolean mayReturnZeroTestTemplateInvocationContexts(ExtensionContext_Patch context);
}

class TestTemplateInvocationContext_Patch {
    native String getDisplayName(int number);

    native List<Object> getAdditionalExtensions();

    native void prepareInvocation(ExtensionContext_Patch context);
}
