package jmlcheck.harness;

import jmlcheck.vm.Quiet;
import jmlcheck.vm.Vm;

/** All that can be seen of the object once its calls have ended, as one number. */
final class FinalState {
    private static final int MOST_CALLS = 16;

    /** The results that other threads could still change, or whose identity matters. */
    @Quiet private static Link results;

    private FinalState() {}

    static void keep(Object result, int thread, int index) {
        results = Link.with(results, thread * MOST_CALLS + index, result);
    }

    static int of(Scenario scenario) {
        int state = Catalog.instance(FinalState.class);
        state = with(state, Catalog.stateTitle(), scenario.tryState());
        for (Link each = Scenario.shared; each != null; each = each.next) {
            state = with(state, Catalog.sharedTitle(each.key), scenario.tryArgument(each.value));
        }
        for (int index = 0; index < Menu.size(Menu.QUERIES); index++) {
            int call = Menu.call(Menu.QUERIES, index);
            // One that would wait has no answer, in a serial run too.
            int answer = scenario.tryCall(call);
            state = answer < 0 ? state : with(state, Catalog.queryTitle(call), answer);
        }
        for (Link each = results; each != null; each = each.next) {
            int first = Link.keyOf(results, each.value);
            boolean isRepeated = first != each.key && Catalog.hasIdentity(each.value.getClass());
            int contents = isRepeated ? Catalog.resultTitle(first) : scenario.tryShared(each.value);
            state = with(state, Catalog.resultTitle(each.key), contents);
        }
        return state;
    }

    private static int with(int state, int title, int contents) {
        if (contents < 0) {
            Vm.incomplete(Catalog.whyNotCompared(title));
            return state;
        }
        return Catalog.withPart(state, Catalog.titled(title, contents), true);
    }

    // For the scenario's subclass.

    static int answer(int call) {
        try {
            return Contents.ofResult(Scenario.current.perform(call, null));
        } catch (Throwable thrown) {
            return Catalog.thrown(thrown.getClass());
        }
    }

    static int ofTarget() {
        return Scenario.target == null ? Catalog.instance(FinalState.class) : Contents.ofState(Scenario.target);
    }

    static int withStatic(int state, Object value, String name) {
        return Catalog.withPart(state, Catalog.titled(Catalog.title(name), Contents.ofStatic(value)), true);
    }
}
