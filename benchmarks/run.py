"""Measure jmlcheck, beside the peers whose commands it is given. Prints Markdown tables."""

import argparse
import os
import platform
import subprocess
import sys
import tomllib
from collections.abc import Callable
from pathlib import Path

from all_inputs import report_symbolic
from classes import annotated_classes, report_default_size, report_larger_sizes
from commands import report_commands
from contracts import Study, report_contracts
from first_bug import report_first_bug
from fray import report_fray
from latency import report_latency
from lincheck import report_lincheck
from measure import BenchmarkError
from pathfinder import report_reach, report_speed
from project import report_project
from scale import report_ballast, report_growth, report_spin, report_workers
from techniques import report_techniques
from workloads import Workload

SETTINGS = tomllib.loads(Path(__file__).with_name("workloads.toml").read_text(encoding="utf-8"))
NEEDS = {
    "classes": ["released"],
    "lincheck": ["lincheck"],
    "first-bug": ["buggy"],
    "fray": ["fray", "buggy"],
    "spin": ["spin"],
}
"""The options without which there is no such table."""


def workloads(table: str, request: argparse.Namespace) -> list[Workload]:
    listed = (Workload(**each) for each in SETTINGS[table])
    return [each for each in listed if request.k in str(each)]


def studies(request: argparse.Namespace) -> list[Study]:
    return [Study(**each) for each in SETTINGS["study"] if request.k in each["name"]]


def buggy(request: argparse.Namespace) -> list[Path]:
    return sorted(e for e in Path(request.buggy).rglob("*.java") if request.k in e.name)


TABLES: dict[str, Callable[[argparse.Namespace], None]] = {
    "speed": lambda it: report_speed(workloads("workload", it), it.jpf),
    "reach": lambda it: report_reach(workloads("reach", it), it.jpf, it.max_seconds),
    "spin": lambda it: report_spin(it.spin),
    "growth": lambda it: report_growth(workloads("growth", it)),
    "ballast": lambda _: report_ballast(Workload(**SETTINGS["medium"])),
    "workers": lambda _: report_workers(Workload(**SETTINGS["medium"])),
    "techniques": lambda it: report_techniques(workloads("technique", it)),
    "first-bug": lambda it: report_first_bug(buggy(it), it.jpf, it.max_seconds),
    "fray": lambda it: report_fray(buggy(it), it.fray, it.max_seconds),
    "classes": lambda it: report_larger_sizes(annotated_classes(it.k), it.released),
    "classes-edited": lambda it: report_default_size(annotated_classes(it.k)),
    "contracts": lambda it: report_contracts(studies(it), it.max_seconds),
    "latency": lambda _: report_latency(),
    "lincheck": lambda it: report_lincheck(it.k, it.lincheck),
    "project": lambda _: report_project(),
    "commands": lambda _: report_commands(),
    "symbolic": lambda _: report_symbolic(),
}


def lacking(table: str, request: argparse.Namespace) -> list[str]:
    return [f"--{option}" for option in NEEDS.get(table, ()) if not getattr(request, option)]


def main() -> None:
    request = parse_command_line()
    describe_machine()
    for name in request.only or TABLES:
        if not lacking(name, request):
            TABLES[name](request)


def parse_command_line() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--jpf",
        metavar="COMMAND",
        help="how to start Java PathFinder, such as 'java -Xmx1024m -jar build/RunJPF.jar'",
    )
    parser.add_argument(
        "--lincheck", metavar="CLASSPATH", help="the jars of Lincheck 3 and its dependencies"
    )
    parser.add_argument(
        "--fray",
        metavar="COMMAND",
        help="how to start Fray's main class, org.pastalab.fray.core.MainKt, with its agents",
    )
    parser.add_argument(
        "--released", metavar="COMMAND", help="how to start an earlier version of jmlcheck"
    )
    parser.add_argument("--spin", metavar="COMMAND", help="how to start SPIN, such as 'spin'")
    parser.add_argument("--buggy", metavar="FOLDER", help="programs with a main that can fail")
    parser.add_argument(
        "-k", metavar="TEXT", default="", help="only workloads with this in the name"
    )
    parser.add_argument("--only", nargs="+", choices=TABLES, help="only these tables")
    parser.add_argument(
        "--max-seconds",
        type=float,
        default=60,
        metavar="N",
        help="the limit for each search in the reach, contracts, first-bug and fray tables "
        "(default: 60)",
    )
    request = parser.parse_args()
    for name in request.only or ():
        if options := lacking(name, request):
            parser.error(f"--only {name} needs {' and '.join(options)}")
    return request


def describe_machine() -> None:
    javac = subprocess.check_output(["javac", "--version"], text=True).strip()
    machine = f"{platform.system()} on {platform.machine()}, {os.cpu_count()} cores"
    print(f"{machine}, Python {platform.python_version()}, {javac}")


if __name__ == "__main__":
    try:
        main()
    except (BenchmarkError, OSError, subprocess.CalledProcessError) as error:
        sys.exit(str(error))
