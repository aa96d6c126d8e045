package jmlcheck.vm;

/** Decides what the use of a class means that the class path lacks. */
public final class MissingClasses {
    private MissingClasses() {}

    /** Gives the JVM's error if a caller is ready for it, and otherwise ends the check. */
    public static Throwable error(String internalName, String user, String refusal) {
        String[] frame;
        for (int depth = 0; (frame = Vm.frame(depth)) != null; depth++) {
            if (frame.length > 0 && Handlers.catchesMissingClass(frame[0], frame[1], user)) {
                Vm.assumption(refusal.concat(", and gets a NoClassDefFoundError"));
                return new NoClassDefFoundError(internalName);
            }
        }
        Vm.unsupported(refusal);
        return null;
    }
}
