"""`--scheduler`, on a real Dask scheduler and workers on the loopback interface."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from dataclasses import replace

import psutil
import pytest
from msgspec import structs

import jmlcheck
from jmlcheck import Options, Stats, Verdict
from support.command import JMLCHECK, PATIENCE, check_json
from support.folders import TESTS

pytestmark = pytest.mark.slow

GENERATED = TESTS / "cases" / "generated"
LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
COUNTING = """
    public class Counting {
        static volatile int count;

        public static void main(String[] args) {
            new Thread(() -> { while (count < LAST) count++; }).start();
            while (count < LAST) count++;
        }
    }
"""


class Dask:
    """Its processes run in a folder of their own, so they cannot find the sources by name."""

    def __init__(self, folder, stack):
        self.folder, self.stack, self.workers = folder, stack, []
        file = folder / "scheduler.json"
        self.scheduler = self.start("scheduler", "--port", "0", "--scheduler-file", file)
        self.address = eventually(lambda: json.loads(file.read_bytes())["address"])

    def start(self, *words, **environment):
        process = subprocess.Popen(
            [sys.executable, "-m", "dask", *words, *LOOPBACK],
            cwd=self.folder,
            env=os.environ | environment | {"DASK_TEMPORARY_DIRECTORY": str(self.folder)},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        self.stack.callback(process.wait)
        self.stack.callback(process.kill)
        return process

    def add_worker(self, slots=1, **environment):
        words = ("worker", self.address, "--no-nanny", "--nthreads", str(slots))
        self.workers.append(self.start(*words, **environment))

    def searches(self):
        """Each with its worker."""
        return [
            (worker, child)
            for worker in self.workers
            if worker.poll() is None
            for child in psutil.Process(worker.pid).children()
            if "jmlcheck.run.cluster.child" in child.cmdline()
        ]


def eventually(attempt):
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        with suppress(OSError, ValueError, psutil.Error):
            if found := attempt():
                return found
        time.sleep(0.02)
    raise TimeoutError


def has_ended(process):
    return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE


@pytest.fixture
def dask(tmp_path_factory):
    with ExitStack() as stack:
        yield Dask(tmp_path_factory.mktemp("dask"), stack)


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    with ExitStack() as stack:
        cluster = Dask(tmp_path_factory.mktemp("dask"), stack)
        cluster.add_worker(slots=3)
        yield cluster


def answers(result):
    """All but the figures."""
    targets = tuple(replace(each, stats=Stats()) for each in result.targets)
    return replace(result, stats=Stats(), targets=targets, inputs=None)


def here_and_there(paths, dask, **options):
    options = Options(reuse=False, **options)
    return [jmlcheck.check(paths, replace(options, scheduler=e)) for e in (None, dask.address)]


class TestSameAsALocalRun:
    def test_many_targets(self, shared, monkeypatch):
        monkeypatch.chdir(GENERATED)
        names = ("IfBuffer", "SourceFirstBank", "SynchronizedCounter", "VolatileCounter")
        local, remote = here_and_there(
            [f"{each}.java" for each in names], shared, classes=names, coverage=True
        )
        assert {each.verdict for each in local.targets} == {Verdict.VERIFIED, Verdict.VIOLATED}
        assert answers(remote) == answers(local)
        assert remote.stats.states == local.stats.states

    @pytest.mark.parametrize(
        ("name", "verdict"), [("TreiberStack", "verified"), ("TreiberStackSetPop", "violated")]
    )
    def test_the_parts_of_a_generated_harness(self, shared, monkeypatch, name, verdict):
        monkeypatch.chdir(GENERATED)
        monkeypatch.setattr("jmlcheck.run.cluster.rounds.SMALL_STATES", 1)
        local, remote = here_and_there([f"{name}.java"], shared, classes=(name,), linearizable=True)
        assert local.verdict == verdict
        assert answers(remote) == answers(local)
        assert remote.stats.states != local.stats.states

    def test_a_librarys_class_is_not_cut_into_parts(self, shared, monkeypatch):
        monkeypatch.setattr("jmlcheck.run.cluster.rounds.SMALL_STATES", 500)
        name = "java.util.concurrent.locks.ReentrantLock"
        local, remote = here_and_there([], shared, classes=(name,), linearizable=True)
        assert (local.verdict, bool(local.targets[0].methods.passed)) == ("verified", True)
        assert answers(remote) == answers(local)

    @pytest.mark.parametrize("failing", "abc")
    def test_a_fault_that_only_one_part_has(self, shared, monkeypatch, write_java, failing):
        monkeypatch.setattr("jmlcheck.run.cluster.rounds.SMALL_STATES", 1)
        methods = (
            f"public synchronized void {each}() {{ assert used || {str(each != failing).lower()};"
            " used = true; }"
            for each in "abc"
        )
        path = write_java(f"public class First {{ boolean used; {' '.join(methods)} }}")
        options = Options(classes=("First",), prefix=0, scheduler=shared.address)
        [violation] = jmlcheck.check([path], options).violations
        assert violation.scenario[-1][1] == (f"{failing}()",)

    def test_each_part_solves_the_same_pools(self, shared, monkeypatch, write_java):
        monkeypatch.setattr("jmlcheck.run.cluster.rounds.SMALL_STATES", 1)
        path = write_java("class Big { int n; synchronized void f(int k) { if (k > 77) n = 1; } }")
        local, remote = here_and_there([path], shared, classes=("Big",), solved_pools=True, calls=1)
        assert "solved for f(int): k gets 78" in local.bounds
        assert answers(remote) == answers(local)

    def test_mutants(self, shared, monkeypatch):
        monkeypatch.chdir(TESTS / "cases" / "strength")
        local, remote = (
            jmlcheck.strength(["WeakStack.java"], Options(scheduler=each), suggests=False)
            for each in (None, shared.address)
        )
        assert local.verdict != "error"
        assert structs.replace(remote, seconds=0) == structs.replace(local, seconds=0)

    def test_a_class_path_and_reuse(self, shared, write_java, tmp_path, monkeypatch):
        monkeypatch.chdir(tmp_path)
        main = "public class Main { public static void main(String[] a) { assert Lib.f(); } }"
        write_java(main)
        words = ("Main.java", "-cp", "classes", "--scheduler", shared.address)
        found = []
        for value in ("true", "true", "false"):
            library = write_java(f"public class Lib {{ static boolean f() {{ return {value}; }} }}")
            subprocess.run(["javac", "-d", "classes", library], check=True)
            [target] = check_json(*words)["targets"]
            found.append((target["verdict"], target["reused"]))
        assert found == [("verified", False), ("verified", True), ("violated", False)]

    def test_a_limit(self, shared, write_java):
        path = write_java(COUNTING.replace("LAST", "1000"))
        local, remote = here_and_there([path], shared, max_states=2000)
        assert local.verdict is Verdict.INCONCLUSIVE
        assert answers(remote) == answers(local)


class TestLosses:
    def start(self, dask, write_java, last):
        path = write_java(COUNTING.replace("LAST", str(last)))
        pool = dask.stack.enter_context(ThreadPoolExecutor())
        options = Options(scheduler=dask.address, reuse=False, max_seconds=PATIENCE)
        return path, pool.submit(jmlcheck.check, [path], options)

    @pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGTERM])
    def test_a_lost_workers_search_runs_again(self, dask, write_java, ending):
        dask.add_worker()
        dask.add_worker()
        path, running = self.start(dask, write_java, 12)
        [(worker, search)] = eventually(dask.searches)
        worker.send_signal(ending)
        remote, local = running.result(), jmlcheck.check([path], Options(max_seconds=PATIENCE))
        assert remote.verdict is Verdict.VERIFIED
        assert (answers(remote), remote.stats.states) == (answers(local), local.stats.states)
        eventually(lambda: has_ended(search))

    @pytest.mark.parametrize("victim", ["search", "last worker", "scheduler"])
    def test_what_is_lost_is_never_verified(self, dask, write_java, monkeypatch, victim):
        dask.add_worker()
        _, running = self.start(dask, write_java, 10_000)
        [(worker, search)] = eventually(dask.searches)
        monkeypatch.setattr("jmlcheck.run.cluster.connection.PATIENCE_SECONDS", 1)
        {"search": search, "last worker": worker, "scheduler": dask.scheduler}[victim].kill()
        result = running.result()
        assert result.verdict is Verdict.INCONCLUSIVE
        assert result.reasons[0].message.startswith("the cluster lost a search")

    def test_a_search_ends_with_the_run_that_asked_for_it(self, shared, write_java):
        path = write_java(COUNTING.replace("LAST", "10000"))
        with subprocess.Popen([*JMLCHECK, "check", path, "--scheduler", shared.address]) as run:
            [(_, search)] = eventually(shared.searches)
            run.kill()
        eventually(lambda: has_ended(search))
        assert shared.workers[0].poll() is None


class TestRefusals:
    def test_a_worker_with_another_jdk(self, dask, write_java, tmp_path):
        home = tmp_path / "jdk"
        for name in ("bin/javac", "lib/modules"):
            (home / name).parent.mkdir(parents=True)
            (home / name).symlink_to(shutil.which("javac"))
        (home / "release").write_text('JAVA_VERSION="17.0.999"\n', encoding="ascii")
        dask.add_worker(JAVA_HOME=str(home))
        result = check_json(write_java(COUNTING.replace("LAST", "1")), "--scheduler", dask.address)
        assert "another build" in result["errors"][0]["message"]

    def test_a_worker_with_another_kernel(self, shared, check_java, monkeypatch):
        monkeypatch.setattr("jmlcheck.engines.explicit._kernel.SOURCE_DIGEST", "newer")
        result = check_java(COUNTING.replace("LAST", "1"), scheduler=shared.address, reuse=False)
        assert "its jmlcheck" in result.errors[0].message

    def test_an_address_where_no_scheduler_is(self, check_java, monkeypatch):
        monkeypatch.setattr("jmlcheck.run.cluster.connection.PATIENCE_SECONDS", 1)
        with socket.socket() as own:
            own.bind(("127.0.0.1", 0))
            for address in (f"tcp://127.0.0.1:{own.getsockname()[1]}", "what://ever", ""):
                result = check_java(COUNTING.replace("LAST", "1"), scheduler=address, reuse=False)
                assert result.errors[0].message.startswith("--scheduler")

    def test_a_local_run_needs_no_dask(self, check_java, monkeypatch):
        monkeypatch.setitem(sys.modules, "distributed", None)
        source = COUNTING.replace("LAST", "1")
        assert check_java(source, reuse=False).verdict is Verdict.VERIFIED
        assert "jmlcheck[cluster]" in check_java(source, scheduler="any").errors[0].message
