"""The command's behaviour, seen from outside."""

import json
import os
import pty
import re
import select
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import jmlcheck
from jmlcheck import Options, SearchOrder, Technique
from jmlcheck.base.declarations import declarations
from jmlcheck.base.version import VERSION
from jmlcheck.cli import commands
from jmlcheck.cli.values import parse_memory
from support.command import JMLCHECK, PATIENCE, check_json, run
from support.folders import DOCS

COUNTER = r"""public class Counter {
    static volatile int count;

    //@ ensures count == \old(count) + 1;
    static void add() {
        count++;
    }

    public static void main(String[] args) {
        if (args.length > 0 && args[0].equals("--shared")) new Thread(Counter::add).start();
        add();
    }
}
"""

ENDLESS = """public class Endless {
    static volatile long count;

    public static void main(String[] args) {
        new Thread(() -> { while (count >= 0) count++; }).start();
        while (count >= 0) count++;
    }
}
"""


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def java(source):
    """Write a source file, and give its name."""
    path = Path(re.search(r"class (\w+)", source)[1] + ".java")
    path.write_text(source, encoding="utf-8")
    return path.name


def only_error(*words, **settings):
    result = check_json(*words, **settings)
    assert result["verdict"] == "error"
    (error,) = result["errors"]
    assert "internal error" not in error["message"]
    return error


class TestVerdicts:
    def test_verified(self):
        done = run("check", java(COUNTER))
        assert (done.returncode, done.stderr) == (0, "")
        assert done.stdout.startswith("verified")
        assert "Counter.main" in done.stdout

    def test_violated_shows_the_clause_its_values_and_then_the_schedule(self):
        done = run("check", java(COUNTER), "--", "--shared")
        assert (done.returncode, done.stderr) == (1, "")
        assert done.stdout.startswith("Counter.java:4: error: ")
        parts = [r"ensures count == \old(count) + 1", r"\old(count) is ", "Schedule, with"]
        parts += ["main ", "| Thread#1", "6 count++;", "violated:"]
        assert re.search(".*".join(map(re.escape, parts)), done.stdout, re.DOTALL)

    def test_verified_as_json(self):
        result = check_json(java(COUNTER))
        assert (result["schema"], result["verdict"]) == (1, "verified")
        assert result["violations"] == result["errors"] == []
        assert result["harnesses"] == ["Counter"]
        assert result["stats"]["states"] > 0

    def test_violated_as_json(self):
        (violation,) = check_json(java(COUNTER), "--", "--shared")["violations"]
        assert violation["kind"] == "postcondition"
        assert (violation["file"], violation["line"]) == ("Counter.java", 4)
        assert len({step["thread"] for step in violation["trace"]}) == 2

    def test_translate_shows_the_clause(self):
        done = run("translate", java(COUNTER))
        assert done.returncode == 0
        assert r"count == \old(count) + 1" in done.stdout

    def test_nothing_is_written_beside_the_sources(self):
        assert run("check", java(COUNTER)).returncode == 0
        assert list(Path().rglob("*")) == [Path("Counter.java")]


class TestOptions:
    RACE = """public class Race {
        static int shared;
        public static void main(String[] args) {
            new Thread(() -> shared = 1).start();
            shared = 2;
        }
    }"""
    NULL = """public class Null {
        //@ requires true;
        static void accept(Object any) {}
        public static void main(String[] args) { accept(null); }
    }"""
    WAIT = """public class Wait {
        static boolean ready;
        public static void main(String[] args) throws Exception {
            Object lock = new Object();
            synchronized (lock) {
                new Thread(() -> { synchronized (lock) { ready = true; lock.notify(); } }).start();
                lock.wait();
                assert ready;
            }
        }
    }"""
    BLOCK = r"""public class Block {
        static int count;
        //@ ensures count == \old(count) + 1;
        static void add() { synchronized (Block.class) { count++; } }
        public static void main(String[] args) {
            new Thread(Block::add).start();
            add();
        }
    }"""

    @pytest.mark.parametrize(
        ("option", "source", "without", "with_it"),
        [
            pytest.param("--allow-races", RACE, 1, 0, id="allow-races"),
            pytest.param("--nullable-by-default", NULL, 1, 0, id="nullable-by-default"),
            pytest.param("--no-spurious-wakeups", WAIT, 1, 0, id="no-spurious-wakeups"),
            pytest.param("--strict-entry", BLOCK, 0, 1, id="strict-entry"),
        ],
    )
    def test_an_option_changes_the_verdict(self, option, source, without, with_it):
        assert run("check", java(source)).returncode == without
        assert run("check", java(source), option).returncode == with_it

    def test_no_reduction_visits_more_states(self):
        reduced = check_json(java(self.BLOCK))
        full = check_json(java(self.BLOCK), "--no-reduction")
        assert reduced["verdict"] == full["verdict"] == "verified"
        assert reduced["stats"]["states"] < full["stats"]["states"]

    @pytest.mark.parametrize(
        ("text", "size"), [("64", 64 << 20), ("512M", 512 << 20), ("1.5g", 3 << 29), ("8KiB", 8192)]
    )
    def test_sizes(self, text, size):
        assert parse_memory(text) == size


class TestDeclaredFlags:
    @pytest.fixture
    def options_of(self, monkeypatch):
        """Gives the options that `check` gets from these words."""
        monkeypatch.setattr("jmlcheck.api.check", lambda _, options, progress: options)
        return lambda *words: commands.run(["check", "A.java", *words], ())

    def test_each_command_takes_the_flags_that_are_declared_for_it(self):
        flags = [flag for each in declarations(Options).values() for flag in each.flags]
        for command in {command for flag in flags for command in flag.commands}:
            shown = re.findall(r"(?m)^  (?:-\w+, )?(--[\w-]+)", commands.run([command, "-h"], ()))
            declared = {flag.usage.split()[0] for flag in flags if command in flag.commands}
            assert declared <= set(shown)
            assert len(shown) == len(set(shown))

    def test_each_kind_of_value_reaches_its_field(self, options_of):
        options = options_of(
            *("--all", "--no-reuse", "--main=M", "--prefix=0", "--ltl=a", "--ltl=b"),
            *("--search=bfs", "--without=parking", "-cp", f"a{os.pathsep}b", "--classpath=c"),
            *("--max-seconds=0.5", "--max-states=1e3", "--max-memory=2G"),
        )
        assert options == Options(
            all_violations=True,
            reuse=False,
            main="M",
            prefix=0,
            ltl=("a", "b"),
            search=SearchOrder.BFS,
            without=(Technique.PARKING,),
            classpath=("a", "b", "c"),
            resource_roots=(".", "a", "b", "c"),
            max_seconds=0.5,
            max_states=1000,
            max_memory=2 << 30,
        )

    def test_only_a_flag_that_is_given_overrules_the_file(self, options_of):
        Path("jmlcheck.toml").write_text('reuse = false\nseed = 7\nencoding = "ASCII"')
        alone, overruled = options_of(), options_of("--seed=3", "--encoding=UTF-8")
        assert (alone.reuse, alone.seed, alone.encoding) == (False, 7, "ASCII")
        assert (overruled.reuse, overruled.seed, overruled.encoding) == (False, 3, "UTF-8")


class TestUsage:
    def test_version(self):
        done = run("--version")
        assert (done.returncode, done.stdout) == (0, f"jmlcheck {VERSION}\n")

    @pytest.mark.parametrize("command", ["check", "strength", "replay"])
    def test_every_option_in_the_help_is_documented(self, command):
        manual = (DOCS / "reference/options.md").read_text(encoding="utf-8")
        options = set(re.findall(r"--[a-z-]+", run(command, "--help").stdout)) - {"--help"}
        assert "--classpath" in options
        assert {option for option in options if f"`{option}" not in manual} == set()

    def test_every_keyword_and_key_of_an_option_is_documented(self):
        keywords, keys = (
            (DOCS / "reference" / each).read_text(encoding="utf-8")
            for each in ("python.md", "projects.md")
        )
        public = [each for each in declarations(jmlcheck.Options).values() if each.flags]
        assert [each.name for each in public if f"`{each.name}`" not in keywords] == []
        assert [each.key for each in public if each.key and f"`{each.key}`" not in keys] == []

    @pytest.mark.parametrize(
        ("words", "mention"),
        [
            ("", "PATH"),
            ("A.java --frobnicate", "--frobnicate"),
            ("A.java --main", "--main"),
            ("A.java --max-states 0", "--max-states"),
            ("A.java --max-states 1e30", "too large"),
            ("A.java --max-seconds nan", "--max-seconds"),
            ("A.java --max-memory lots", "--max-memory"),
            ("A.java --bound 2", "--bound is for --symbolic"),
            ("A.java --symbolic --bound 0", "--bound must be from 1"),
            ("A.java --symbolic --methods a", "write --method"),
            ("--class=A --threads 9", "--threads"),
            ("--class=A --calls 0", "--calls"),
            ("--class=A --prefix -1", "--prefix"),
            ("--class=A --methods a,,b", "--methods"),
        ],
    )
    def test_bad_usage_is_one_json_object(self, words, mention):
        error = only_error(*words.split())
        assert mention in error["message"]
        assert (error["file"], error["line"]) == (None, None)

    @pytest.mark.parametrize("words", ["", "chek", "check A.java --format xml", "translate"])
    def test_bad_usage_as_text(self, words):
        done = run(*words.split())
        assert (done.returncode, done.stdout) == (2, "")
        assert done.stderr.startswith("jmlcheck: error: ")


class TestBadInput:
    def test_a_missing_path(self):
        assert "Absent.java" in only_error("Absent.java")["message"]

    def test_an_empty_folder(self):
        Path("nothing").mkdir()
        assert "nothing" in only_error("nothing")["message"]

    def test_an_empty_string_is_not_the_current_folder(self):
        java(COUNTER)
        assert "path" in only_error("")["message"]

    def test_a_missing_jdk(self, tmp_path):
        environment = {**os.environ, "PATH": str(tmp_path)}
        environment.pop("JAVA_HOME", None)
        assert "JDK" in only_error(java(COUNTER), env=environment)["message"]

    def test_an_unknown_main_class(self):
        assert "Absent" in only_error(java(COUNTER), "--main", "Absent")["message"]

    @pytest.mark.parametrize(
        ("right", "wrong", "line"),
        [
            pytest.param("count++;", "count += missing;", 6, id="java"),
            pytest.param("+ 1;", "+ ;", 4, id="jml-syntax"),
            pytest.param("+ 1;", "+ true;", 4, id="jml-type"),
        ],
    )
    def test_an_error_is_at_the_users_line(self, right, wrong, line):
        error = only_error(java(COUNTER.replace(right, wrong)))
        assert (error["file"], error["line"]) == ("Counter.java", line)

    def test_a_native_method(self):
        source = """public class Native {
            static native int peek();
            public static void main(String[] args) { peek(); }
        }"""
        done = run("check", java(source))
        assert done.returncode == 2
        assert re.match(r"Native\.java:[23]: error: .*peek", done.stdout)

    def test_translate_keeps_errors_out_of_its_output(self):
        done = run("translate", "Absent.java")
        assert (done.returncode, done.stdout) == (2, "")
        assert "Absent.java" in done.stderr

    @pytest.mark.parametrize("encoding", ["utf-8", "ascii"])
    def test_hostile_text_stays_text(self, encoding):
        source = r"""public class Hostile {
            public static void main(String[] args) {
                String text = "[/bold]\033[2J\ud800\u00e9";
                new Thread(() -> { throw new IllegalStateException(text); }, text).start();
            }
        }"""
        folder = Path("[red]\x1b[2J")
        folder.mkdir()
        Path(java(source)).rename(folder / "Hostile.java")
        done = run("check", folder, env={**os.environ, "PYTHONIOENCODING": encoding})
        assert done.returncode == 1
        assert done.stdout.startswith(r"[red]\x1b[2J/Hostile.java:4: error: ")
        assert "\n  [/bold]\\x1b[2J\\ud800" in done.stdout
        assert done.stdout.replace("\n", "").isprintable()


class TestEndlessPrograms:
    @pytest.mark.parametrize(
        "limit", ["--max-states=1000", "--max-seconds=0.5", "--max-memory=16M"]
    )
    def test_a_limit_ends_a_loop_through_ever_new_states(self, limit):
        result = check_json(java(ENDLESS), limit)
        assert result["verdict"] == "inconclusive"
        assert result["reasons"]

    def test_endless_recursion_overflows_the_stack(self):
        source = """public class Deep {
            static int down(int depth) { return down(depth + 1) + 1; }
            public static void main(String[] args) { down(0); }
        }"""
        done = run("check", java(source))
        assert done.returncode == 1
        assert "StackOverflowError" in done.stdout
        assert len(done.stdout.splitlines()) < 200

    def test_unbounded_allocation_ends(self):
        source = """public class Hoard {
            public static void main(String[] args) {
                Object[] kept = null;
                while (true) kept = new Object[] {kept, new long[10_000]};
            }
        }"""
        result = check_json(java(source), "--max-memory=128M")
        said = [each["message"] for each in result["violations"] + result["reasons"]]
        assert "memory" in said[0].lower()


class TestStreams:
    def test_ctrl_c_during_live_progress_gives_the_figures_so_far(self):
        screen, terminal = pty.openpty()
        command = [*JMLCHECK, "check", java(ENDLESS), "--format=json"]
        environment = {**os.environ, "TERM": "xterm"}
        with subprocess.Popen(
            command,
            stdout=subprocess.PIPE,
            stderr=terminal,
            env=environment,
            # A shell starts its background jobs with SIGINT ignored, and children inherit that.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # noqa: PLW1509
        ) as process:
            try:
                os.close(terminal)
                shown = b""
                while not re.search(rb"searching: [1-9][\d,]* states", shown):
                    assert select.select([screen], [], [], PATIENCE)[0], shown
                    shown += os.read(screen, 4096)
                process.send_signal(signal.SIGINT)
                output, _ = process.communicate(timeout=PATIENCE)
            finally:
                process.kill()
                os.close(screen)
        result = json.loads(output)
        assert (process.returncode, result["verdict"]) == (3, "inconclusive")
        assert "interrupt" in result["reasons"][0]["message"]
        assert result["stats"]["states"] > 0

    @pytest.mark.parametrize(("words", "code"), [("--help", 0), ("check Absent.java", 2)])
    def test_a_closed_pipe_is_quiet_and_keeps_the_exit_code(self, words, code):
        reader, writer = os.pipe()
        os.close(reader)
        done = subprocess.run(
            [*JMLCHECK, *words.split()], stdout=writer, stderr=subprocess.PIPE, check=False
        )
        os.close(writer)
        assert (done.returncode, done.stderr) == (code, b"")

    def test_a_crash_is_an_error_and_never_a_verdict(self):
        sabotaged = (
            "import runpy, jmlcheck.api;"
            "jmlcheck.api.check = lambda *_, **__: 1 / 0;"
            "runpy.run_module('jmlcheck')"
        )
        done = subprocess.run(
            [sys.executable, "-c", sabotaged, "check", "A.java", "--format", "json"],
            capture_output=True,
            check=False,
        )
        assert (done.returncode, done.stderr) == (2, b"")
        (error,) = json.loads(done.stdout)["errors"]
        assert error["message"].startswith("internal error: ZeroDivisionError")
