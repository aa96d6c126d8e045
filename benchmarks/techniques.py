"""What each technique gains."""

from collections.abc import Sequence

from jmlcheck import Technique
from tables import print_row, start_table
from workloads import Workload

_MOST_STATES = 1_000_000


def report_techniques(workloads: Sequence[Workload]) -> None:
    """Parking saves no transition. The ballast table is for it."""
    title = "Transitions, and how many times as many there are without each technique"
    start_table(title, "", *map(str, workloads))
    best = [each.run() for each in workloads]
    print_row("states", *(f"{each.states:,}" for each in best))
    print_row("transitions", *(f"{each.transitions:,}" for each in best))
    switches = [f"--without={each}" for each in Technique if each is not Technique.PARKING]
    for switch in (*switches, "--no-reduction"):
        plain = [each.run(switch, max_states=_MOST_STATES) for each in workloads]
        cells = (
            f"{'' if each.complete else 'over '}{each.transitions / its_best.transitions:.2f}"
            for each, its_best in zip(plain, best, strict=True)
        )
        print_row(f"`{switch}`", *cells)
