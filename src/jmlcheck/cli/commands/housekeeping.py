"""The commands that set up a project, and the one that looks after the cache."""

import click

from jmlcheck.cli import flags
from jmlcheck.cli.options import flags_of, given_by
from jmlcheck.cli.settings import TAKES_PATHS
from jmlcheck.report.lines import printable


@click.command(
    context_settings=TAKES_PATHS,
    options_metavar="[PATH...] [OPTIONS]",
    short_help="Write a jmlcheck.toml for this project.",
    params=[flags.ONE_CLASS_PATH_FILE, *flags_of("init")],
)
@click.pass_context
def init(context: click.Context, /, classpath_file: str | None, **options: object) -> str:
    """Write jmlcheck.toml in the current folder, with these paths and options, with what pom.xml
    says about compiling, and with one thread for each class that has JML but no synchronisation.
    An existing file is never changed.
    """
    from jmlcheck.tools.project.starter import write_starter

    classes, notes = write_starter(context.args, classpath_file, given_by(options))
    found = "nothing was compiled, so no class is set to one thread"
    if classes is not None:
        shared = sum(classes.values())
        found = (
            f"classes with JML: {shared} with synchronisation, "
            f"{len(classes) - shared} without, set to one thread"
        )
    return f"wrote jmlcheck.toml; {found}\n" + "".join(f"note: {printable(e)}\n" for e in notes)


@click.command(
    short_help="Write jmlcheck.Verify as a jar.",
    params=[click.Argument(["file"]), *flags_of("jar")],
)
def jar(file: str, **options: object) -> str:
    """Write a jar with jmlcheck.Verify, so that a harness compiles in your own build. On a real
    JVM a choice gives its lowest value, and a false assumption throws.
    """
    from jmlcheck.tools.project.verify_jar import write_verify_jar

    write_verify_jar(file, given_by(options).get("jdk"))
    return f"wrote {printable(file)}\n"


@click.command("gradle-script", short_help="Show the script that lists Gradle's dependencies.")
def gradle_script() -> str:
    """Print the path of a Gradle init script. Its task jmlcheckClasspath lists each project's
    dependencies where jmlcheck finds them.
    """
    from jmlcheck.tools.project.dependencies import GRADLE_SCRIPT

    return f"{GRADLE_SCRIPT}\n"


@click.command(
    short_help="Show or clear the cache.",
    params=[click.Argument(["action"], metavar="[show|clear]", default="show")],
)
def cache(action: str) -> str:
    """Show where compiled and translated code is kept, and how much there is; or clear it."""
    from jmlcheck import api

    if action not in ("show", "clear"):
        raise click.BadParameter(f"{action!r} is not 'show' or 'clear'")
    if action == "clear":
        api.clear_cache()
    usage = api.cache_usage()
    size = f"{usage.entries:,} entries, {usage.size / 2**20:,.1f} MB"
    return f"{printable(str(usage.folder))}\n{size}\n"
