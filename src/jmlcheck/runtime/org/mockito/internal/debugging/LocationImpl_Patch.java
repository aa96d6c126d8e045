package org.mockito.internal.debugging;

import jmlcheck.vm.Replaces;
import org.mockito.internal.model.CallPlace;

/** The location of earlier releases. */
class LocationImpl_Patch {
    private final CallPlace place;

    static {}

    @Replaces
    public LocationImpl_Patch() {
        place = CallPlace.here();
    }

    public String getSourceFile() {
        return place.getSourceFile();
    }

    @Override
    public String toString() {
        return place.toString();
    }
}
