package java.lang;

import jmlcheck.vm.Refusal;

abstract class ClassValue_Patch {
    public Object get(Class<?> type) {
        throw Refusal.of("a ClassValue");
    }
}
