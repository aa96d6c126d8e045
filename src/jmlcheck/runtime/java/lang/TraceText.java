package java.lang;

/** What printStackTrace prints. */
final class TraceText {
    private final StringBuilder text = new StringBuilder();
    private final boolean hasFrames;
    private Shown shown;

    private record Shown(Throwable thrown, Shown earlier) {}

    TraceText(boolean hasFrames) {
        this.hasFrames = hasFrames;
    }

    String of(Throwable thrown) {
        add(thrown, "", "", new StackTraceElement[0]);
        return text.toString();
    }

    private void add(Throwable thrown, String indent, String heading, StackTraceElement[] outer) {
        text.append(indent).append(heading);
        if (isShown(thrown)) {
            text.append("[CIRCULAR REFERENCE: ").append(thrown).append("]\n");
            return;
        }
        shown = new Shown(thrown, shown);
        text.append(thrown).append('\n');
        StackTraceElement[] frames = hasFrames ? thrown.getStackTrace() : outer;
        addFrames(frames, indent, outer);
        for (Throwable other : thrown.getSuppressed()) {
            add(other, indent.concat("\t"), "Suppressed: ", frames);
        }
        Throwable cause = thrown.getCause();
        if (cause != null) {
            add(cause, indent, "Caused by: ", frames);
        }
    }

    /** The outermost frames that the outer exception has too are only counted. */
    private void addFrames(StackTraceElement[] frames, String indent, StackTraceElement[] outer) {
        int common = 0;
        while (common < frames.length && common < outer.length
                && frames[frames.length - 1 - common].equals(outer[outer.length - 1 - common])) {
            common++;
        }
        for (int at = 0; at < frames.length - common; at++) {
            text.append(indent).append("\tat ").append(frames[at]).append('\n');
        }
        if (common > 0) {
            text.append(indent).append("\t... ").append(common).append(" more\n");
        }
    }

    private boolean isShown(Throwable thrown) {
        Shown each = shown;
        while (each != null && each.thrown != thrown) {
            each = each.earlier;
        }
        return each != null;
    }
}
