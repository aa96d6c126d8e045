import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;

/** Calls that have no model. The comment on each line is a text that its error must contain. */
public class Refused {
    static native int sensor();

    static class Loud extends Thread {
        Loud(Runnable task) {
            super(task);
        }

        @Override
        public void interrupt() {
            super.interrupt();
        }
    }

    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "native" -> sensor(); // sensor
            case "stdin" -> System.in.read(); // System.in
            case "set-out" -> System.setOut(System.err); // setOut
            case "file" -> new java.io.File("absent").exists(); // file
            case "file-stream" -> new java.io.FileOutputStream("absent"); // file
            case "process" -> new ProcessBuilder("absent").start(); // process
            case "generic-type" -> Refused.class.getGenericSuperclass(); // getGenericSuperclass
            case "class-loader" -> new ClassLoader() {}; // ClassLoader
            case "thread-state" -> { Thread t = new Thread(LockSupport::park); t.start(); t.getState(); } // getState
            case "thread-list" -> Thread.enumerate(new Thread[1]); // enumerate
            case "steal-count" -> ForkJoinPool.commonPool().getStealCount(); // getStealCount
            case "stack-walker" -> StackWalker.getInstance().forEach(frame -> {}); // StackWalker
            case "direct-buffer" -> java.nio.ByteBuffer.allocateDirect(1); // off-heap
            case "month-name" -> java.time.format.DateTimeFormatter.ofPattern("MMM").format(java.time.Month.MAY); // locale data
            case "decimal-format" -> new java.text.DecimalFormat("#.##"); // DecimalFormat
            case "digest" -> java.security.MessageDigest.getInstance("MD5"); // security provider
            case "jmx" -> java.lang.management.ManagementFactory.getPlatformMBeanServer(); // JMX
            case "own-interrupt" -> new ThreadPoolExecutor(1, 1, 0, TimeUnit.DAYS, new SynchronousQueue<>(), Loud::new) {{ prestartCoreThread(); shutdown(); }}; // override interrupt
            default -> throw new IllegalArgumentException(args[0]);
        }
    }
}
