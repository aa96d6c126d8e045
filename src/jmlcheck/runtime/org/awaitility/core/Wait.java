package org.awaitility.core;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.time.Duration;
import jmlcheck.vm.Clock;
import jmlcheck.vm.Internal;
import jmlcheck.vm.Refusal;
import jmlcheck.vm.Rounds;
import jmlcheck.vm.TestRun;
import jmlcheck.vm.Topics;
import jmlcheck.vm.Vm;
import jmlcheck.vm.Waits;
import org.awaitility.Duration_Patch;

/**
 * One wait for a condition. While other threads can move, it polls at any moment, and a poll that
 * fails leaves no trace in the state. Its time passes only while the program is at rest.
 */
final class Wait {
    /** Longer waits get longer intervals. It also keeps a round's guard shorter than any of the user's. */
    private static final int MOST_ROUNDS = 900;

    private final ConditionAwaiter_Patch awaiter;
    private final ConditionEvaluator_Patch condition;
    private final ConditionSettings_Patch settings;
    private final ConditionEvaluationHandler_Patch handler;
    private final Catcher catcher;
    private final long limit;
    private final long hold;
    private final boolean hasListener;
    private final boolean failsFast;
    /** In Awaitility 2 a condition gives a boolean, and a time-out has no cause. */
    private final boolean isVersion2;

    /** A duration of either version. */
    private Object interval;
    private long waited;
    private int rounds;

    Wait(ConditionAwaiter_Patch awaiter, ConditionEvaluator_Patch condition, ConditionSettings_Patch settings,
            ConditionEvaluationHandler_Patch handler) throws Throwable {
        this.awaiter = awaiter;
        this.condition = condition;
        this.settings = settings;
        this.handler = handler;
        limit = nanos(call(settings, "getMaxWaitTime"));
        hold = nanos(call(settings, "getHoldPredicateTime"));
        hasListener = call(settings, "getConditionEvaluationListener") != null;
        failsFast = call(settings, "getFailFastCondition") != null;
        interval = call(settings, "getPollDelay");
        isVersion2 = !(interval instanceof Duration) && find(condition, "eval", 1).getReturnType() == boolean.class;
        catcher = settings.shouldCatchUncaughtExceptions() ? new Catcher(isVersion2 ? null : settings) : null;
        if (nanos(call(settings, "getMinWaitTime")) > 0) {
            // No thread is slow enough on every schedule.
            throw Refusal.of("Awaitility's least time to wait (atLeast, between)");
        }
    }

    void run() throws Throwable {
        Vm.assumption("Awaitility evaluates a condition in the thread that waits for it.");
        if (hasListener) {
            handler.start();
        }
        Thread.UncaughtExceptionHandler usual = catcher == null ? null : Thread.getDefaultUncaughtExceptionHandler();
        if (catcher != null) {
            Thread.setDefaultUncaughtExceptionHandler(catcher);
        }
        try {
            pollUntilOver();
        } finally {
            if (catcher != null) {
                Thread.setDefaultUncaughtExceptionHandler(usual);
                catcher.finish();
            }
        }
    }

    private void pollUntilOver() throws Throwable {
        int mode = Waits.within(Vm.TIMED, limit);
        boolean isEndless = mode == 0;
        boolean isGuard = mode >= Vm.GUARD;
        boolean isLast = false;
        Clock.Deadline end = isEndless ? null : Clock.after(limit);
        pass(nanos(interval));
        while (catcher == null || catcher.caught == null) {
            Throwable[] ignored = {null};
            if (holds(ignored) && (hold == 0 || stillHolds(ignored))) {
                return;
            }
            boolean hasThreads = !TestRun.isSequential();
            if (isLast || (hasThreads && !isGuard && !isEndless && Vm.choose(0, 1) == 1)) {
                Clock.reach(end);
                throw timeOut(ignored[0]);
            }
            boolean needsRest = isGuard || Vm.tracked(Topics.CLOCK);
            if (hasThreads && (!needsRest || Vm.choose(0, 1) == 0)) {
                Rounds.awaitTurn(0);
                Clock.reach(null);
                Vm.pause();
            } else if (isEndless || waited < limit) {
                restOneRound(isEndless);
            } else {
                // The shorter time-outs of other threads run out first.
                Waits.awaitNothing(mode);
                isLast = true;
            }
        }
    }

    private void restOneRound(boolean isEndless) throws Throwable {
        if (!TestRun.isSequential()) {
            // Timers that are past their bound wait in the same way, and take turns with this thread.
            Waits.awaitNothing((rounds + 1) * Vm.GUARD);
        }
        if (rounds > 0 && !TestRun.isSequential() && !TestRun.isInDaemon() && !Vm.isLastToMove()) {
            // Threads that run for ever may still show the condition at another moment.
            return;
        }
        if (rounds < MOST_ROUNDS) {
            rounds++;
            interval = call(call(settings, "getPollInterval"), "next", rounds, interval);
            long length = Math.max(nanos(interval), isEndless ? 0 : limit / MOST_ROUNDS + 1);
            waited += length;
            pass(length);
        }
    }

    private boolean stillHolds(Throwable[] ignored) throws Throwable {
        pass(hold);
        return holds(ignored);
    }

    /** Notes an exception that only counts as `not yet`. */
    private boolean holds(Throwable[] ignored) throws Throwable {
        if (failsFast) {
            awaiter.executeFailFastConditionIfDefined();
        }
        ConditionEvaluationResult_Patch result;
        try {
            if (isVersion2) {
                return (Boolean) call(condition, "eval", interval);
            }
            result = interval instanceof Duration own ? condition.eval(own) : condition.eval((Duration_Patch) interval);
        } catch (Throwable thrown) {
            if (!isIgnored(thrown)) {
                throw thrown;
            }
            return notYet(thrown, ignored);
        }
        if (result.getThrowable() != null) {
            throw result.getThrowable();
        }
        return result.isSuccessful() || notYet(result.getTrace(), ignored);
    }

    private boolean isIgnored(Throwable thrown) {
        if (isVersion2) {
            return thrown instanceof Exception exception && settings.shouldExceptionBeIgnored(exception);
        }
        return settings.shouldExceptionBeIgnored(thrown);
    }

    private boolean notYet(Throwable thrown, Throwable[] ignored) throws Throwable {
        ignored[0] = thrown;
        if (hasListener && thrown != null) {
            call(handler, "handleIgnoredException", thrown);
        }
        return false;
    }

    private Throwable timeOut(Throwable cause) throws Throwable {
        String why = awaiter.getTimeoutMessage();
        String length = limit % 1_000_000_000 == 0 ? limit / 1_000_000_000 + " seconds" : limit / 1_000_000 + " milliseconds";
        String message = settings.getAlias() == null
                ? why + " within " + length + "."
                : "Condition with alias '" + settings.getAlias() + "' didn't complete within " + length + " because "
                        + Character.toLowerCase(why.charAt(0)) + why.substring(1) + ".";
        call(handler, "handleTimeout", message, false);
        return isVersion2 ? new ConditionTimeoutException_Patch(message) : new ConditionTimeoutException_Patch(message, cause);
    }

    private static void pass(long nanos) {
        if (Vm.tracked(Topics.CLOCK)) {
            Clock.reach(Clock.after(nanos));
        }
    }

    private static long nanos(Object duration) {
        if (duration == null) {
            return 0;
        }
        if (duration instanceof Duration own) {
            return own.getSeconds() >= Long.MAX_VALUE / 1_000_000_000 ? Long.MAX_VALUE : own.toNanos();
        }
        Duration_Patch old = (Duration_Patch) duration;
        return old.getValue() < 0 || old.getTimeUnit() == null ? Long.MAX_VALUE : old.getTimeUnit().toNanos(old.getValue());
    }

    /** For the methods whose types depend on the version. Gives null if this version has no such method. */
    private static Object call(Object receiver, String name, Object... arguments) throws Throwable {
        Method method = find(receiver, name, arguments.length);
        if (method == null) {
            return null;
        }
        try {
            method.setAccessible(true);
            return method.invoke(receiver, arguments);
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
        }
    }

    private static Method find(Object receiver, String name, int parameters) {
        for (Method each : receiver.getClass().getMethods()) {
            if (each.getName().equals(name) && each.getParameterCount() == parameters) {
                return each;
            }
        }
        return null;
    }

    /** Hands what ends another thread to the thread that waits. */
    private static final class Catcher implements Thread.UncaughtExceptionHandler {
        /** Null if it ignores nothing. */
        private final ConditionSettings_Patch settings;
        @Internal private volatile Throwable caught;
        @Internal private volatile boolean isOver;

        Catcher(ConditionSettings_Patch settings) {
            this.settings = settings;
        }

        @Override
        public void uncaughtException(Thread thread, Throwable thrown) {
            if (settings != null && settings.shouldExceptionBeIgnored(thrown)) {
                return;
            }
            Vm.beginAtomic();
            if (isOver) {
                Uncaught.report(thrown);
            }
            caught = thrown;
            Vm.endAtomic();
        }

        void finish() throws Throwable {
            Vm.beginAtomic();
            isOver = true;
            Throwable thrown = caught;
            Vm.endAtomic();
            if (thrown != null) {
                throw thrown;
            }
        }
    }
}
