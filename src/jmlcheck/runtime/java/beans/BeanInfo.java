package java.beans;

public interface BeanInfo {
    PropertyDescriptor[] getPropertyDescriptors();

    MethodDescriptor[] getMethodDescriptors();
}
