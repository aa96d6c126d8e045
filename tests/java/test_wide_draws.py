"""Wide random draws repeat only where they would make the states endless."""

import pytest

from jmlcheck.result import Verdict
from support.java_programs import check

pytestmark = pytest.mark.slow

PROGRAM = """
import java.util.*;

public class Draws {
    static volatile boolean isHigh;

    public static void main(String[] args) {
        if (args[0].equals("distinct")) {
            Set<Double> seen = new HashSet<>();
            for (int i = 0; i < 500; i++) assert seen.add(Math.random());
        } else {
            Runnable drawing = () -> { while (true) isHigh = Math.random() > 0.5; };
            new Thread(drawing).start();
            drawing.run();
        }
    }
}
"""


@pytest.mark.parametrize(("scenario", "repeats"), [("distinct", False), ("endless", True)])
def test_draws_repeat_only_if_they_are_endless(tmp_path, scenario, repeats):
    source = tmp_path / "Draws.java"
    source.write_text(PROGRAM)
    result = check(source, scenario, fixed_environment=True, max_states=200_000)
    assert result.verdict is Verdict.VERIFIED
    assert any("values repeat" in each for each in result.bounds) == repeats
