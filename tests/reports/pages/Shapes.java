/** Methods whose paths show each part of the page's view of a symbolic run. */
public class Shapes {
    static class Node {
        /*@ nullable @*/ Node left, right;
    }

    interface Gauge {
        int level();
    }

    //@ requires top.left != null && top.right == null && top.left != top;
    //@ requires top.left.left == null && top.left.right == null;
    static Node rotate(Node top) {
        Node up = top.left;
        top.left = null;
        up.right = top;
        up.left = new Node();
        return up;
    }

    //@ ensures \result != 100;
    static int ask(Gauge gauge) {
        int level = gauge.level();
        if (level == 7) throw new IllegalStateException();
        return level;
    }

    //@ requires box.length == 1;
    static String wrap(Node[] box) {
        box[0] = null;
        return "</script><img src=x onerror=alert(1)><!--";
    }
}
