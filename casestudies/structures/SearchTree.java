/** A set of ints as a binary search tree. */
public class SearchTree {
    static class Node {
        int key;
        /*@ nullable @*/ Node left;
        /*@ nullable @*/ Node right;

        Node(int key) {
            this.key = key;
        }
    }

    private /*@ spec_public nullable @*/ Node root;

    //@ public invariant isOrdered(root, Long.MIN_VALUE, Long.MAX_VALUE);

    /*@ static model pure helper boolean isOrdered(nullable Node node, long above, long below) {
      @     return node == null || above < node.key && node.key < below
      @         && isOrdered(node.left, above, node.key) && isOrdered(node.right, node.key, below);
      @ }
      @
      @ static model pure helper boolean has(nullable Node node, int key) {
      @     return node != null && (node.key == key || has(key < node.key ? node.left : node.right, key));
      @ }
      @
      @ static model pure helper int size(nullable Node node) {
      @     return node == null ? 0 : 1 + size(node.left) + size(node.right);
      @ }
      @*/

    //@ ensures has(root, key) && \result == !\old(has(root, key));
    //@ ensures size(root) == \old(size(root)) + (\result ? 1 : 0);
    public boolean insert(int key) {
        Node parent = null;
        for (Node node = root; node != null; node = key < node.key ? node.left : node.right) {
            if (key == node.key) return false;
            parent = node;
        }
        if (parent == null) root = new Node(key);
        else if (key < parent.key) parent.left = new Node(key);
        else parent.right = new Node(key);
        return true;
    }

    //@ ensures !has(root, key);
    //@ ensures size(root) == \old(size(root) - (has(root, key) ? 1 : 0));
    public void remove(int key) {
        root = without(root, key);
    }

    private static /*@ helper nullable @*/ Node without(/*@ nullable @*/ Node node, int key) {
        if (node == null) return null;
        if (key < node.key) {
            node.left = without(node.left, key);
        } else if (key > node.key) {
            node.right = without(node.right, key);
        } else if (node.left == null) {
            return node.right;
        } else {
            Node last = node.left;
            while (last.right != null) last = last.right;
            node.key = last.key;
            node.left = without(node.left, last.key);
        }
        return node;
    }
}
