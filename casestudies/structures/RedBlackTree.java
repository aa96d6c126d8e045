/** A search tree with no two red nodes in a row, and equally many black ones on each way down. */
public class RedBlackTree {
    static class Node {
        int key;
        boolean isRed = true;
        /*@ nullable @*/ Node left;
        /*@ nullable @*/ Node right;

        Node(int key) {
            this.key = key;
        }
    }

    private /*@ spec_public nullable @*/ Node root;

    //@ public invariant isOrdered(root, Long.MIN_VALUE, Long.MAX_VALUE);
    //@ public invariant !isRed(root) && blackHeight(root) >= 0;

    /*@ static model pure helper boolean isOrdered(nullable Node node, long above, long below) {
      @     return node == null || above < node.key && node.key < below
      @         && isOrdered(node.left, above, node.key) && isOrdered(node.right, node.key, below);
      @ }
      @
      @ // It is -1 if a rule of the colours is broken.
      @ static model pure helper int blackHeight(nullable Node node) {
      @     if (node == null) return 0;
      @     int below = blackHeight(node.left);
      @     if (below < 0 || below != blackHeight(node.right)) return -1;
      @     if (!node.isRed) return below + 1;
      @     return isRed(node.left) || isRed(node.right) ? -1 : below;
      @ }
      @
      @ static model pure helper boolean has(nullable Node node, int key) {
      @     return node != null && (node.key == key || has(node.left, key) || has(node.right, key));
      @ }
      @
      @ static model pure helper int size(nullable Node node) {
      @     return node == null ? 0 : 1 + size(node.left) + size(node.right);
      @ }
      @*/

    //@ ensures \result == has(root, key);
    public /*@ pure @*/ boolean contains(int key) {
        Node node = root;
        while (node != null && node.key != key) node = key < node.key ? node.left : node.right;
        return node != null;
    }

    //@ ensures has(root, key);
    //@ ensures size(root) == \old(size(root) + (has(root, key) ? 0 : 1));
    public void insert(int key) {
        root = with(root, key);
        root.isRed = false;
    }

    private static Node with(/*@ nullable @*/ Node node, int key) {
        if (node == null) return new Node(key);
        if (key < node.key) {
            Node child = node.left = with(node.left, key);
            if (child.isRed && isRed(child.right)) child = node.left = rotatedLeft(child);
            if (child.isRed && isRed(child.left)) return recoloured(rotatedRight(node));
        } else if (key > node.key) {
            Node child = node.right = with(node.right, key);
            if (child.isRed && isRed(child.left)) child = node.right = rotatedRight(child);
            if (child.isRed && isRed(child.right)) return recoloured(rotatedLeft(node));
        }
        return node;
    }

    private static Node rotatedRight(Node node) {
        Node top = node.left;
        node.left = top.right;
        top.right = node;
        return top;
    }

    private static Node rotatedLeft(Node node) {
        Node top = node.right;
        node.right = top.left;
        top.left = node;
        return top;
    }

    private static Node recoloured(Node top) {
        top.left.isRed = top.right.isRed = false;
        return top;
    }

    private static /*@ spec_public pure helper @*/ boolean isRed(/*@ nullable @*/ Node node) {
        return node != null && node.isRed;
    }
}
