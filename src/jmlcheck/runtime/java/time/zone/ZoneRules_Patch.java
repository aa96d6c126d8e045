package java.time.zone;

final class ZoneRules_Patch {
    private ZoneOffsetTransitionRule[] lastRules;

    /** The real one caches each year's, and threads would meet in that cache. */
    private ZoneOffsetTransition[] findTransitionArray(int year) {
        ZoneOffsetTransition[] found = new ZoneOffsetTransition[lastRules.length];
        for (int i = 0; i < found.length; i++) {
            found[i] = lastRules[i].createTransition(year);
        }
        return found;
    }
}
