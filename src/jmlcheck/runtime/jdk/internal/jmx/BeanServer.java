package jdk.internal.jmx;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.management.*;
import jmlcheck.vm.Internal;
import jmlcheck.vm.Refusal;
import jmlcheck.vm.Vm;

/** The platform's server. Adding a bean, removing one and reading the list are one action each. */
public final class BeanServer extends RefusingServer {
    public static final BeanServer PLATFORM = new BeanServer();

    private static final String DEFAULT_DOMAIN = "DefaultDomain";
    private static final String DELEGATE_DOMAIN = "JMImplementation";
    private static final List<String> JVM_DOMAINS = List.of(
            DELEGATE_DOMAIN, "java.lang", "java.nio", "java.util.logging", "com.sun.management", "jdk.management.jfr");

    /** It is replaced, never changed. */
    private record Link(Bean bean, Link next) {}

    @Internal private static volatile Link beans;

    private BeanServer() {}

    // Registration.

    @Override
    public ObjectInstance registerMBean(Object object, ObjectName name)
            throws InstanceAlreadyExistsException, MBeanRegistrationException, NotCompliantMBeanException {
        Class<?> face = Bean.faceOf(object);
        String className = classNameOf(object);
        MBeanRegistration listener = object instanceof MBeanRegistration it ? it : null;
        name = resolved(name);
        try {
            ObjectName preferred = listener == null ? null : listener.preRegister(this, name);
            name = preferred == null ? name : resolved(preferred);
        } catch (Exception thrown) {
            throw failure(thrown, "preRegister");
        }
        Bean bean = new Bean(name, object, face, className);
        boolean isAdded = false;
        try {
            add(bean);
            isAdded = true;
        } finally {
            if (listener != null) {
                try {
                    listener.postRegister(isAdded);
                } catch (RuntimeException thrown) {
                    throw failure(thrown, "postRegister");
                }
            }
        }
        return bean.instance();
    }

    private static String classNameOf(Object object) throws NotCompliantMBeanException {
        try {
            return object instanceof DynamicMBean dynamic
                    ? dynamic.getMBeanInfo().getClassName().toString()
                    : object.getClass().getName();
        } catch (RuntimeException thrown) {
            throw (NotCompliantMBeanException) new NotCompliantMBeanException("Bad getMBeanInfo()").initCause(thrown);
        }
    }

    private static void add(Bean bean) throws InstanceAlreadyExistsException {
        ObjectName name = bean.name();
        if (name == null || name.isPattern() || name.getDomain().equals(DELEGATE_DOMAIN)) {
            throw illegal("no bean may have the name " + name);
        }
        Vm.beginAtomic();
        boolean isTaken = find(name) != null;
        if (!isTaken) {
            beans = new Link(bean, beans);
        }
        Vm.endAtomic();
        if (isTaken) {
            throw new InstanceAlreadyExistsException(name.toString());
        }
    }

    @Override
    public void unregisterMBean(ObjectName name) throws InstanceNotFoundException, MBeanRegistrationException {
        name = required(name);
        Vm.beginAtomic();
        Bean bean = find(name);
        boolean listens = bean != null && bean.object() instanceof MBeanRegistration;
        if (bean != null && !listens) {
            beans = without(beans, bean);
        }
        Vm.endAtomic();
        if (bean == null) {
            throw new InstanceNotFoundException(name.toString());
        }
        if (listens) {
            unregisterWithCallbacks(bean);
        }
    }

    /** A second thread waits for the first, since preDeregister may succeed only once. */
    private static void unregisterWithCallbacks(Bean bean) throws InstanceNotFoundException, MBeanRegistrationException {
        MBeanRegistration listener = (MBeanRegistration) bean.object();
        synchronized (bean) {
            if (find(bean.name()) != bean) {
                throw new InstanceNotFoundException(bean.name().toString());
            }
            try {
                listener.preDeregister();
            } catch (Exception thrown) {
                throw failure(thrown, "preDeregister");
            }
            Vm.beginAtomic();
            beans = without(beans, bean);
            Vm.endAtomic();
            try {
                listener.postDeregister();
            } catch (RuntimeException thrown) {
                throw failure(thrown, "postDeregister");
            }
        }
    }

    private static Link without(Link list, Bean bean) {
        return list.bean == bean ? list.next : new Link(list.bean, without(list.next, bean));
    }

    /** Throws in place of an unchecked exception, and gives what to throw in place of any other. */
    private static MBeanRegistrationException failure(Exception thrown, String method) {
        if (thrown instanceof RuntimeException unchecked) {
            throw new RuntimeMBeanException(unchecked, "RuntimeException thrown in " + method + " method");
        }
        return thrown instanceof MBeanRegistrationException own
                ? own
                : new MBeanRegistrationException(thrown, "Exception thrown in " + method + " method");
    }

    // Names.

    private static RuntimeOperationsException illegal(String problem) {
        return new RuntimeOperationsException(new IllegalArgumentException(problem), problem);
    }

    private static ObjectName resolved(ObjectName name) {
        return name != null && name.getDomain().isEmpty() ? PlatformBean.parse(DEFAULT_DOMAIN + name) : name;
    }

    private static ObjectName required(ObjectName name) {
        if (name == null) {
            throw illegal("Object name cannot be null");
        }
        return resolved(name);
    }

    private static Bean find(ObjectName name) {
        if (JVM_DOMAINS.contains(name.getDomain())) {
            assumeNoneOfTheJvm();
        }
        for (Link each = beans; each != null; each = each.next) {
            if (each.bean.name().equals(name)) {
                return each.bean;
            }
        }
        return null;
    }

    private static void assumeNoneOfTheJvm() {
        Vm.assumption("The MBean server holds none of the JVM's own beans.");
    }

    private static Bean named(ObjectName name) throws InstanceNotFoundException {
        Bean bean = find(required(name));
        if (bean == null && JVM_DOMAINS.contains(name.getDomain())) {
            throw Refusal.of("reaching the JVM's bean " + name + " through the MBean server");
        }
        if (bean == null) {
            throw new InstanceNotFoundException(resolved(name).toString());
        }
        return bean;
    }

    // Queries.

    @Override
    public boolean isRegistered(ObjectName name) {
        return find(required(name)) != null;
    }

    @Override
    public ObjectInstance getObjectInstance(ObjectName name) throws InstanceNotFoundException {
        return named(name).instance();
    }

    @Override
    public boolean isInstanceOf(ObjectName name, String className) throws InstanceNotFoundException {
        Bean bean = named(name);
        try {
            return bean.className().equals(className) || Class.forName(className).isInstance(bean.object());
        } catch (ClassNotFoundException e) {
            return false;
        }
    }

    private static List<Bean> matching(ObjectName pattern, QueryExp query) {
        if (query != null && !(query instanceof ObjectName)) {
            throw Refusal.of("a query expression over an MBean's attributes");
        }
        pattern = resolved(pattern);
        if (pattern == null || pattern.isDomainPattern() || JVM_DOMAINS.contains(pattern.getDomain())) {
            assumeNoneOfTheJvm();
        }
        List<Bean> found = new ArrayList<>();
        for (Link each = beans; each != null; each = each.next) {
            ObjectName name = each.bean.name();
            if ((pattern == null || pattern.apply(name)) && (query == null || ((ObjectName) query).apply(name))) {
                found.add(each.bean);
            }
        }
        return found;
    }

    @Override
    public Set<ObjectName> queryNames(ObjectName pattern, QueryExp query) {
        Set<ObjectName> names = new HashSet<>();
        for (Bean each : matching(pattern, query)) {
            names.add(each.name());
        }
        return names;
    }

    @Override
    public Set<ObjectInstance> queryMBeans(ObjectName pattern, QueryExp query) {
        Set<ObjectInstance> instances = new HashSet<>();
        for (Bean each : matching(pattern, query)) {
            instances.add(each.instance());
        }
        return instances;
    }

    @Override
    public Integer getMBeanCount() {
        return matching(null, null).size();
    }

    @Override
    public String getDefaultDomain() {
        return DEFAULT_DOMAIN;
    }

    @Override
    public String[] getDomains() {
        Set<String> domains = new HashSet<>();
        for (Bean each : matching(null, null)) {
            domains.add(each.name().getDomain());
        }
        return domains.toArray(new String[0]);
    }

    // Attributes and operations.

    @Override
    public Object getAttribute(ObjectName name, String attribute)
            throws MBeanException, AttributeNotFoundException, InstanceNotFoundException, ReflectionException {
        if (attribute == null) {
            throw illegal("Attribute cannot be null");
        }
        Bean bean = named(name);
        try {
            return bean.get(attribute);
        } catch (RuntimeException thrown) {
            throw wrapped(thrown);
        }
    }

    @Override
    public void setAttribute(ObjectName name, Attribute attribute) throws InstanceNotFoundException,
            AttributeNotFoundException, InvalidAttributeValueException, MBeanException, ReflectionException {
        if (attribute == null) {
            throw illegal("Attribute cannot be null");
        }
        Bean bean = named(name);
        try {
            bean.set(attribute);
        } catch (RuntimeException thrown) {
            throw wrapped(thrown);
        }
    }

    @Override
    public Object invoke(ObjectName name, String operation, Object[] arguments, String[] signature)
            throws InstanceNotFoundException, MBeanException, ReflectionException {
        Bean bean = named(name);
        try {
            return bean.invoke(operation, arguments, signature);
        } catch (RuntimeException thrown) {
            throw wrapped(thrown);
        }
    }

    private static RuntimeException wrapped(RuntimeException thrown) {
        return thrown instanceof JMRuntimeException ? thrown : new RuntimeMBeanException(thrown, thrown.toString());
    }
}
