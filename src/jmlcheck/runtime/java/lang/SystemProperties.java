package java.lang;

import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import jmlcheck.vm.Host;
import jmlcheck.vm.Internal;
import jmlcheck.vm.Vm;

/** The properties of a JVM that was given no options, on a fixed machine. */
final class SystemProperties {
    /** What the program has set or cleared. It is replaced, never changed. */
    private static volatile HashMap<String, String> changes;
    /** Once the program has asked for this object, it holds all the properties. */
    @Internal private static volatile Properties table;

    /** Those that {@link #initial} does not take from the JDK. */
    private static final String FIXED_KEYS = "line.separator file.separator path.separator file.encoding"
            + " native.encoding os.name os.arch os.version sun.arch.data.model user.name user.home user.dir"
            + " user.language user.country java.home java.io.tmpdir java.class.path java.library.path java.vm.name"
            + " java.vm.version java.vm.vendor java.vm.specification.name java.vm.specification.vendor"
            + " java.vm.specification.version";

    private static final class OfJdk {
        static final Map<String, String> VALUES = new HashMap<>();

        static {
            VersionProps.init(VALUES);
        }
    }

    private SystemProperties() {}

    static String get(String key) {
        check(key);
        Properties all = table;
        if (all != null) {
            return all.getProperty(key);
        }
        Map<String, String> changed = changes;
        if (changed != null && changed.containsKey(key)) {
            return changed.get(key);
        }
        String value = initial(key);
        String state = value == null ? "not set" : '"' + value.replace("\n", "\\n") + '"';
        // Only constants count as different remarks from one line.
        Vm.assumption(Host.intern("The system property " + key + " is " + state + "."));
        return value;
    }

    /** A value of null clears the property. Gives the value before. */
    static String put(String key, String value) {
        check(key);
        Vm.beginAtomic();
        Properties all = table;
        if (all != null) {
            Vm.endAtomic();
            return (String) (value == null ? all.remove(key) : all.setProperty(key, value));
        }
        HashMap<String, String> changed = changes == null ? new HashMap<>() : new HashMap<>(changes);
        String before = get(key);
        changed.put(key, value);
        changes = changed;
        Vm.endAtomic();
        return before;
    }

    static Properties all() {
        Vm.beginAtomic();
        Properties all = table == null ? initialTable(changes) : table;
        // A clause, or an initialiser of the JDK's, may leave nothing behind.
        if (table == null && Vm.mayChoose()) {
            table = all;
        }
        Vm.endAtomic();
        return all;
    }

    static void replace(Properties all) {
        Properties replacement = all == null ? initialTable(null) : all;
        Vm.beginAtomic();
        changes = null;
        table = replacement;
        Vm.endAtomic();
    }

    private static Properties initialTable(Map<String, String> changed) {
        Vm.assumption("The system properties are those that every JVM has, on a fixed machine.");
        Properties all = new Properties();
        all.putAll(OfJdk.VALUES);
        for (String key : FIXED_KEYS.split(" ")) {
            all.put(key, initial(key));
        }
        if (changed != null) {
            for (Map.Entry<String, String> each : changed.entrySet()) {
                if (each.getValue() == null) {
                    all.remove(each.getKey());
                } else {
                    all.put(each.getKey(), each.getValue());
                }
            }
        }
        return all;
    }

    private static void check(String key) {
        if (key == null) {
            throw new NullPointerException("key can't be null");
        }
        if (key.isEmpty()) {
            throw new IllegalArgumentException("key can't be empty");
        }
    }

    /** A property that every JVM has is never null. */
    static String initial(String key) {
        return switch (key) {
            case "line.separator" -> "\n";
            case "file.separator" -> "/";
            case "path.separator" -> ":";
            case "file.encoding", "native.encoding" -> "UTF-8";
            case "os.name" -> "Linux";
            case "os.arch" -> "amd64";
            case "os.version" -> "6.0";
            case "sun.arch.data.model" -> "64";
            case "user.name" -> "user";
            case "user.home", "user.dir" -> "/home/user";
            case "user.language" -> "en";
            case "user.country" -> "US";
            case "java.home" -> "/jdk";
            case "java.io.tmpdir" -> "/tmp";
            case "java.class.path", "java.library.path" -> "";
            case "java.vm.name" -> "OpenJDK 64-Bit Server VM";
            case "java.vm.version" -> initial("java.runtime.version");
            case "java.vm.vendor" -> initial("java.vendor");
            case "java.vm.specification.name" -> "Java Virtual Machine Specification";
            case "java.vm.specification.vendor" -> initial("java.specification.vendor");
            case "java.vm.specification.version" -> initial("java.specification.version");
            default -> key.startsWith("java.") ? OfJdk.VALUES.get(key) : null;
        };
    }
}
