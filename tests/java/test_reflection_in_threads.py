"""Reflective accesses interleave as compiled ones do."""

import pytest

from jmlcheck.result import Verdict
from support.java_programs import PROGRAMS, check, comment_on, scenarios

pytestmark = pytest.mark.slow

SOURCE = PROGRAMS / "SharedReflection.java"


@pytest.mark.parametrize("scenario", scenarios(SOURCE))
def test_scenario(scenario):
    expected, result = comment_on(SOURCE, scenario), check(SOURCE, scenario)
    if expected == "verified":
        assert result.verdict is Verdict.VERIFIED
    elif expected in ("assertion", "race"):
        assert result.violations[0].kind == expected
    else:
        assert expected in result.errors[0].message


def test_changing_a_final_field_is_a_write(tmp_path):
    source = tmp_path / "Sly.java"
    source.write_text("""
        public class Sly {
            final int[] data = {};

            //@ assignable \\nothing;
            void change(java.lang.reflect.Field field) throws Exception {
                field.set(this, new int[1]);
            }

            public static void main(String[] args) throws Exception {
                var field = Sly.class.getDeclaredField("data");
                field.setAccessible(true);
                new Sly().change(field);
            }
        }
    """)
    assert [each.kind for each in check(source).violations] == ["assignable"]
