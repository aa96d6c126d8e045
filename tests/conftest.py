import re
import textwrap

import pytest

import jmlcheck


def pytest_addoption(parser):
    parser.addoption("--refresh-golden", action="store_true", help="Rewrite the golden reports.")


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory, worker_id):
    """One cache for the whole run, so that the runtime is compiled once, and never the user's."""
    base = tmp_path_factory.getbasetemp()
    with pytest.MonkeyPatch.context() as patch:
        folder = base if worker_id == "master" else base.parent
        patch.setenv("JMLCHECK_CACHE", str(folder / "cache"))
        patch.setenv("XDG_STATE_HOME", str(folder / "state"))
        yield


@pytest.fixture
def write_java(tmp_path):
    """Saves a source under the name of its first public or first top-level type."""

    def write(source):
        source = textwrap.dedent(source).lstrip("\n")
        declaration = r"(?:class|interface|enum|record) (\w+)"
        found = re.search(rf"^public [\w ]*?{declaration}", source, re.MULTILINE)
        path = tmp_path / f"{(found or re.search(declaration, source))[1]}.java"
        path.write_text(source, encoding="utf-8")
        return path

    return write


@pytest.fixture
def write_model(tmp_path):
    def write(text):
        path = tmp_path / "model.bir"
        path.write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
        return path

    return write


@pytest.fixture
def check_model(write_model):
    return lambda text, **options: jmlcheck.check([write_model(text)], jmlcheck.Options(**options))


@pytest.fixture
def check_java(write_java):
    """Checks one source, whose first line is the first that is not empty."""

    def check(source, **options):
        return jmlcheck.check([write_java(source)], jmlcheck.Options(**options))

    return check
