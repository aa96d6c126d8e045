import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.pool2.BasePooledObjectFactory;
import org.apache.commons.pool2.PooledObject;
import org.apache.commons.pool2.impl.DefaultPooledObject;
import org.apache.commons.pool2.impl.GenericObjectPool;
import org.apache.commons.pool2.impl.GenericObjectPoolConfig;

/** One thread throws the only object of a pool away, while another asks for an object. */
public class Invalidate {
    static class Connections extends BasePooledObjectFactory<String> {
        private final AtomicInteger made = new AtomicInteger();

        @Override
        public String create() {
            return "connection " + made.incrementAndGet();
        }

        @Override
        public PooledObject<String> wrap(String connection) {
            return new DefaultPooledObject<>(connection);
        }
    }

    static GenericObjectPool<String> poolOfOne() {
        GenericObjectPoolConfig<String> config = new GenericObjectPoolConfig<>();
        config.setMaxTotal(1);
        config.setJmxEnabled(false);
        return new GenericObjectPool<>(new Connections(), config);
    }

    static Thread borrower(GenericObjectPool<String> pool) {
        return new Thread(() -> {
            try {
                pool.borrowObject();
            } catch (Exception e) {
                throw new IllegalStateException(e);
            }
        });
    }

    public static void main(String[] args) throws Exception {
        GenericObjectPool<String> pool = poolOfOne();
        String broken = pool.borrowObject();
        Thread borrower = borrower(pool);
        borrower.start();
        pool.invalidateObject(broken);
        borrower.join();
    }
}
