/** The larger array is filled before a reader can see it. */
public class GrowingList {
    private volatile int[] items = new int[2];
    private volatile int size;

    public synchronized void add(int item) {
        int[] old = items;
        if (size == old.length) {
            int[] larger = new int[2 * size];
            for (int i = 0; i < size; i++) {
                larger[i] = old[i];
            }
            items = larger;
        }
        items[size] = item;
        size++;
    }

    public Integer get(int index) {
        return 0 <= index && index < size ? items[index] : null;
    }
}
