"""Puts into words why a search that reached no limit proves less than it should."""

from jmlcheck.engines.findings import Gap

GAPS = {
    Gap.ENDLESS_RUN: "a path was given up after a billion loop iterations or calls",
    Gap.UNANSWERED_INVARIANT: (
        "invariants were not checked while this call held a lock, "
        "and it can never exit to answer for them"
    ),
    Gap.EVERY_PATH_DROPPED: "no path survives its assumptions",
    Gap.AWAITED_CLOCK: (
        "this loop reads the clock and may never end; it is a hang unless more time would end it"
    ),
    Gap.MERGED_STATES: (
        "a module merged states, so it is not known what can follow a failed entry, "
        "an excused invariant or an assumption"
    ),
}
