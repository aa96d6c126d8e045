package org.slf4j;

import org.slf4j.helpers.BasicMarkerFactory_Patch;

/** Has the factory that bindings supply, without looking for one. */
final class MarkerFactory_Patch {
    static IMarkerFactory_Patch MARKER_FACTORY = new BasicMarkerFactory_Patch();
}
