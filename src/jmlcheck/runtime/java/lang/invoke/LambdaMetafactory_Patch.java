package java.lang.invoke;

final class LambdaMetafactory_Patch {
    public static CallSite metafactory(
            MethodHandles.Lookup caller, String name, MethodType factory, MethodType erased,
            MethodHandle implementation, MethodType exact) throws LambdaConversionException {
        return new ConstantCallSite(DirectHandles.lambdaFactory(caller, name, factory, erased, implementation, exact));
    }
}
