package jdk.internal.jmx;

import javax.management.*;
import javax.management.loading.ClassLoaderRepository;
import jmlcheck.vm.Refusal;

/** The methods that {@link BeanServer} leaves out. */
abstract class RefusingServer implements MBeanServer {
    @Override
    public ObjectInstance createMBean(String type, ObjectName name) {
        throw Refusal.of("MBeanServer.createMBean");
    }

    @Override
    public ObjectInstance createMBean(String type, ObjectName name, ObjectName loader) {
        throw Refusal.of("MBeanServer.createMBean");
    }

    @Override
    public ObjectInstance createMBean(String type, ObjectName name, Object[] arguments, String[] signature) {
        throw Refusal.of("MBeanServer.createMBean");
    }

    @Override
    public ObjectInstance createMBean(String type, ObjectName name, ObjectName loader, Object[] arguments, String[] signature) {
        throw Refusal.of("MBeanServer.createMBean");
    }

    @Override
    public Object instantiate(String type) {
        throw Refusal.of("MBeanServer.instantiate");
    }

    @Override
    public Object instantiate(String type, ObjectName loader) {
        throw Refusal.of("MBeanServer.instantiate");
    }

    @Override
    public Object instantiate(String type, Object[] arguments, String[] signature) {
        throw Refusal.of("MBeanServer.instantiate");
    }

    @Override
    public Object instantiate(String type, ObjectName loader, Object[] arguments, String[] signature) {
        throw Refusal.of("MBeanServer.instantiate");
    }

    @Override
    public AttributeList getAttributes(ObjectName name, String[] attributes) {
        throw Refusal.of("MBeanServer.getAttributes");
    }

    @Override
    public AttributeList setAttributes(ObjectName name, AttributeList attributes) {
        throw Refusal.of("MBeanServer.setAttributes");
    }

    @Override
    public MBeanInfo getMBeanInfo(ObjectName name) {
        throw Refusal.of("MBeanServer.getMBeanInfo");
    }

    @Override
    public void addNotificationListener(ObjectName name, NotificationListener listener, NotificationFilter filter, Object token) {
        throw Refusal.of("MBeanServer.addNotificationListener");
    }

    @Override
    public void addNotificationListener(ObjectName name, ObjectName listener, NotificationFilter filter, Object token) {
        throw Refusal.of("MBeanServer.addNotificationListener");
    }

    @Override
    public void removeNotificationListener(ObjectName name, ObjectName listener) {
        throw Refusal.of("MBeanServer.removeNotificationListener");
    }

    @Override
    public void removeNotificationListener(ObjectName name, NotificationListener listener) {
        throw Refusal.of("MBeanServer.removeNotificationListener");
    }

    @Override
    public void removeNotificationListener(ObjectName name, ObjectName listener, NotificationFilter filter, Object token) {
        throw Refusal.of("MBeanServer.removeNotificationListener");
    }

    @Override
    public void removeNotificationListener(ObjectName name, NotificationListener listener, NotificationFilter filter, Object token) {
        throw Refusal.of("MBeanServer.removeNotificationListener");
    }

    @Override
    public ClassLoader getClassLoaderFor(ObjectName name) {
        throw Refusal.of("MBeanServer.getClassLoaderFor");
    }

    @Override
    public ClassLoader getClassLoader(ObjectName name) {
        throw Refusal.of("MBeanServer.getClassLoader");
    }

    @Override
    public ClassLoaderRepository getClassLoaderRepository() {
        throw Refusal.of("MBeanServer.getClassLoaderRepository");
    }
}
