package java.lang;

import java.lang.StackWalker.StackFrame;
import java.lang.invoke.MethodType;
import java.lang.reflect.Callers;
import java.util.ArrayList;
import java.util.List;
import jmlcheck.vm.Members;
import jmlcheck.vm.Refusal;

/** A frame that a StackWalker gives: what a stack trace has, and the class. */
final class WalkedFrame implements StackFrame {
    private final StackTraceElement element;
    private final boolean retainsClass;

    private WalkedFrame(StackTraceElement element, boolean retainsClass) {
        this.element = element;
        this.retainsClass = retainsClass;
    }

    /** From the walker's caller outwards. */
    static List<StackFrame> all(boolean retainsClass, boolean showsReflection) {
        String[][] captured = StackTraces.capture();
        if (captured == null) {
            throw Refusal.of("a StackWalker in a symbolic run");
        }
        List<StackFrame> frames = new ArrayList<>();
        for (StackTraceElement each : StackTraces.elements(captured, null)) {
            String owner = each.getClassName();
            boolean isWalker = owner.equals("java.lang.WalkedFrame") || owner.equals("java.lang.StackWalker");
            if (!isWalker && (showsReflection || !Callers.isReflection(owner))) {
                frames.add(new WalkedFrame(each, retainsClass));
            }
        }
        return frames;
    }

    static void requireClasses(boolean areRetained) {
        if (!areRetained) {
            throw new UnsupportedOperationException("No access to RETAIN_CLASS_REFERENCE");
        }
    }

    @Override
    public String getClassName() {
        return element.getClassName();
    }

    @Override
    public String getMethodName() {
        return element.getMethodName();
    }

    @Override
    public Class<?> getDeclaringClass() {
        requireClasses(retainsClass);
        return Members.forName(getClassName());
    }

    @Override
    public String getDescriptor() {
        throw Refusal.of("the descriptor of a stack frame's method");
    }

    @Override
    public MethodType getMethodType() {
        throw Refusal.of("the type of a stack frame's method");
    }

    @Override
    public int getByteCodeIndex() {
        throw Refusal.of("the bytecode index of a stack frame");
    }

    @Override
    public String getFileName() {
        return element.getFileName();
    }

    @Override
    public int getLineNumber() {
        return element.getLineNumber();
    }

    @Override
    public boolean isNativeMethod() {
        return false;
    }

    @Override
    public StackTraceElement toStackTraceElement() {
        return element;
    }

    @Override
    public String toString() {
        return element.toString();
    }
}
