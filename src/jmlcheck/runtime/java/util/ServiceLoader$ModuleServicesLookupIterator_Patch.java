package java.util;

final class ServiceLoader$ModuleServicesLookupIterator_Patch {
    /** Only the JDK has modules, and a service that they provide has been refused. */
    private Iterator<?> iteratorFor(ClassLoader loader) {
        return Collections.emptyIterator();
    }
}
