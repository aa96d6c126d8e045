/** `\seq` and `\set`, as KeY and OpenJML write them. */
class Sequences {
    interface Pile {
        //@ public instance ghost \seq items;

        //@ assignable items, this.*;
        //@ ensures items == \seq_concat(\old(items), \seq_singleton(x));   // fails: postcondition
        //@ ensures items.length == \old(items.length) + 1 && items[items.length - 1] == x;
        //@ ensures (\forall \bigint i; 0 <= i < \old(items.length); items[i] == \old(items[i]));
        //@ ensures (\forall int i; 0 < i < items.length; items[0 .. i] == \old(items[0 .. i]));
        void push(int x);
    }

    static class Counted implements Pile {
        int size;
        //@ invariant size == items.length && (\forall int i; 0 <= i < size; items[i] instanceof int);

        public void push(int x) {
            size++;
            //@ set items = \seq_concat(items, \seq(x == 13 ? 14 : x));
        }
    }

    static void testGhostSequence() { Pile p = new Counted(); p.push(1000); p.push(2000); p.push(3000); }
    static void testGhostSequenceFails() { new Counted().push(13); }

    /*@ model static \seq<Integer> upTo(int n) { return n == 0 ? \seq.<Integer>empty() : upTo(n - 1).add(n); }
      @ model static boolean areSame(\seq<Integer> s, \seq<Integer> t) { return s == t; }
      @ model static \bigint total(\seq<\bigint> s) {
      @     \bigint sum = 0;
      @     for (int i = 0; i < s.length; i++) sum = sum + s[i];
      @     return sum;
      @ }
      @*/

    static void testKeysFunctions() {
        int[] a = {3000, 1000, 2000};
        Object o = new Object();
        //@ ghost \seq s = \dl_array2seq(a);
        //@ assert s == (\seq_def \bigint i; 0; a.length; a[i]) && s != \seq_empty;
        //@ assert \seq_sub(s, 1, 3) == \seq(1000, 2000L) && \seq_sub(s, 2, 1) == \seq();
        //@ assert \seq_reverse(s)[0] == 2000 && (int) s[0] > (\bigint) \seq_get(s, 1) && s[1] + s[2] == s[0];
        //@ assert \seq_upd(s, 1, o)[1] == o && \seq_upd(s, 3, o) == s && \seq_indexOf(s, 2000) == 2;
        //@ assert \dl_seqPerm(s, \seq(1000, 2000, 3000)) && !\dl_seqPerm(\seq(1, 1, 2), \seq(1, 2, 2));
        //@ assert \seq(s, a)[0] == s && \seq(a).length == 1 && ((\seq) \seq(s)[0])[1] == 1000;
        //@ assert (\bsum int i; 1; 3; a[i]) == 3000 && \seq(true)[0] == true && \seq(o) != \seq(new Object());
        //@ assert s[0] != \seq(3000)[0];   // fails: assertion
    }

    static void testOpenJmlsMethods() {
        //@ ghost \seq<Integer> s = upTo(3);
        //@ assert s == \seq.of(1, 2, 3) && areSame(s, upTo(3)) && !areSame(s, upTo(2));
        //@ assert s.size() == 3 && s[1] == 2 && s.get(2) == 3 && s.contains(3) && !s.isEmpty();
        //@ assert s.prepend(0).remove(1).insert(1, 7).put(0, 9) == \seq.of(9, 7, 2, 3);
        //@ assert s.head() == 1 && s.tail() == s.sub(1, 3) && s.head(1) + s.tail(1) == s;
        //@ assert total(\seq.<\bigint>of(1, 2L)) == 3;
        //@ set s[0] = 1000;
        //@ assert s[0] == \seq.of(1000)[0] && s.equals(\seq.of(1000, 2, 3));
        //@ assert s != \seq.of(1000, 2, 3);   // fails: assertion
    }

    static void testSettingAnElementAssignsTheVariable() {
        //@ ghost \seq s = \seq(1);
        //@ loop_writes \nothing;
        for (int i = 0; i < 1; i++) { /*@ set s[0] = 2; */ }   // fails: assignable
    }

    static class Node { int value; }

    static class Registry {
        //@ ghost \seq<Node> nodes;
        //@ ghost \set<Node> all;
        //@ invariant (\forall Node n; nodes.contains(n); all.contains(n) && n.value >= 0);   // fails: invariant

        //@ ensures (\forall int i; 0 <= i < 2; \old(nodes.length + i) == nodes.length + i - 1);
        //@ ensures (\forall int i; 0 <= i < nodes.length; \old(\seq_concat(nodes, \seq(1000 + i))).length == nodes.length);
        //@ ensures (\forall int i; 0 <= i < \old(nodes.length); nodes[i].value == \old(nodes[i].value));
        void add(int value) {
            Node node = new Node();
            node.value = value;
            //@ set nodes = nodes.add(node);
            //@ set all[node] = true;
        }
    }

    static void testObjectsHold() { var r = new Registry(); r.add(1); r.add(2); }
    static void testObjectThatOnlyASequenceHolds() { new Registry().add(-1); }

    static void testIndexOutside() {
        //@ assert \seq(1)[1] == 1;   // fails: undefined
    }

    //@ static ghost \set<Integer> seen;

    static void testSets() {
        //@ assert seen.isEmpty();
        //@ set seen = seen.add(1000).add(2).add(1000);
        //@ assert seen == \set.of(2, 1000) && seen.size() == 2 && seen[2] && !seen[3];
        //@ assert seen.union(\set.of(3)).subtract(\set.of(2)).intersect(seen) == \set.of(1000);
        //@ assert seen.remove(2).isSubsetOf(seen) && !seen.isSubsetOf(seen.filter(x -> x < 5));
        //@ assert (\sum int x; seen.contains(x); x) == 1002;
        //@ assert (\forall \bigint x; seen.contains(x); x < 1000);   // fails: assertion
    }

    static class Range {
        int count;
        //@ model \seq<Integer> all;
        //@ represents all = upTo(count);

        //@ old \seq<Integer> before = all;
        //@ ensures all == before.add(count);
        void grow() { count++; }

        //@ ensures \not_modified(all);   // fails: postcondition
        void touch(int by) { count += by; }
    }

    static void testModelField() { var r = new Range(); r.grow(); r.grow(); r.touch(0); }
    static void testModelFieldChanges() { new Range().touch(1); }
}
