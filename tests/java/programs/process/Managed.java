import java.lang.management.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.locks.*;
import javax.management.*;

/** A comment gives all the outputs of a scenario, or the kind of its violation. */
public class Managed {
    public interface GaugeMBean {
        int getLevel();
        void setLevel(int level);
        boolean isEmpty();
        int raise(int step);
    }

    public static class Gauge implements GaugeMBean {
        int level;

        public int getLevel() { return level; }
        public void setLevel(int level) { this.level = level; }
        public boolean isEmpty() { return level == 0; }
        public int raise(int step) { return level += 1 / step; }
    }

    public interface NamedMXBean { String getName(); }

    static class Named implements NamedMXBean, MBeanRegistration {
        final StringJoiner calls = new StringJoiner(",");

        public String getName() { return "named"; }
        public ObjectName preRegister(MBeanServer server, ObjectName name) throws Exception { return name("own"); }
        public void postRegister(Boolean isDone) { calls.add("post-" + isDone); }
        public void preDeregister() { calls.add("leaving"); }
        public void postDeregister() { calls.add("left"); }
    }

    static final MBeanServer SERVER = ManagementFactory.getPlatformMBeanServer();
    static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    static ObjectName name(String type) throws Exception { return new ObjectName("test:type=" + type + ",id=1"); }

    static String attempt(Callable<?> call) {
        try {
            return String.valueOf(call.call());
        } catch (Exception e) {
            return e.getClass().getSimpleName();
        }
    }

    static void say(Callable<?>... calls) {
        StringJoiner line = new StringJoiner(",");
        for (Callable<?> call : calls) line.add(attempt(call));
        System.out.println(line);
    }

    static Object unregister(ObjectName name) throws Exception {
        SERVER.unregisterMBean(name);
        return "gone";
    }

    static void registration() {
        say(() -> SERVER.registerMBean(new Gauge(), name("a")).getClassName(),
            () -> SERVER.registerMBean(new Gauge(), new ObjectName("test:id=1,type=a")),
            () -> SERVER.queryNames(new ObjectName("test:type=?,*"), null).size(),
            () -> unregister(name("a")), () -> unregister(name("a")), () -> SERVER.isRegistered(name("a")));
    }

    static void misuse() {
        say(() -> SERVER.registerMBean(new Object(), name("a")), () -> SERVER.registerMBean(new Gauge(), null),
            () -> SERVER.registerMBean(new Gauge(), name("*")), () -> new ObjectName("test"),
            () -> SERVER.registerMBean(new Gauge(), new ObjectName(":a=b")).getObjectName());
    }

    static void callbacks() {
        Named bean = new Named();
        say(() -> SERVER.registerMBean(bean, null).getObjectName().getKeyProperty("type"),
            () -> SERVER.getAttribute(name("own"), "Name"), () -> SERVER.registerMBean(bean, null),
            () -> unregister(name("own")), () -> bean.calls);
    }

    static void attributes() throws Exception {
        ObjectName name = SERVER.registerMBean(new Gauge(), name("a")).getObjectName();
        SERVER.setAttribute(name, new Attribute("Level", 4));
        GaugeMBean proxy = JMX.newMBeanProxy(SERVER, name, GaugeMBean.class);
        say(() -> SERVER.getAttribute(name, "Empty"), () -> proxy.raise(1), proxy::getLevel,
            () -> SERVER.getAttribute(name, "level"), () -> SERVER.invoke(name, "getLevel", null, null),
            () -> SERVER.invoke(name, "raise", new Object[] {0}, new String[] {"int"}));
    }

    static void standardMBean() {
        say(() -> SERVER.registerMBean(new StandardMBean(new Gauge(), GaugeMBean.class), name("a")).getClassName(),
            () -> SERVER.getAttribute(name("a"), "Level"));
    }

    static void checkThenRegister() {
        Runnable both = () -> say(() -> SERVER.isRegistered(name("a")) || SERVER.registerMBean(new Gauge(), name("a")) == null);
        new Thread(both).start();
        both.run();
    }

    static void snapshot() throws Exception {
        Object monitor = new Object();
        Thread guest = new Thread(() -> { synchronized (monitor) {} }, "guest");
        int before = THREADS.getThreadCount();
        synchronized (monitor) {
            guest.start();
            while (THREADS.getThreadInfo(guest.getId()).getThreadState() != Thread.State.BLOCKED) Thread.yield();
            ThreadInfo info = THREADS.getThreadInfo(guest.getId(), 1);
            say(info::getThreadName, info::getLockOwnerName, () -> info.getStackTrace()[0].getClassName(),
                () -> info.getLockInfo().getIdentityHashCode() == System.identityHashCode(monitor),
                () -> info.toString().contains("BLOCKED"), () -> THREADS.getThreadCount() - before,
                THREADS::findDeadlockedThreads, THREADS::findMonitorDeadlockedThreads);
        }
        guest.join();
        assert THREADS.getThreadInfo(guest.getId()) == null;
    }

    /** The waits have time-outs, so only the program calls their cycle a deadlock. */
    static void timedCycle() throws Exception {
        Lock[] locks = {new ReentrantLock(), new ReentrantLock()};
        CountDownLatch holding = new CountDownLatch(2);
        for (int at = 0; at < 2; at++) {
            Lock first = locks[at], second = locks[1 - at];
            Thread thread = new Thread(() -> attempt(() -> {
                first.lock();
                holding.countDown();
                holding.await();
                return second.tryLock(1, TimeUnit.SECONDS);
            }));
            thread.setDaemon(true);
            thread.start();
        }
        long[] found = THREADS.findDeadlockedThreads();
        System.out.println(found == null ? 0 : found.length);
    }

    static void fixedValues() {
        RuntimeMXBean runtime = ManagementFactory.getRuntimeMXBean();
        say(() -> runtime.getName().startsWith(ProcessHandle.current().pid() + "@"), () -> runtime.getUptime() > 0,
            () -> runtime.getSystemProperties().containsKey("java.version"),
            () -> ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getMax() > 0,
            () -> ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getObjectName());
    }

    static void contextLoader() {
        Thread.currentThread().setContextClassLoader(null);
        say(() -> new Thread().getContextClassLoader());
    }

    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "registration" -> registration(); // Managed$Gauge,InstanceAlreadyExistsException,1,gone,InstanceNotFoundException,false
            case "misuse" -> misuse(); // NotCompliantMBeanException,RuntimeOperationsException,RuntimeOperationsException,MalformedObjectNameException,DefaultDomain:a=b
            case "callbacks" -> callbacks(); // own,named,InstanceAlreadyExistsException,gone,post-true,post-false,leaving,left
            case "attributes" -> attributes(); // false,5,5,AttributeNotFoundException,ReflectionException,RuntimeMBeanException
            case "standard-mbean" -> standardMBean(); // Managed$Gauge,0
            case "check-then-register" -> checkThenRegister(); // true false InstanceAlreadyExistsException
            case "snapshot" -> snapshot(); // guest,main,Managed,true,true,1,null,null
            case "timed-cycle" -> timedCycle(); // 0 2
            case "fixed-values" -> fixedValues(); // true,true,true,true,java.lang:type=OperatingSystem
            case "context-loader" -> contextLoader(); // null
            default -> throw new IllegalArgumentException();
        }
    }
}
