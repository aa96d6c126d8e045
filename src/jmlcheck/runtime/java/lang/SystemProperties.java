package java.lang;

import java.util.HashMap;
import java.util.Map;
import jmlcheck.vm.Host;
import jmlcheck.vm.Vm;

/** The properties of a JVM that was given no options, on a fixed machine. */
final class SystemProperties {
    /** What the program has set or cleared. It is replaced, never changed. */
    private static volatile HashMap<String, String> changes;

    private static final class OfJdk {
        static final Map<String, String> VALUES = new HashMap<>();

        static {
            VersionProps.init(VALUES);
        }
    }

    private SystemProperties() {}

    static String get(String key) {
        check(key);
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
        HashMap<String, String> changed = changes == null ? new HashMap<>() : new HashMap<>(changes);
        String before = get(key);
        changed.put(key, value);
        changes = changed;
        Vm.endAtomic();
        return before;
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
