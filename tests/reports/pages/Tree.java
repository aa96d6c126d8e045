/** A search tree whose last insertion is counted twice. */
public class Tree {
    static final class Node {
        final int key;
        /*@ nullable @*/ Node left, right;

        Node(int key) {
            this.key = key;
        }
    }

    /*@ nullable @*/ Node root;
    int size;

    //@ ensures size == \old(size) + 1;
    void add(int key) {
        root = insert(root, key);
        size += key == 0 ? 2 : 1;
    }

    static Node insert(/*@ nullable @*/ Node node, int key) {
        if (node == null) return new Node(key);
        if (key < node.key) node.left = insert(node.left, key);
        else node.right = insert(node.right, key);
        return node;
    }

    public static void main(String[] args) {
        Tree tree = new Tree();
        for (int i = 1; i <= 29; i++) tree.add(i * 12 % 29);
    }
}
