package java.lang;

import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.AnnotationInstance;
import jmlcheck.vm.Members;
import jmlcheck.vm.Resources;

/** Its titles and versions come from the manifest of its jar. */
public class Package implements AnnotatedElement {
    private final String name;

    /** {@link Members#named} makes the instances. */
    private Package(String name) {
        this.name = name;
    }

    public String getName() {
        return name;
    }

    public String getSpecificationTitle() {
        return Resources.header(name, "Specification-Title");
    }

    public String getSpecificationVersion() {
        return Resources.header(name, "Specification-Version");
    }

    public String getSpecificationVendor() {
        return Resources.header(name, "Specification-Vendor");
    }

    public String getImplementationTitle() {
        return Resources.header(name, "Implementation-Title");
    }

    public String getImplementationVersion() {
        return Resources.header(name, "Implementation-Version");
    }

    public String getImplementationVendor() {
        return Resources.header(name, "Implementation-Vendor");
    }

    @Override
    public <A extends Annotation> A getAnnotation(Class<A> type) {
        return AnnotationInstance.find(getDeclaredAnnotations(), type);
    }

    @Override
    public Annotation[] getAnnotations() {
        return getDeclaredAnnotations();
    }

    @Override
    public Annotation[] getDeclaredAnnotations() {
        Class<?> holder = Members.forName(name.concat(".package-info"));
        return holder == null ? new Annotation[0] : holder.getDeclaredAnnotations();
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }

    @Override
    public String toString() {
        String title = getSpecificationTitle();
        String version = getSpecificationVersion();
        return "package " + name + (title == null || title.isEmpty() ? "" : ", " + title)
                + (version == null || version.isEmpty() ? "" : ", version " + version);
    }
}
