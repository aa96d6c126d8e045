"""Ways past what cannot be checked: stubs, optional classes and accepted weak accesses."""

import json
import re

import pytest

from support.command import check_json, run
from support.java_programs import jdk_tool

USER = """
package shop;

import java.net.*;

public class Till {
    static int sent;

    native long serial(int slot);

    static class Printer {
        //@ ensures \\result > 0;
        int width() { return 80; }
    }

    static void send(Socket socket, int data) { sent += data; }

    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "socket" -> new Socket("localhost", 1).close();
            case "process" -> new ProcessBuilder("ls").start();
            case "native" -> { assert new Till().serial(1) == 7; }
            case "values" -> {
                assert Runtime.getRuntime().availableProcessors() == 16;
                assert System.getenv("HOME").equals("/h\\u00f6me");
                assert new Printer().width() == 3;
            }
            case "throws" -> {
                try {
                    InetAddress.getLocalHost();
                    assert false;
                } catch (UnknownHostException expected) { }
            }
            case "calls" -> {
                Socket socket = new Socket();
                socket.sendUrgentData(2);
                socket.sendUrgentData(3);
                assert sent == 5;
            }
            default -> throw new IllegalArgumentException();
        }
    }
}
"""
STUBS = """
[stubs]
"shop.Till.serial(int)" = { returns = 7 }
"shop.Till.Printer.width" = { returns = 3 }
"java.lang.Runtime.availableProcessors" = { returns = 16 }
"java.lang.System.getenv(java.lang.String)" = { returns = "/höme" }
"java.net.InetAddress.getLocalHost" = { throws = "java.net.UnknownHostException" }
"java.net.Socket.new" = "nothing"
"java.net.Socket.sendUrgentData" = { calls = "shop.Till.send" }
"""


@pytest.fixture
def project(tmp_path):
    (tmp_path / "Till.java").write_text(USER, encoding="utf-8")

    def check(scenario, settings=""):
        (tmp_path / "jmlcheck.toml").write_text(settings, encoding="utf-8")
        return check_json(".", "--", scenario, cwd=tmp_path)

    return check


def assumed(result):
    return [each["message"] for each in result["assumptions"]]


@pytest.mark.parametrize(
    ("scenario", "listed"),
    [
        ("native", "shop.Till.serial(int) is a stub that returns 7"),
        ("values", "java.lang.Runtime.availableProcessors is a stub that returns 16"),
        ("throws", "java.net.InetAddress.getLocalHost is a stub that throws java.net.Unknown"),
        ("calls", "java.net.Socket.sendUrgentData is a stub that calls shop.Till.send"),
    ],
)
def test_a_stub_takes_the_place_of_a_method_and_is_listed(project, scenario, listed):
    result = project(scenario, STUBS)
    assert not result["violations"] + result["errors"]
    assert any(each.startswith(listed) for each in assumed(result))
    assert not any("width" in each for each in assumed(result)) or scenario == "values"


@pytest.mark.parametrize("scenario", ["socket", "process"])
def test_the_stubs_that_refusals_print_get_past_them(project, scenario):
    settings = "[stubs]\n"
    while errors := project(scenario, settings)["errors"]:
        line = re.search(r"add (.*) under \[stubs\]", errors[0]["message"])[1]
        assert line not in settings
        settings += f"{line}\n"
    assert '= "nothing"' in settings


def test_a_stubbed_method_keeps_its_contract_and_the_failure_replays(project, tmp_path):
    result = project("values", STUBS.replace("returns = 3", "returns = 0"))
    assert [each["kind"] for each in result["violations"]] == ["postcondition"]
    (tmp_path / "jmlcheck.toml").unlink()
    (tmp_path / "result.json").write_text(json.dumps(result), encoding="utf-8")
    assert run("replay", "result.json", cwd=tmp_path).returncode == 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('"java.io.File.exist" = "nothing"', "did you mean `exists`?"),
        ('"File.exists" = "nothing"', "there is no class File"),
        ('"java.io.File.exists(int)" = "nothing"', "its parameters are ()"),
        ('"java.io.File.exists" = { returns = 1 }', "returns boolean, which this value is not"),
        ('"java.io.File.exists" = { throws = "java.io.File" }', "is no exception"),
        ('"java.io.File.exists" = { calls = "shop.Till.send" }', "`static boolean send(File)`"),
        ('"java.lang.Runnable.run" = "nothing"', "it is abstract"),
        ('"jmlcheck.vm.Vm.drop" = "nothing"', "cannot be stubbed"),
        ('"java.io.File.exists" = { returns = true, throws = "a.B" }', "one of `returns`"),
        ('java.io.File.exists = "nothing"', "name a method in quotes"),
    ],
)
def test_a_stub_that_cannot_work_is_an_error(project, line, message):
    assert message in project("native", f"[stubs]\n{line}\n")["errors"][0]["message"]


LIBRARY = """
package lib;

class Optional { static int speed() { return 2; } }

public class Engine {
    static class Probe { static final int SPEED = Optional.speed(); }

    public static String careful() {
        try {
            return "fast " + Probe.SPEED;
        } catch (LinkageError e) {
            return e.toString();
        }
    }

    public static boolean isOptional(Object value) { return value instanceof Optional; }

    public static int careless() {
        try (var in = new java.io.StringReader("")) { return Optional.speed(); }
    }
}
"""
DRIVER = """
public class Driver {
    public static void main(String[] args) {
        assert !lib.Engine.isOptional(null);
        assert lib.Engine.careful().equals("java.lang.NoClassDefFoundError: lib/Optional");
        try {
            if (args.length > 0) lib.Engine.careless();
        } catch (Throwable meantForSomethingElse) { }
    }
}
"""


def test_a_missing_class_is_an_error_unless_a_caller_catches_that(tmp_path):
    (tmp_path / "Engine.java").write_text(LIBRARY, encoding="utf-8")
    (driver := tmp_path / "Driver.java").write_text(DRIVER, encoding="utf-8")
    classes = tmp_path / "classes"
    jdk_tool("javac", "-d", classes, tmp_path / "Engine.java")
    (classes / "lib" / "Optional.class").unlink()
    jdk_tool("java", "-ea", "-cp", classes, driver)
    caught = check_json(driver, "--classpath", classes)
    assert caught["verdict"] == "verified"
    assert any("gets a NoClassDefFoundError" in each for each in assumed(caught))
    uncaught = check_json(driver, "--classpath", classes, "--", "careless")
    assert "lib.Optional is not on the class path" in uncaught["errors"][0]["message"]


WEAK = """
import java.lang.invoke.*;
import java.util.concurrent.atomic.*;

public class Ring {
    //+JMLCHECK@ benign_race
    final AtomicInteger marked = new AtomicInteger();
    final AtomicInteger named = new AtomicInteger(), other = new AtomicInteger();
    //+JMLCHECK@ benign_race
    volatile int head;
    volatile int tail;
    static final VarHandle HEAD, TAIL;

    static {
        try {
            HEAD = MethodHandles.lookup().findVarHandle(Ring.class, "head", int.class);
            TAIL = MethodHandles.lookup().findVarHandle(Ring.class, "tail", int.class);
        } catch (ReflectiveOperationException e) {
            throw new Error(e);
        }
    }

    void publish() { other.lazySet(1); }

    public static void main(String[] args) {
        Ring ring = new Ring();
        ring.marked.lazySet(ring.other.get());
        ring.named.setRelease(1);
        HEAD.setRelease(ring, 1);
        ring.publish();
        ring.other.lazySet(ring.marked.get());
        TAIL.setRelease(ring, 1);
    }
}
"""


def test_a_weak_access_is_accepted_by_its_field_or_its_method(tmp_path):
    (tmp_path / "Ring.java").write_text(WEAK, encoding="utf-8")
    settings = 'benign-races = ["Ring.named", "Ring.publish"]'
    (tmp_path / "jmlcheck.toml").write_text(settings, encoding="utf-8")
    result = check_json("Ring.java", cwd=tmp_path)

    def lines(entries):
        return sorted(each["line"] for each in entries if "is weaker" in each["message"])

    assert lines(result["assumptions"]) == [23, 27, 28, 29]
    assert lines(result["reasons"]) == [31, 32]
