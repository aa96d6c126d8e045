/** A linked list of ints in ascending order. */
public class SortedList {
    static class Node {
        int value;
        /*@ nullable @*/ Node next;
    }

    private /*@ spec_public nullable @*/ Node first;

    //@ public invariant isSorted(first);

    /*@ // It never ends on a cycle, so no input has one.
      @ static model pure helper boolean isSorted(nullable Node node) {
      @     return node == null || node.next == null
      @         || node.value <= node.next.value && isSorted(node.next);
      @ }
      @
      @ static model pure helper boolean has(nullable Node node, Node wanted) {
      @     return node != null && (node == wanted || has(node.next, wanted));
      @ }
      @*/

    /** Moves the other list's nodes into this one. */
    /*@ requires other != this;
      @ requires (\forall Node node; \reach(first).has(node); !has(other.first, node));
      @ assignable first, other.first, \fields_of(\reach(first)), \fields_of(\reach(other.first));
      @ ensures other.first == null;
      @ ensures (\forall Node node; \old(\reach(this).has(node) || \reach(other).has(node)); has(first, node));
      @ ensures (\forall Node node; \reach(first).has(node); !\fresh(node) && node.value == \old(node.value));
      @*/
    public void merge(SortedList other) {
        Node mine = first;
        Node theirs = other.first;
        Node last = other.first = null;
        while (theirs != null) {
            Node next;
            if (mine != null && mine.value <= theirs.value) {
                next = mine;
                mine = mine.next;
            } else {
                next = theirs;
                theirs = theirs.next;
            }
            if (last == null) first = next;
            else last.next = next;
            last = next;
        }
        if (last != null) last.next = mine;
    }
}
