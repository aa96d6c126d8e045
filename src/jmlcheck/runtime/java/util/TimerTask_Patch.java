package java.util;

import jmlcheck.vm.Internal;

/** Timer.purge reads the state without the task's lock, which is no race of the program's. */
abstract class TimerTask_Patch {
    @Internal int state;
}
