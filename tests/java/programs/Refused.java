import java.lang.management.ManagementFactory;
import java.util.concurrent.*;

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
            case "file" -> new java.io.File("absent").exists(); // file
            case "file-stream" -> new java.io.FileOutputStream("absent"); // file
            case "process" -> new ProcessBuilder("absent").start(); // process
            case "process-list" -> ProcessHandle.allProcesses(); // allProcesses
            case "group-priority" -> new ThreadGroup("g").setMaxPriority(1); // setMaxPriority
            case "bean-info" -> ManagementFactory.getPlatformMBeanServer().getMBeanInfo(null); // getMBeanInfo
            case "class-loading" -> ManagementFactory.getClassLoadingMXBean(); // ClassLoadingMXBean
            case "compression" -> new java.util.zip.Deflater(); // Deflater
            case "own-interrupt" -> new ThreadPoolExecutor(1, 1, 0, TimeUnit.DAYS, new SynchronousQueue<>(), Loud::new) {{ prestartCoreThread(); shutdown(); }}; // override interrupt
            default -> throw new IllegalArgumentException(args[0]);
        }
    }
}
