package java.beans;

import java.lang.reflect.Method;

public class MethodDescriptor extends FeatureDescriptor {
    private final Method method;

    public MethodDescriptor(Method method) {
        super(method.getName());
        this.method = method;
    }

    public Method getMethod() {
        return method;
    }
}
