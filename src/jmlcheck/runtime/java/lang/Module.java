package java.lang;

import java.io.IOException;
import java.io.InputStream;
import java.lang.module.ModuleDescriptor;
import java.net.ResourceConnection;
import java.util.Objects;
import jmlcheck.vm.Host;
import jmlcheck.vm.Members;
import jmlcheck.vm.Refusal;
import jmlcheck.vm.Resources;

/** The JDK's classes are in their own modules. All others are in the one unnamed module. */
public final class Module {
    /** Empty for the unnamed module. */
    private final String name;

    /** {@link Members#named} makes the instances. */
    private Module(String name) {
        this.name = name;
    }

    static Module of(Class<?> type) {
        while (type.isArray()) {
            type = type.getComponentType();
        }
        if (!Host.isJdkClass(type)) {
            return Members.named(Module.class, "");
        }
        String name = Resources.jdkModule(type.getName().replace('.', '/').concat(".class"));
        return Members.named(Module.class, name == null ? "java.base" : name);
    }

    static Module unnamed(ClassLoader loader) {
        if (loader != ClassLoader.getSystemClassLoader()) {
            throw Refusal.of("the unnamed module of another class loader");
        }
        return Members.named(Module.class, "");
    }

    public boolean isNamed() {
        return !name.isEmpty();
    }

    public String getName() {
        return isNamed() ? name : null;
    }

    public ClassLoader getClassLoader() {
        return isNamed() ? null : ClassLoader.getSystemClassLoader();
    }

    public ModuleDescriptor getDescriptor() {
        requireUnnamed("getDescriptor");
        return null;
    }

    public ModuleLayer getLayer() {
        requireUnnamed("getLayer");
        return null;
    }

    public boolean canRead(Module other) {
        if (Objects.requireNonNull(other) != this) {
            requireUnnamed("canRead");
        }
        return true;
    }

    public boolean canUse(Class<?> service) {
        Objects.requireNonNull(service);
        requireUnnamed("canUse");
        return true;
    }

    public boolean isExported(String packageName) {
        Objects.requireNonNull(packageName);
        return !isNamed() || Resources.jdkExports(name, packageName);
    }

    public boolean isExported(String packageName, Module other) {
        if (other.isNamed()) {
            requireUnnamed("isExported");
        }
        return isExported(packageName);
    }

    public boolean isOpen(String packageName) {
        return isExported(packageName) && (!isNamed() || name.equals("jdk.unsupported"));
    }

    public boolean isOpen(String packageName, Module other) {
        return isExported(packageName, other) && isOpen(packageName);
    }

    public Module addReads(Module other) {
        requireUnnamed("addReads");
        return this;
    }

    public Module addUses(Class<?> service) {
        requireUnnamed("addUses");
        return this;
    }

    public Module addExports(String packageName, Module other) {
        requireUnnamed("addExports");
        return this;
    }

    public Module addOpens(String packageName, Module other) {
        requireUnnamed("addOpens");
        return this;
    }

    public InputStream getResourceAsStream(String path) throws IOException {
        requireUnnamed("getResourceAsStream");
        String plain = path.startsWith("/") ? path.substring(1) : path;
        int[] positions = Resources.positions(plain);
        return positions.length == 0 ? null : ResourceConnection.open(positions[0], plain);
    }

    private void requireUnnamed(String method) {
        if (isNamed()) {
            throw Refusal.of("Module." + method + " on a module of the JDK");
        }
    }

    @Override
    public String toString() {
        return isNamed() ? "module " + name : "unnamed module @" + Integer.toHexString(hashCode());
    }
}
