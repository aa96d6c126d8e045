"""A `@TestFactory` is verified only if one of its dynamic tests has run to its end."""

import pytest

import jmlcheck
from support.maven_jars import jar

JUNIT = (
    "org.junit.jupiter:junit-jupiter-api:5.10.2",
    "org.junit.platform:junit-platform-commons:1.10.2",
    "org.opentest4j:opentest4j:1.3.0",
    "org.apiguardian:apiguardian-api:1.1.2",
)
SOURCE = """
import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.util.List;
import org.junit.jupiter.api.*;

public class FactoryTest {
    final DynamicTest aborts = dynamicTest("aborts", () -> Assumptions.assumeTrue(false));

    @TestFactory List<DynamicNode> allAbort() {
        return List.of(aborts, dynamicContainer("inner", List.of(aborts)));
    }

    @TestFactory List<DynamicNode> oneRuns() {
        return List.of(aborts, dynamicTest("runs", () -> {}));
    }

    @TestFactory List<DynamicNode> givesNull() { return null; }

    @TestFactory List<DynamicNode> givesNone() { return List.of(); }
}
"""


@pytest.mark.slow
def test_a_factory_that_tests_nothing_is_not_verified(write_java):
    options = jmlcheck.Options(tests=True, classpath=tuple(map(jar, JUNIT)))
    result = jmlcheck.check([write_java(SOURCE)], options)
    found = {each.target.name.partition(".")[2]: each for each in result.targets}
    assert found["allAbort"].verdict == "inconclusive"
    assert found["oneRuns"].verdict == "verified"
    assert "JUnitException" in found["givesNull"].violations[0].message
    assert "givesNone" not in found or found["givesNone"].verdict != "verified"
    assumed = [each.message for each in result.assumptions]
    assert "FactoryTest.givesNone is skipped: it has no dynamic test" in assumed
