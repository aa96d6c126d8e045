package java.lang;

import jmlcheck.vm.Vm;

/** A captured stack is an array of frames, innermost first, each as Host.traceElement gives it. */
final class StackTraces {
    /** As on a JVM. */
    private static final int MOST_FRAMES = 1024;

    private static final int CLASS = 0;
    private static final int METHOD = 1;
    private static final int FILE = 2;
    private static final int LINE = 3;

    private StackTraces() {}

    /** Null in a symbolic run. */
    static String[][] capture() {
        int count = 0;
        String[] frame;
        for (int depth = 0; count < MOST_FRAMES && (frame = Vm.frame(depth)) != null; depth++) {
            count += frame.length == 0 ? 0 : 1;
        }
        if (count == 0) {
            return null;
        }
        String[][] frames = new String[count][];
        for (int depth = 0, at = 0; at < count; depth++) {
            frames[at] = Vm.frame(depth);
            at += frames[at].length == 0 ? 0 : 1;
        }
        return frames;
    }

    /** Without the frames that made the exception. */
    static StackTraceElement[] elements(String[][] frames, Class<?> exception) {
        int first = 0;
        while (first < frames.length && makes(frames[first], exception)) {
            first++;
        }
        StackTraceElement[] elements = new StackTraceElement[frames.length - first];
        for (int at = 0; at < elements.length; at++) {
            String[] frame = frames[first + at];
            elements[at] = new StackTraceElement(frame[CLASS], frame[METHOD], frame[FILE], Integer.parseInt(frame[LINE]));
        }
        return elements;
    }

    private static boolean makes(String[] frame, Class<?> exception) {
        boolean mayMake = frame[METHOD].equals("<init>") || frame[METHOD].equals("fillInStackTrace");
        for (Class<?> each = exception; mayMake && each != null; each = each.getSuperclass()) {
            if (each.getName().equals(frame[CLASS])) {
                return true;
            }
        }
        return false;
    }
}
