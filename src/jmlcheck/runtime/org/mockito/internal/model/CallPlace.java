package org.mockito.internal.model;

import jmlcheck.vm.Mocks;
import jmlcheck.vm.Topics;
import jmlcheck.vm.Vm;
import org.mockito.invocation.Location_Patch;

/** The line that called Mockito. It is no part of the state until the program asks for one. */
public final class CallPlace implements Location_Patch {
    private static final CallPlace UNKNOWN = new CallPlace(null);

    /** As {@link Vm#frame} gives it: the class, the method, the file and the line. */
    private final String[] frame;

    private CallPlace(String[] frame) {
        this.frame = frame;
    }

    public static CallPlace here() {
        String[] frame;
        for (int depth = 0; Vm.tracked(Topics.MOCK_PLACES) && (frame = Vm.frame(depth)) != null; depth++) {
            if (frame.length > 0 && !Mocks.isMockitos(frame[0])) {
                return new CallPlace(frame);
            }
        }
        return UNKNOWN;
    }

    public String getSourceFile() {
        Vm.track(Topics.MOCK_PLACES);
        return frame == null ? "<unknown source file>" : frame[2];
    }

    @Override
    public String toString() {
        Vm.track(Topics.MOCK_PLACES);
        if (frame == null) {
            return "-> at <<unknown line>>";
        }
        String line = frame[3].equals("-1") ? "" : ":" + frame[3];
        return "-> at " + frame[0] + "." + frame[1] + "(" + frame[2] + line + ")";
    }
}
