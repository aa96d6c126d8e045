/** Generics, a private node class, cycles and an inner class. */
public class Chain<T> {
    private static class Link<T> {
        /*@ nullable @*/ T value;
        /*@ nullable @*/ Link<T> next;
    }

    private /*@ nullable @*/ Link<T> head;
    private /*@ nullable @*/ Link<T>[] spare;
    int size;

    public class Cursor {
        int offset;

        Cursor(int offset) {
            this.offset = offset;
        }

        boolean hasNext() {
            return offset < size;
        }
    }

    public void push(T value) {
        Link<T> link = new Link<>();
        link.value = value;
        link.next = head;
        head = link;
        size++;
    }

    public /*@ nullable @*/ T pop() {
        if (head == null) return null;
        T value = head.value;
        head = head.next == head ? null : head.next;
        return value;
    }

    @SuppressWarnings("unchecked")
    void park() {
        if (spare != null && spare.length > 0) head = spare[0];
        else spare = (Link<T>[]) new Link<?>[] {head};
    }

    Cursor cursor() {
        return new Cursor(1);
    }

    static class Numbers extends Chain<Integer> {
        int top() {
            Integer top = pop();
            return top == null ? -1 : 0;
        }
    }
}
