package jmlcheck.harness;

import jmlcheck.vm.Vm;

/** The calls that this search offers. */
final class Menu {
    /** The search's parameter. */
    private static final int MENU = 12;

    // The parts of a menu, as protocol.Course describes them.
    static final int MAKERS = 0;
    static final int PREFIX = 1;
    static final int CLIENTS = 2;
    static final int QUERIES = 3;
    static final int FURTHER = 4;

    private Menu() {}

    static int number() {
        return Vm.parameter(MENU);
    }

    static int size(int course) {
        return Catalog.offered(Vm.parameter(MENU), course);
    }

    static int call(int course, int index) {
        return Catalog.offer(Vm.parameter(MENU), course, index);
    }
}
