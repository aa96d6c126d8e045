package jdk.internal.jmx;

import java.lang.management.PlatformManagedObject;
import javax.management.MalformedObjectNameException;
import javax.management.ObjectName;

/** One of the JVM's own beans. */
abstract class PlatformBean implements PlatformManagedObject {
    private final String type;

    PlatformBean(String type) {
        this.type = type;
    }

    @Override
    public ObjectName getObjectName() {
        return parse("java.lang:type=" + type);
    }

    static ObjectName parse(String name) {
        try {
            return new ObjectName(name);
        } catch (MalformedObjectNameException e) {
            throw new IllegalArgumentException(e);
        }
    }
}
