/** A search tree in which the heights of two siblings differ by at most one. */
public class AvlTree {
    static class Node {
        int key;
        int height = 1;
        /*@ nullable @*/ Node left;
        /*@ nullable @*/ Node right;

        Node(int key) {
            this.key = key;
        }
    }

    private /*@ spec_public nullable @*/ Node root;

    //@ public invariant isOrdered(root, Long.MIN_VALUE, Long.MAX_VALUE) && isBalanced(root);

    /*@ static model pure helper boolean isOrdered(nullable Node node, long above, long below) {
      @     return node == null || above < node.key && node.key < below
      @         && isOrdered(node.left, above, node.key) && isOrdered(node.right, node.key, below);
      @ }
      @
      @ static model pure helper int depth(nullable Node node) {
      @     return node == null ? 0 : 1 + Math.max(depth(node.left), depth(node.right));
      @ }
      @
      @ static model pure helper boolean isBalanced(nullable Node node) {
      @     return node == null || Math.abs(depth(node.left) - depth(node.right)) <= 1
      @         && node.height == depth(node) && isBalanced(node.left) && isBalanced(node.right);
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

    //@ ensures has(root, key);
    //@ ensures size(root) == \old(size(root) + (has(root, key) ? 0 : 1));
    public void insert(int key) {
        root = with(root, key);
    }

    private static Node with(/*@ nullable @*/ Node node, int key) {
        if (node == null) return new Node(key);
        if (key < node.key) node.left = with(node.left, key);
        else if (key > node.key) node.right = with(node.right, key);
        if (lean(node) > 1) {
            if (lean(node.left) < 0) node.left = rotatedLeft(node.left);
            return rotatedRight(node);
        }
        if (lean(node) < -1) {
            if (lean(node.right) > 0) node.right = rotatedRight(node.right);
            return rotatedLeft(node);
        }
        return measured(node);
    }

    private static Node rotatedRight(Node node) {
        Node top = node.left;
        node.left = top.right;
        top.right = measured(node);
        return measured(top);
    }

    private static Node rotatedLeft(Node node) {
        Node top = node.right;
        node.right = top.left;
        top.left = measured(node);
        return measured(top);
    }

    private static Node measured(Node node) {
        node.height = 1 + Math.max(height(node.left), height(node.right));
        return node;
    }

    private static int lean(Node node) {
        return height(node.left) - height(node.right);
    }

    private static int height(/*@ nullable @*/ Node node) {
        return node == null ? 0 : node.height;
    }
}
