package java.lang;

/** A thread that stands for one of the JVM's own. No count or list of threads has it. */
public abstract class VmThread extends Thread {
    protected VmThread(String name, boolean isDaemon) {
        super(ThreadGroup.MAIN.getParent(), null, name, false);
        setDaemon(isDaemon);
    }
}
