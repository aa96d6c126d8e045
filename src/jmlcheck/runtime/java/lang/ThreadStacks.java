package java.lang;

import java.util.ArrayList;
import java.util.List;
import jmlcheck.vm.Vm;

/** The stack of another thread. */
public final class ThreadStacks {
    private ThreadStacks() {}

    public static StackTraceElement[] of(Thread thread) {
        Vm.bound("another thread's stack is seen only where the search can switch threads");
        List<StackTraceElement> elements = new ArrayList<>();
        Vm.beginAtomic();
        String[] frame;
        for (int depth = 0; (frame = Vm.frameOf(thread, depth)) != null; depth++) {
            if (frame.length > 0 && !isInner(frame[0], frame[1])) {
                elements.add(new StackTraceElement(frame[0], frame[1], frame[2], Integer.parseInt(frame[3])));
            }
        }
        Vm.endAtomic();
        return elements.toArray(new StackTraceElement[0]);
    }

    /** Without these, the stack of a thread that waits begins with the method that the program called. */
    private static boolean isInner(String owner, String method) {
        return switch (owner) {
            case "java.lang.ThreadStatus", "java.util.concurrent.locks.KernelLock" -> true;
            case "java.lang.Object", "java.lang.Thread", "java.util.concurrent.locks.LockSupport" ->
                    method.startsWith("await") || method.equals("sleepFor");
            default -> owner.startsWith("jmlcheck.");
        };
    }
}
