"""The parts that `random_shared_classes` draws its classes from.

Blank lines divide a part into its fields and its methods. `[[a ~ b ~ ?c]]` is a choice, in which
`?` marks a slip. `WRITE{`, `READ{`, `TRY{` and `NONE{` open a section that `}END` closes, and the
class's guard says what those, `WAIT`, `WAKE_ONE` and `WAKE_ALL` are. A method that starts with `+`
is always taken, and `ATOMIC` is the modifier in some classes. No two parts share a field.
"""

_SPLIT = "[[ ~ ?}END WRITE{]]"
_WRITE = "[[WRITE ~ ?READ ~ ?NONE]]{"
_READ = "[[READ ~ WRITE ~ ?NONE]]{"

GUARDED = {
    "pair": f"""
        [[ ~ volatile]] int a, b;
        //@ invariant a == b;
        //@ [[constraint a >= \\old(a) - 1 ~ invariant a >= 0 ~ ?invariant a < 3
            ~ ?invariant a < 5]];

        +//@ assignable [[a, b ~ \\everything ~ ?a]];
        //@ ensures a == \\old(a) + 1 [[ ~ && \\result == b]];
        ATOMIC int up() {{ {_WRITE}
            a++; {_SPLIT}
            b++;
            return b; }}END }}

        //@ requires [[a > 0 ~ ?true]];
        //@ ensures b == \\old(b) - 1;
        ATOMIC void down() {{ {_WRITE}
            a--; {_SPLIT}
            b--; }}END }}

        //@ ensures \\result <==> \\old(a) > 0;
        ATOMIC boolean downIfAny() {{ WRITE{{
            if (a == 0) return false; {_SPLIT}
            a--;
            b--;
            return true; }}END }}

        //@ ensures \\result == 0;
        ATOMIC /*@ pure @*/ int gap() {{ int seen; {_READ}
            seen = a; [[ ~ ?}}END READ{{]]
            return seen - b; }}END }}

        //@ ensures [[\\result >= 0 ~ \\result == a]];
        ATOMIC /*@ pure @*/ int peek() {{ [[READ ~ NONE]]{{
            return a; }}END }}

        //@ ensures [[\\result ==> a > 0 ~ ?\\result]];
        boolean tryUp() {{ TRY{{
            a++;
            b++;
            return true; }}END
            return false; }}

        //@ signals_only IllegalStateException;
        //@ signals (IllegalStateException e) a == [[\\old(a) ~ ?0]];
        //@ ensures a <= 2;
        ATOMIC void upToTwo() {{ WRITE{{ [[ ~ ?a++; b++;]]
            if (a >= 2) throw new [[IllegalStateException ~ ?ArithmeticException]]();
            a++;
            b++; }}END }}

        void check() {{ int seen; READ{{
            seen = a; [[ ~ ?}}END READ{{]]
            if (seen != b) throw new IllegalStateException(); }}END }}

        //@ ensures a >= [[0 ~ \\old(a) + 1 ~ ?\\old(a) + 3]];
        void upTwice() {{ WRITE{{ a++; b++; }}END
            WRITE{{ a++; b++; }}END }}
        """,
    "memo": f"""
        [[ ~ volatile]] int value, cached, hits;
        //@ invariant cached == 0 || cached == value + 1;

        +//@ ensures \\result == value + 1;
        ATOMIC int lookUp() {{ READ{{ [[ ~ ?hits++;]]
            if (cached != 0) return cached; }}END
            [[WRITE ~ ?READ]]{{
            cached = value + 1;
            return cached; }}END }}

        +//@ ensures value == (x ? 1 : 2);
        ATOMIC void set(boolean x) {{ {_WRITE}
            value = x ? 1 : 2; {_SPLIT}
            cached = 0; }}END }}

        //@ ensures hits == \\old(hits) + 1;
        ATOMIC int hit() {{ [[WRITE ~ READ]]{{
            return ++hits; }}END }}

        //@ ensures \\result == value;
        int nested() {{ [[READ ~ WRITE]]{{ [[ ~ ?set(true);]]
            return inner(); }}END }}
        private int inner() {{ READ{{ return value; }}END }}
        """,
    "list": f"""
        final ArrayList<Integer> list = new ArrayList<>();
        //@ invariant list.size() <= 2;
        //@ invariant (\\forall int i; 0 <= i && i < list.size(); list.get(i) > 0);

        +//@ requires [[x > 0 ~ ?x >= 0]];
        //@ assignable list;
        //@ ensures list.size() == \\old(list.size()) + (\\result ? 1 : 0);
        ATOMIC boolean append(int x) {{ WRITE{{
            if (list.size() [[>= ~ ?>]] 2) return false; {_SPLIT}
            return list.add(x); }}END }}

        //@ ensures (\\forall int i; 0 <= i && i < list.size();
        //@     list.get(i).equals(\\old(list.get(i + [[1 ~ ?0]]))));
        ATOMIC int shift() {{ WRITE{{
            if (list.isEmpty()) [[return 0 ~ throw new NoSuchElementException()]]; {_SPLIT}
            return list.remove(0); }}END }}

        //@ ensures \\fresh(\\result) && \\result.size() == list.size();
        ATOMIC List<Integer> copy() {{ {_READ}
            return [[new ArrayList<>(list) ~ ?list]]; }}END }}

        //@ requires [[!list.isEmpty() ~ ?true]];
        //@ ensures \\result > 0;
        ATOMIC /*@ pure @*/ int head() {{ {_READ}
            return list.get(0); }}END }}
        """,
    "stock": f"""
        int stock = [[0 ~ 1]];
        //@ invariant stock >= 0;

        +int sell() {{ WRITE{{
            if (stock == 0) throw new IllegalStateException();
            return [[--stock ~ --stock * 0]]; }}END }}

        +void recount([[ ~ boolean x]]) {{ int had; WRITE{{
            had = stock + [[0 ~ 1]];
            stock = 0; {_SPLIT}
            stock += had; }}END }}

        int buy() {{ WRITE{{ return ++stock; }}END }}

        boolean isSoldOut() {{ READ{{ return stock == 0; }}END }}
        """,
    "owner": """
        /*@ nullable @*/ Thread owner; int depth;
        //@ invariant (owner == null) == (depth == 0);
        //@ invariant depth <= [[9 ~ ?1 ~ ?2]];

        +//@ ensures \\result ==> depth > 0;
        ATOMIC boolean own() { WRITE{
            if (owner != null && owner != Thread.currentThread()) return false;
            owner = Thread.currentThread();
            depth++;
            return true; }END }

        //@ signals (IllegalStateException e) [[true ~ ?depth == 0]];
        ATOMIC void disown() { WRITE{
            if (owner != Thread.currentThread()) throw new IllegalStateException();
            if (--depth == 0) owner = null; }END }

        //@ ensures [[\\result ==> depth > 0 ~ ?\\result <==> depth > 0]];
        ATOMIC boolean isMine() { READ{
            return owner == Thread.currentThread(); }END }
        """,
    "visitors": """
        final ThreadLocal<int[]> mine = ThreadLocal.withInitial(() -> new int[1]);
        int visitors, visits;
        //@ invariant visitors <= [[visits ~ ?1 ~ ?2]];

        +//@ ensures [[\\result <= visits ~ ?\\result == visits ~ ?\\result < 3]];
        ATOMIC int visit() { WRITE{
            if (mine.get()[0]++ == 0) visitors++;
            visits++;
            return mine.get()[0]; }END }

        //@ ensures \\result [[<= visits ~ ?== visits ~ ?< 2]];
        ATOMIC int mine() { READ{ return mine.get()[0]; }END }

        ATOMIC void leave() { mine.remove(); }
        """,
    "crowd": """
        final AtomicInteger inside = new AtomicInteger();
        [[ ~ volatile]] int rounds;

        +//@ ensures \\result <= [[3 ~ ?2 ~ ?1]];
        int browse() { [[READ ~ NONE]]{
            int seen = inside.incrementAndGet();
            inside.decrementAndGet();
            return seen; }END }

        //@ ensures \\result == 0;
        int exclude() { [[WRITE ~ ?TRY]]{
            rounds++;
            if (rounds > 0) return inside.get(); }END
            return 0; }

        //@ ensures rounds >= \\old(rounds) + 1;
        ATOMIC void round() { int next; WRITE{
            next = rounds + 1;
            if (next < [[9 ~ ?2 ~ ?3 ~ ?4]]) { rounds = next; return; } }END
            WRITE{ rounds = next; }END }
        """,
    "locks": """
        final Object second = new Object();
        int left = 1, right;
        //@ invariant left >= 0 && right >= 0;

        +//@ ensures left + right == [[1 ~ \\old(left + right)]];
        ATOMIC void toRight() { WRITE{ synchronized (second) {
            if (left > 0) { left--; right++; } } }END }

        ATOMIC void toLeft() { [[WRITE{ synchronized (second) { if (right > 0) { right--; left++; }
            } }END ~ ?synchronized (second) { WRITE{ left += right; right = 0; }END }]] }

        //@ ensures \\result == right;
        ATOMIC int right() { synchronized (second) { return right; } }

        //@ ensures \\result == 1;
        ATOMIC int sum() { int seen; READ{ seen = left; [[ ~ ?}END NONE{]]
            synchronized (second) { return seen + right; } }END }
        """,
}

_LOOP = "[[while ~ ?if]]"
_WAKE = "[[WAKE_ALL ~ ?WAKE_ONE ~ ?]]"

WAITING = {
    "buffer": f"""
        int count; final int room = [[1 ~ 2]];
        //@ invariant 0 <= count && count <= room;

        +//@ ensures count == \\old(count) + 1;
        ATOMIC void put() throws InterruptedException {{ WRITE{{
            {_LOOP} (count == room) WAIT;
            count++;
            [[ ~ ?if (count == 1)]] {_WAKE}; }}END }}

        +//@ ensures count == \\old(count) - 1;
        ATOMIC void take() throws InterruptedException {{ WRITE{{
            {_LOOP} (count == 0) WAIT; {_SPLIT}
            count--;
            {_WAKE}; }}END }}

        //@ ensures count == 0 && \\result == \\old(count);
        ATOMIC int drain() {{ WRITE{{
            int had = count;
            count = 0;
            {_WAKE};
            return had; }}END }}

        //@ ensures \\result == count;
        ATOMIC /*@ pure @*/ int count() {{ {_READ} return count; }}END }}
        """,
    "tokens": """
        int tokens;
        //@ invariant tokens >= 0;

        +int spend() throws InterruptedException { WRITE{
            while (tokens == 0) WAIT;
            if (--tokens > 0) [[WAKE_ONE ~ WAKE_ALL ~ ?]];
            return [[0 ~ tokens]]; }END }

        +void earn(boolean x) { WRITE{
            tokens += x ? 2 : 1;
            [[ ~ ?if (x) ~ ?if (tokens == 1) ~ ?if (tokens != 3)]] [[WAKE_ONE ~ WAKE_ALL]]; }END }

        void lend() { int had; WRITE{ had = tokens; tokens = 0; }END
            WRITE{ tokens += had; [[WAKE_ALL ~ ?WAKE_ONE ~ ?]]; }END }
        """,
    "gate": f"""
        boolean isOpen; int passed;

        +//@ [[ ~ when isOpen;]]
        //@ ensures isOpen && passed == \\old(passed) + 1;
        ATOMIC void pass() throws InterruptedException {{ WRITE{{
            [[{{}} ~ ?WAIT;]] {_LOOP} (!isOpen) WAIT;
            passed++; [[ ~ WAKE_ONE;]] }}END }}

        +//@ ensures isOpen;
        ATOMIC void open() {{ WRITE{{
            isOpen = true;
            [[WAKE_ALL ~ WAKE_ONE ~ ?]]; }}END }}

        //@ assignable isOpen;
        ATOMIC void shut() {{ WRITE{{ isOpen = false; }}END }}

        //@ ensures \\result [[==> ~ <==>]] isOpen;
        boolean glance() throws InterruptedException {{ WRITE{{
            if (!isOpen) WAIT_A_WHILE;
            return [[isOpen ~ ?true]]; }}END }}
        """,
    "barrier": f"""
        int arrived, generation; final int parties = [[2 ~ 3]];
        //@ invariant arrived < parties;

        +//@ ensures generation > 0;
        int arrive() throws InterruptedException {{ WRITE{{
            int own = generation;
            if (++arrived == parties) {{
                arrived = 0; generation++;
                {_WAKE}; }}
            {_LOOP} ([[own == generation ~ ?arrived != 0]]) WAIT;
            return own; }}END }}

        //@ ensures \\result < [[parties ~ ?2]];
        int arrived() {{ {_READ} return arrived; }}END }}
        """,
    "turn": f"""
        boolean isBusy; int turns;

        +//@ ensures \\result > 0;
        ATOMIC int turn(boolean x) throws InterruptedException {{ WRITE{{
            {_LOOP} (isBusy) WAIT;
            isBusy = true; }}END
            int own = ++turns; [[ ~ ?if (x && own == 1) return own; ~ ?if (own == 3) return own;]]
            WRITE{{ isBusy = false;
            [[WAKE_ALL ~ WAKE_ONE ~ ?]]; }}END
            return own; }}

        //@ ensures !isBusy;
        void awaitFree() throws InterruptedException {{ WRITE{{
            {_LOOP} (isBusy) WAIT; }}END }}
        """,
}

UNGUARDED = {
    "cas": """
        final AtomicInteger level = new AtomicInteger();
        //@ invariant 0 <= level.get() && level.get() <= [[2 ~ ?1]];

        +//@ ensures level.get() == \\old(level.get()) + (\\result ? 1 : 0);
        ATOMIC boolean raise() { while (true) {
            int seen = level.get();
            if (seen == 2) return false;
            [[if (level.compareAndSet(seen, seen + 1)) ~ ?level.compareAndSet(seen, seen + 1);
                ~ ?level.set(seen + 1); ~ ?level.incrementAndGet();]] return true; } }

        //@ ensures \\result ==> level.get() == \\old(level.get()) - 1;
        ATOMIC boolean lower() {
            int seen = level.get();
            return seen > 0 && level.compareAndSet(seen, seen - 1); }

        //@ requires level.get() > 0;
        void use() { level.[[updateAndGet(v -> Math.max(v - 1, 0)) ~ ?decrementAndGet()]]; }

        //@ ensures \\result == \\old(level.get());
        ATOMIC int reset() { [[return level.getAndSet(0);
            ~ ?int seen = level.get(); level.set(0); return seen;]] }

        //@ ensures \\result == level.get();
        ATOMIC /*@ pure @*/ int level() { return level.get(); }
        """,
    "flag": """
        volatile boolean isReady; [[volatile ~ ?]] int data;
        //@ invariant isReady ==> data > 0;

        +//@ ensures isReady [[ ~ && data == (x ? 1 : 2)]];
        ATOMIC void publish(boolean x) { [[ ~ ?isReady = true;]]
            data = x ? 1 : 2;
            isReady = true; }

        //@ ensures \\result != 0;
        int read() { return isReady ? data : [[-1 ~ ?data]]; }

        //@ ensures \\result > 0;
        int spin() { while (!isReady) Thread.onSpinWait();
            return data; }

        void same() { int seen = data;
            if (seen [[> 0 && data == 0 ~ ?!= data]]) throw new IllegalStateException(); }
        """,
    "stack": """
        static final class Node { int item; /*@ nullable @*/ volatile Node next; }
        final AtomicReference<Node> top = new AtomicReference<>(), spare = new AtomicReference<>();

        +//@ ensures top.get() != null;
        /*@ atomic @*/ void push([[ ~ boolean x]]) {
            Node node = spare.get() == null ? null : spare.getAndSet(null), below;
            if (node == null) node = new Node();
            node.item++;
            do { node.next = below = top.get(); }
            while (!top.compareAndSet(below, node) [[ ~ ?&& false]]); }

        +//@ ensures \\result == 0 <==> \\old(top.get()) == null;
        /*@ atomic @*/ int pop() { while (true) {
            Node node = top.get();
            if (node == null) return 0;
            if ([[top.compareAndSet(node, node.next) ~ ?top.getAndSet(node.next) != null]]) {
                [[ ~ ?spare.set(node);]]
                return 1; } } }
        """,
    "permits": """
        final Semaphore permits = new Semaphore([[1 ~ 2 ~ ?3]], [[false ~ true]]);
        final AtomicInteger users = new AtomicInteger();
        //@ invariant users.get() <= 2;

        +//@ ensures \\result <= 2;
        int work(boolean x) throws InterruptedException { permits.acquire();
            int seen = users.incrementAndGet();
            users.decrementAndGet(); [[ ~ ?if (x) return 0; ~ ?if (x) permits.release();]]
            permits.release();
            return seen; }

        //@ ensures [[true ~ ?\\result]];
        ATOMIC boolean probe() { if (!permits.tryAcquire()) return false;
            permits.release();
            return true; }

        //@ ensures \\result >= [[0 ~ ?1]];
        int free() { return permits.availablePermits(); }

        void both() throws InterruptedException {
            [[permits.acquire(); permits.release(); ~ ?permits.acquire(2); permits.release(2);
                ~ ?permits.acquire(); permits.acquire(); permits.release(2);]] }
        """,
    "map": """
        final ConcurrentHashMap<Integer, Integer> map = new ConcurrentHashMap<>([[ ~ 2]]);
        [[ ~ { map.put(1, 1); } ~ { map.put(17, 1); }]]
        volatile int runs;
        //@ invariant [[!map.containsKey(3) ~ map.getOrDefault(1, 1) > 0 ~ ?map.size() < 2]];

        +//@ ensures [[true ~ map.containsKey(1)
            ~ map.get(1) == \\old(map.getOrDefault(1, 0)) + 1]];
        ATOMIC void count() { [[map.merge(1, 1, Integer::sum)
            ~ map.compute(1, (k, v) -> v == null ? 1 : v + 1)
            ~ ?map.put(1, map.getOrDefault(1, 0) + 1)]]; }

        //@ ensures \\result ==> map.containsKey(2);
        ATOMIC boolean claim() { return [[map.putIfAbsent(2, 1) == null ~ map.put(2, 1) == null
            ~ ?!map.containsKey(2) && (map.put(2, 1) == null || true)]]; }

        //@ ensures [[true ~ \\result ==> !map.containsKey(1)]];
        ATOMIC boolean forget() { return [[map.remove(1) != null ~ map.remove(1, 1)
            ~ map.computeIfPresent(1, (k, v) -> null) != null ~ map.replace(1, 1, 2)]]; }

        //@ ensures \\result >= 0;
        ATOMIC int get() { return [[map.getOrDefault(1, 0)
            ~ map.containsKey(1) ? map.get(1) : 0]]; }

        //@ ensures \\result >= [[0 ~ ?1]];
        ATOMIC int size() { return [[map.size() ~ map.isEmpty() ? 0 : 1]]; }

        //@ ensures \\result;
        boolean isCounted() { return [[!map.containsKey(1) || map.size() > 0
            ~ map.isEmpty() || map.keySet().iterator().hasNext() ~ map.size() <= 3]]; }

        //@ ensures \\result >= 0;
        ATOMIC int total() { int sum = 0;
            for (int each : map.values()) sum += each;
            return sum; }

        //@ ensures \\result <= [[9 ~ ?1]];
        ATOMIC int load() { return map.computeIfAbsent([[1 ~ 2]], k -> [[++runs ~ runs + 1]]); }

        //@ ensures \\result;
        boolean isLoaded() { return runs == 0 || map.containsKey(1) || map.containsKey(2); }

        ATOMIC void sweep() { map.[[clear() ~ putAll(Map.of(2, 2)) ~ replaceAll((k, v) -> 1)]]; }
        """,
    "queue": """
        final Queue<Integer> queue = new [[ConcurrentLinkedQueue<>() ~ ConcurrentLinkedDeque<>()
            ~ LinkedBlockingQueue<>() ~ ArrayBlockingQueue<>(2)]];
        //@ invariant [[!queue.contains(0) ~ ?queue.size() < 3]];

        +//@ ensures [[true ~ !queue.isEmpty() ~ \\result ==> queue.size() > \\old(queue.size())]];
        ATOMIC boolean offer() { return [[ ~ queue.isEmpty() &&]] queue.offer(1); }

        //@ ensures \\result >= 0;
        ATOMIC int poll() { [[Integer got = queue.poll(); return got == null ? 0 : got;
            ~ ?return queue.isEmpty() ? 0 : queue.poll();]] }

        ATOMIC void rotate() { Integer got = queue.poll();
            if (got != null) queue.offer(2); }

        //@ ensures \\result >= 0;
        ATOMIC int length() { return [[queue.size() ~ queue.peek() == null ? 0 : 1
            ~ queue.toArray().length]]; }

        ATOMIC boolean cancel() { return queue.remove([[1 ~ 2]]); }
        """,
    "handoff": """
        final BlockingQueue<Integer> slots = new [[ArrayBlockingQueue<>(1) ~ SynchronousQueue<>()
            ~ LinkedBlockingQueue<>(1)]];

        +void give() throws InterruptedException { slots.[[put ~ offer ~ ?add]](1); }

        +//@ ensures \\result == 1;
        int receive() throws InterruptedException { return slots.[[take() ~ ?remove()]]; }

        void borrow() throws InterruptedException { int got = slots.take();
            slots.[[put ~ ?add]](got); }
        """,
    "set": """
        final Collection<Integer> set = [[new CopyOnWriteArraySet<>() ~ new CopyOnWriteArrayList<>()
            ~ ConcurrentHashMap.newKeySet() ~ Collections.synchronizedSet(new TreeSet<>())]];

        +//@ ensures [[set.contains(x ? 1 : 2) ~ \\result || set.contains(x ? 1 : 2)]];
        ATOMIC boolean join(boolean x) {
            return [[ ~ !set.contains(x ? 1 : 2) &&]] set.add(x ? 1 : 2); }

        //@ ensures [[true ~ ?set.isEmpty()]];
        ATOMIC boolean quit() { return set.remove(1); }

        //@ ensures \\result;
        boolean isSeen() { return !set.contains(2) || [[set.contains(2) ~ !set.isEmpty()]]; }

        //@ ensures \\result < [[9 ~ ?2]];
        ATOMIC int members() { int seen = 0;
            for (int each : set) seen++;
            return seen; }
        """,
    "future": """
        final CompletableFuture<Integer> answer = new CompletableFuture<>();
        final AtomicInteger heard = new AtomicInteger();
        final CompletableFuture<Integer> derived = answer.[[thenApply(v -> v + 1) ~ copy()
            ~ handle((v, e) -> heard.incrementAndGet()) ~ thenCombine(answer, Integer::sum)]];
        //@ invariant [[derived.isDone() ==> answer.isDone()
            ~ ?derived.isDone() == answer.isDone()]];

        +//@ ensures [[answer ~ ?derived]].isDone();
        ATOMIC boolean settle([[ ~ boolean x]]) { return [[answer.complete(1)
            ~ ?!answer.isDone() && (answer.complete(1) || true)]]; }

        //@ ensures answer.isDone();
        ATOMIC boolean spoil() {
            return answer.[[cancel(false) ~ completeExceptionally(new Error()) ~ complete(2)]]; }

        //@ signals_only [[CompletionException, CancellationException ~ ?\\nothing]];
        //@ ensures \\result > 0;
        ATOMIC int await() { return [[answer ~ derived]].[[join() ~ getNow(1)]]; }

        //@ ensures [[true ~ answer.isDone() ==> heard.get() > 0]];
        void listen() { answer.whenComplete((v, e) -> heard.incrementAndGet()); }

        //@ ensures \\result;
        boolean isInOrder() { return [[!derived.isDone() || answer.isDone()
            ~ ?!answer.isDone() || derived.isDone()]]; }
        """,
    "task": """
        volatile int made;
        final FutureTask<Integer> task = new FutureTask<>(() -> ++made);
        final CountDownLatch started = new CountDownLatch([[1 ~ 2]]);
        //@ invariant made <= 1;

        +//@ ensures [[true ~ ?task.isDone()]];
        ATOMIC void start() { started.countDown();
            task.run(); }

        //@ signals_only Exception, CancellationException;
        //@ ensures \\result == 1;
        ATOMIC int result() throws Exception { [[ ~ task.run();]] return task.get(); }

        //@ ensures [[started.getCount() == 0 ~ ?made == 1]];
        void awaitStart() throws InterruptedException { started.await(); }

        //@ ensures \\result ==> [[task.isDone() ~ ?made == 0]];
        ATOMIC boolean abandon() { return task.cancel(false); }
        """,
}
