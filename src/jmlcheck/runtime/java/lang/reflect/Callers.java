package java.lang.reflect;

import jmlcheck.vm.Members;
import jmlcheck.vm.Refusal;
import jmlcheck.vm.Vm;

/** Reads the stack as caller-sensitive methods do, which pass over reflection's own frames. */
public final class Callers {
    private Callers() {}

    /** The class of the frame so many calls outside the one that asks. Null past the outermost. */
    public static Class<?> outside(int calls) {
        if (Vm.frame(0) == null) {
            throw Refusal.of("asking for the calling class in a symbolic run");
        }
        String[] frame;
        for (int depth = 0; (frame = Vm.frame(depth)) != null; depth++) {
            if (frame.length > 0 && !isReflection(frame[0]) && calls-- == 0) {
                return Members.forName(frame[0]);
            }
        }
        return null;
    }

    public static boolean isReflection(String className) {
        return className.startsWith("java.lang.reflect.")
                || className.startsWith("java.lang.invoke.")
                || className.startsWith("jdk.internal.reflect.Invoker")
                || className.equals("jmlcheck.vm.Invoker");
    }
}
