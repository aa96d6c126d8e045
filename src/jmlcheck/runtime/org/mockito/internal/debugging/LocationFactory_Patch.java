package org.mockito.internal.debugging;

import org.mockito.internal.model.CallPlace;
import org.mockito.invocation.Location_Patch;

/** From Mockito 4.9 on, all locations come from here. */
class LocationFactory_Patch {
    static {}

    public static Location_Patch create(boolean isInline) {
        return CallPlace.here();
    }
}
