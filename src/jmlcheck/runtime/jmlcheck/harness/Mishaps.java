package jmlcheck.harness;

import jmlcheck.harness.Scenario.Client;
import jmlcheck.vm.Quiet;
import jmlcheck.vm.Vm;

/** What may befall a client's call: an interrupt, or a callback that fails or calls back. */
final class Mishaps {
    // As protocol.Mishap numbers them.
    static final int NONE = 0;
    private static final int CALLBACK_FAILS = 1;

    private static final int MOST_CAUSES = 4;

    private Mishaps() {}

    static Object perform(int mishap, int call, Link earlier) throws Throwable {
        // A mishap shows whether a call waited or called back, which is no part of being atomic.
        boolean isCompared = Scenario.looksAtRest() && Vm.parameter(Scenario.THREADS) > 1;
        if (isCompared || !(Vm.currentThread() instanceof Client client)) {
            return Scenario.current.perform(call, earlier);
        }
        return mishap == CALLBACK_FAILS ? withFailure(client, call, earlier) : withInterrupt(client, call, earlier);
    }

    private static Object withFailure(Client client, int call, Link earlier) throws Throwable {
        client.mayFail = true;
        try {
            return Scenario.current.perform(call, earlier);
        } catch (Throwable thrown) {
            // A call that shares another's work shares its failure, which no serial order explains.
            if (client.mayFail && comesOfFailure(thrown)) {
                Vm.reject();
            }
            throw thrown;
        } finally {
            client.mayFail = false;
        }
    }

    private static boolean comesOfFailure(Throwable thrown) {
        Throwable cause = thrown;
        for (int depth = 0; depth < MOST_CAUSES && cause != null; depth++) {
            if (Failures.isFromClient(cause)) {
                return true;
            }
            cause = cause.getCause();
        }
        return false;
    }

    /** In a serial run another thread moves only while the call waits, so an early one is a choice. */
    private static Object withInterrupt(Client client, int call, Link earlier) throws Throwable {
        Interrupter interrupter = null;
        if (Vm.choose(0, 1) == 0) {
            client.interrupt();
        } else {
            interrupter = new Interrupter(client);
            interrupter.start();
        }
        try {
            return Scenario.current.perform(call, earlier);
        } finally {
            if (interrupter != null) {
                Vm.join(interrupter, 0);
            }
            Thread.interrupted();
        }
    }

    static final class Interrupter extends Thread {
        @Quiet private Thread victim;

        private Interrupter(Thread victim) {
            this.victim = victim;
        }

        @Override
        public void run() {
            victim.interrupt();
        }
    }

    // For stubs.

    static void mayFail() {
        if (Vm.mayChoose() && Vm.currentThread() instanceof Client client && client.mayFail && Vm.choose(0, 1) == 1) {
            client.mayFail = false;
            Vm.narrate("the callback throws");
            throw (RuntimeException) Failures.fromClient(new RuntimeException("from a callback"));
        }
    }

    /** The inner call is part of the outer one's history. */
    static void mayCallBack() {
        if (!(Vm.mayChoose() && Vm.currentThread() instanceof Client client) || client.isInCallback) {
            return;
        }
        int choice = Vm.choose(0, Menu.size(Menu.PREFIX));
        if (choice == 0) {
            return;
        }
        int call = Menu.call(Menu.PREFIX, choice - 1);
        Vm.narrate(Catalog.callBackText(call));
        client.isInCallback = true;
        try {
            Scenario.current.perform(call, null);
        } catch (Throwable thrown) {
            Scenario.current.standingOf(call, thrown);
        } finally {
            client.isInCallback = false;
        }
    }
}
