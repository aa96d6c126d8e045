package java.beans;

import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import jmlcheck.vm.Refusal;

/** Only the {@link Introspector} makes them. */
public class PropertyDescriptor extends FeatureDescriptor {
    private final Method reader;
    private final Method writer;

    PropertyDescriptor(Method reader, Method writer, String name) {
        super(name);
        this.reader = reader;
        this.writer = writer;
    }

    public Method getReadMethod() {
        return reader;
    }

    public Method getWriteMethod() {
        return writer;
    }

    public Class<?> getPropertyType() {
        Type type = reader != null ? reader.getGenericReturnType() : writer.getGenericParameterTypes()[0];
        if (type instanceof TypeVariable) {
            throw Refusal.of("the type of the generic property " + getName());
        }
        return reader != null ? reader.getReturnType() : writer.getParameterTypes()[0];
    }
}
