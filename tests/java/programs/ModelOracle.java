import java.util.*;
import java.util.function.*;
import org.jmlspecs.models.*;

/** Random operations on the model types agree with the same ones on java.util's collections. */
public class ModelOracle {
    static final Random RANDOM = new Random(7);

    static List<Integer> draw() {
        List<Integer> list = new ArrayList<>();
        for (int left = RANDOM.nextInt(5); left > 0; left--) {
            list.add(RANDOM.nextInt(3));
        }
        return list;
    }

    static <T> List<T> listed(Iterable<T> model) {
        List<T> list = new ArrayList<>();
        model.forEach(list::add);
        return list;
    }

    static List<Integer> sorted(Iterable<Integer> elements) {
        List<Integer> list = listed(elements);
        Collections.sort(list);
        return list;
    }

    static <C extends Collection<Integer>> C after(C copy, Consumer<C> change) {
        change.accept(copy);
        return copy;
    }

    static Object outcome(Supplier<?> operation, Class<?> refusal) {
        try {
            return operation.get();
        } catch (RuntimeException thrown) {
            assert refusal.isInstance(thrown) : thrown;
            return "refused";
        }
    }

    static void agree(Supplier<JMLEqualsSequence<Integer>> model, List<Integer> list, Consumer<List<Integer>> change) {
        Object expected = outcome(() -> after(new ArrayList<>(list), change), RuntimeException.class);
        assert expected.equals(outcome(() -> listed(model.get()), JMLSequenceException.class));
    }

    static void sequences(List<Integer> a, List<Integer> b, Integer e) {
        JMLEqualsSequence<Integer> s = JMLEqualsSequence.convertFrom(a);
        JMLEqualsSequence<Integer> t = JMLEqualsSequence.convertFrom(b.toArray(new Integer[0]));
        int i = RANDOM.nextInt(7) - 2;
        int j = RANDOM.nextInt(6);
        agree(() -> s.insertFront(e), a, l -> l.add(0, e));
        agree(() -> s.insertBack(e), a, l -> l.add(e));
        agree(() -> s.insertBeforeIndex(i, e), a, l -> l.add(i, e));
        agree(() -> s.insertAfterIndex(i, e), a, l -> l.add(i + 1, e));
        agree(() -> s.removeItemAt(i), a, l -> l.remove(i));
        agree(() -> s.replaceItemAt(i, e), a, l -> l.set(i, e));
        agree(() -> s.header(), a, l -> l.remove(l.size() - 1));
        agree(() -> s.trailer(), a, l -> l.remove(0));
        agree(() -> s.prefix(i), a, l -> l.subList(i, l.size()).clear());
        agree(() -> s.removePrefix(i), a, l -> l.subList(0, i).clear());
        agree(() -> s.subsequence(i, j), List.of(), l -> l.addAll(a.subList(i, j)));
        agree(() -> s.concat(t), a, l -> l.addAll(b));
        agree(() -> s.reverse(), a, Collections::reverse);
        agree(() -> new JMLEqualsSequence<>(s.itemAt(i)), List.of(), l -> l.add(a.get(i)));
        agree(() -> new JMLEqualsSequence<>(s.last()), List.of(), l -> l.add(a.get(a.size() - 1)));
        assert listed(s).equals(a) && s.int_length() == a.size() && s.equals(t) == a.equals(b);
        assert s.count(e) == Collections.frequency(a, e) && s.has(e) == a.contains(e);
        assert outcome(() -> s.indexOf(e), JMLSequenceException.class).equals(a.contains(e) ? a.indexOf(e) : "refused");
        int place = Collections.indexOfSubList(b, a);
        assert s.isSubsequence(t) == place >= 0 && s.isPrefix(t) == (place == 0);
        assert s.isSuffix(t) == (place >= 0 && Collections.lastIndexOfSubList(b, a) == b.size() - a.size());
        assert t.isProperSupersequence(s) == (place >= 0 && !a.equals(b));
        assert s.isDeletionFrom(s.insertBack(e), e) && !s.insertBack(e).isInsertionInto(s, e + 1);
    }

    static void sets(List<Integer> a, List<Integer> b, Integer e) {
        JMLEqualsSet<Integer> s = JMLEqualsSet.convertFrom(a);
        JMLEqualsSet<Integer> t = JMLEqualsSequence.convertFrom(b).toSet();
        Set<Integer> x = new TreeSet<>(a);
        Set<Integer> y = new TreeSet<>(b);
        assert sorted(s.insert(e)).equals(listed(after(new TreeSet<>(x), c -> c.add(e))));
        assert sorted(s.remove(e)).equals(listed(after(new TreeSet<>(x), c -> c.remove(e))));
        assert sorted(s.union(t)).equals(listed(after(new TreeSet<>(x), c -> c.addAll(y))));
        assert sorted(s.intersection(t)).equals(listed(after(new TreeSet<>(x), c -> c.retainAll(y))));
        assert sorted(s.difference(t)).equals(listed(after(new TreeSet<>(x), c -> c.removeAll(y))));
        assert s.equals(t) == x.equals(y) && (!s.equals(t) || s.hashCode() == t.hashCode());
        assert s.isSubset(t) == y.containsAll(x) && s.containsAll(y) == x.containsAll(y);
        assert t.isProperSuperset(s) == (y.containsAll(x) && !x.equals(y));
        assert s.powerSet().int_size() == 1 << x.size() && s.powerSet().has(t) == x.containsAll(y);
        assert x.isEmpty() ? outcome(s::choose, JMLNoSuchElementException.class) == "refused" : x.contains(s.choose());
    }

    static void bags(List<Integer> a, List<Integer> b, Integer e) {
        JMLEqualsBag<Integer> s = JMLEqualsBag.convertFrom(a);
        JMLEqualsBag<Integer> t = JMLEqualsBag.convertFrom(JMLEqualsSequence.convertFrom(b));
        boolean isWithin = true;
        for (Integer each : List.of(0, 1, 2)) {
            int m = Collections.frequency(a, each);
            int n = Collections.frequency(b, each);
            int hit = each.equals(e) ? 1 : 0;
            assert s.count(each) == m && s.union(t).count(each) == m + n;
            assert s.intersection(t).count(each) == Math.min(m, n);
            assert s.difference(t).count(each) == Math.max(0, m - n);
            assert s.insert(e, 2).count(each) == m + 2 * hit;
            assert s.remove(e).count(each) == Math.max(0, m - hit);
            assert s.removeAll(e).count(each) == m * (1 - hit);
            isWithin &= m <= n;
        }
        assert s.isSubbag(t) == isWithin && s.equals(t) == sorted(a).equals(sorted(b));
    }

    static JMLEqualsToEqualsMap<Integer, Integer> modelOf(Map<Integer, Integer> map) {
        JMLEqualsToEqualsMap<Integer, Integer> model = new JMLEqualsToEqualsMap<>();
        for (Integer key : map.keySet()) {
            model = model.extend(key, -1).extend(key, map.get(key));
        }
        return model;
    }

    static Map<Integer, Integer> mapOf(List<Integer> keys) {
        Map<Integer, Integer> map = new HashMap<>();
        keys.forEach(key -> map.put(key, RANDOM.nextInt(3)));
        return map;
    }

    static void maps(Map<Integer, Integer> x, Map<Integer, Integer> y, Integer e) {
        JMLEqualsToEqualsMap<Integer, Integer> f = modelOf(x);
        JMLEqualsToEqualsMap<Integer, Integer> g = modelOf(y);
        Map<Integer, Integer> joined = new HashMap<>(x);
        Map<Integer, Integer> clashed = new HashMap<>(x);
        Map<Integer, Integer> composed = new HashMap<>();
        y.forEach((key, value) -> {
            joined.put(key, value);
            clashed.merge(key, value, (first, second) -> 9);
            composed.compute(key, (same, absent) -> x.get(value));
        });
        assert f.int_size() == x.size() && f.equals(g) == x.equals(y) && f.isDefinedAt(e) == x.containsKey(e);
        assert outcome(() -> f.apply(e), JMLNoSuchElementException.class).equals(x.containsKey(e) ? x.get(e) : "refused");
        assert sorted(f.domain()).equals(sorted(x.keySet()));
        assert sorted(f.range()).equals(sorted(new HashSet<>(x.values())));
        assert f.extendUnion(g).equals(modelOf(joined)) && f.clashReplaceUnion(g, 9).equals(modelOf(clashed));
        assert f.compose(g).equals(modelOf(composed));
        boolean isDisjoint = Collections.disjoint(x.keySet(), y.keySet());
        assert outcome(() -> f.disjointUnion(g), JMLMapException.class).equals(isDisjoint ? modelOf(joined) : "refused");
        Set<Map.Entry<Integer, Integer>> pairs = new HashSet<>(x.entrySet());
        pairs.addAll(y.entrySet());
        JMLEqualsToEqualsRelation<Integer, Integer> both = f.union(g);
        assert both.int_size() == pairs.size() && both.isaFunction() == (pairs.size() == joined.size());
        assert both.has(e, 1) == pairs.contains(Map.entry(e, 1)) && both.inverse().has(1, e) == both.has(e, 1);
        assert both.toFunction().int_size() == joined.size() && !both.remove(e, 1).has(e, 1);
        assert f.inverseElementImage(e).int_size() == Collections.frequency(x.values(), e);
        x.remove(e);
        assert f.removeDomainElement(e).equals(modelOf(x));
    }

    static void kinds() {
        String twin = new String("a");
        assert !new JMLObjectSet<>("a").has(twin) && new JMLEqualsSet<>("a").has(twin);
        assert !new JMLObjectSet<>("a").equals(new JMLEqualsSet<>("a"));
        assert new JMLObjectToEqualsMap<>("a", "a").has("a", twin) && !new JMLObjectToEqualsMap<>("a", "a").has(twin, "a");
        assert new JMLValueBag<JMLInteger>().insert(null).insert(new JMLInteger(1)).count(null) == 1;
        Object[] array = {"a", "b"};
        JMLObjectSequence<Object> sequence = JMLObjectSequence.convertFrom(array);
        array[0] = sequence.toArray()[1] = "changed";
        assert sequence.toString().equals("(<a, b>)") && sequence.toSet().toString().equals("{a, b}");
        JMLObjectSequenceEnumerator<Object> elements = sequence.elements();
        Object start = elements.clone();
        assert elements.equals(start) && elements.nextElement() == "a" && !elements.equals(start);
        assert new JMLEnumerationToIterator<>(elements).next() == "b" && elements.hasMoreElements();
        assert new JMLInteger(7).remainderBy(new JMLInteger("4")).negated().intValue() == -3;
        assert new JMLLong(1).compareTo(new JMLLong(2)) < 0 && !new JMLLong(1).equals(new JMLInteger(1));
        assert new JMLDouble(-0.0).equals(JMLDouble.ZERO) && new JMLDouble(Double.NaN).equals(new JMLDouble(0.0 / 0));
        assert JMLDouble.approximatelyEqualTo(1000, 1001, 0.01) && !JMLDouble.withinEpsilonOf(1000, 1001, 0.01);
    }

    public static void main(String[] args) {
        for (int round = 0; round < 100; round++) {
            List<Integer> a = draw();
            List<Integer> b = draw();
            Integer e = RANDOM.nextInt(3);
            sequences(a, b, e);
            sets(a, b, e);
            bags(a, b, e);
            maps(mapOf(a), mapOf(b), e);
        }
        kinds();
        System.out.println("agreed");
    }
}
