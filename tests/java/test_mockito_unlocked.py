"""The parts of Mockito that take no lock race as they do on the JVM."""

import pytest

from support.java_programs import check
from support.maven_jars import jar

pytestmark = pytest.mark.slow

SOURCE = """
import static org.mockito.AdditionalAnswers.*;
import static org.mockito.Mockito.*;

import java.util.*;
import org.mockito.ArgumentCaptor;

public class Unlocked {
    public interface Port {
        int next();
        void send(String text);
        Runnable task();
    }

    public static void main(String[] args) throws Exception {
        Port port = mock(Port.class, RETURNS_DEEP_STUBS);
        Runnable action = port::next;
        switch (args[0]) {
            case "elements", "locked-elements" -> {
                when(port.next()).thenAnswer(returnsElementsOf(List.of(1, 2)));
                if (!args[0].equals("elements")) {
                    action = () -> { synchronized (port) { port.next(); } };
                }
            }
            case "captor" -> {
                doNothing().when(port).send(ArgumentCaptor.forClass(String.class).capture());
                action = () -> port.send("a");
            }
            case "delegate" -> {
                List<String> list = mock(List.class, delegatesTo(new ArrayList<String>()));
                action = () -> list.add("a");
            }
            case "deep-made" -> {
                port.task();
                action = () -> port.task().run();
            }
            case "deep-any" -> action = () -> port.task().run();
            default -> {
                Set<Runnable> tasks = Collections.synchronizedSet(new HashSet<>());
                action = () -> { tasks.add(port.task()); assert tasks.size() == 1; };
            }
        }
        Thread other = new Thread(action);
        other.start();
        action.run();
        other.join();
    }
}
"""


@pytest.mark.parametrize(
    ("scenario", "release", "expected"),
    [
        ("elements", "5.12.0", "race"),
        ("locked-elements", "5.12.0", "verified"),
        ("delegate", "5.12.0", "race"),
        ("deep", "5.12.0", "violated"),
        ("deep-made", "5.12.0", "verified"),
        ("deep-any", "5.12.0", "verified"),
        ("captor", "5.12.0", "verified"),
        ("captor", "2.8.9", "race"),
    ],
)
def test_two_threads_call_a_mock(scenario, release, expected, write_java):
    names = (
        f"org.mockito:mockito-core:{release}",
        "org.objenesis:objenesis:3.3",
        *(f"net.bytebuddy:{name}:1.17.7" for name in ("byte-buddy", "byte-buddy-agent")),
    )
    result = check(write_java(SOURCE), scenario, classpath=tuple(map(jar, names)))
    has_race = any(each.kind == "race" for each in result.violations)
    assert ("race" if has_race else result.verdict) == expected, (result.errors, result.violations)
