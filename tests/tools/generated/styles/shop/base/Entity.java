package shop.base;

/** A superclass in another package. */
public class Entity<K> {
    static class Stamp {
        int time;
    }

    protected K key;
    public int version;
    int hidden;
    Stamp stamp;

    protected int age() {
        return stamp == null ? hidden : stamp.time + version++;
    }
}
