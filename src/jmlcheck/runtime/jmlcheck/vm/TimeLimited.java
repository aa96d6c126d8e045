package jmlcheck.vm;

/** Code that JUnit runs in a thread of its own, so that it can give up on it. We never give up. */
public abstract class TimeLimited {
    public static final String ASSUMPTION = "No time limit of JUnit's runs out.";

    private final class Worker extends Thread {
        private final Object subject;
        private Object result;
        private Throwable thrown;

        Worker(Object subject) {
            super("time-limited");
            this.subject = subject;
        }

        @Override
        public void run() {
            try {
                result = call(subject);
            } catch (Throwable caught) {
                thrown = caught;
            }
        }
    }

    static boolean isWorker(Thread thread) {
        return thread instanceof Worker;
    }

    protected abstract Object call(Object subject) throws Throwable;

    public final Object callInThread(Object subject, boolean isDaemon) throws Throwable {
        Vm.assumption(ASSUMPTION);
        Worker worker = new Worker(subject);
        if (isDaemon) {
            worker.setDaemon(true);
        }
        worker.start();
        worker.join();
        if (worker.thrown != null) {
            throw worker.thrown;
        }
        return worker.result;
    }
}
