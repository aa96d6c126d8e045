"""A `.bir` file as the input of a run."""

from collections.abc import Sequence

from jmlcheck.base.diagnostics import Diagnostic, InputError
from jmlcheck.base.options import Options, Technique
from jmlcheck.result import Inputs, Target, TargetKind
from jmlcheck.translator.source.charsets import legible
from jmlcheck.translator.source.sources import read_file
from jmlcheck.translator.targets.finder import Harness

_FOR_JAVA = {
    "main": "--main",
    "classes": "--class",
    "tests": "--tests",
    "new": "--new",
    "threads": "--threads",
    "calls": "--calls",
    "prefix": "--prefix",
    "linearizable": "--linearizable",
    "solved_pools": "--solved-pools",
    "coverage": "coverage",
    "scheduler": "--scheduler",
    "arguments": "an argument after --",
}


def names_model(paths: Sequence[str]) -> bool:
    return any(path.endswith(".bir") for path in paths)


class ModelSource:
    """A BIR model as the input of a run. Raises InputError for anything that cannot be checked."""

    obligations: Sequence[Diagnostic] = ()
    listed: Sequence[Diagnostic] = ()

    def __init__(self, paths: Sequence[str], options: Options) -> None:
        # Imported here, since Java needs no such parser.
        from jmlcheck.base.plugins import Plugins
        from jmlcheck.translator.model.declarations import Declarations
        from jmlcheck.translator.model.parser import Text
        from jmlcheck.translator.model.program import program_of
        from jmlcheck.translator.model.vocabulary import ModelVocabulary
        from jmlcheck.translator.temporal.compiling import compile_properties

        if len(paths) > 1:
            raise InputError.saying("a .bir file is checked alone; give no other path with it")
        for field, flag in _FOR_JAVA.items():
            if getattr(options, field) != getattr(Options(), field):
                raise InputError.saying(f"{flag} is for Java, and {paths[0]} is a BIR model")
        self._file, self._options = read_file(paths[0], options.encoding), options
        text = Text(self._file.path, self._file.text())
        system = text.parse()
        names = Declarations(text, system, Plugins(options.plugins))
        target = Target(TargetKind.MODEL, names.name, text.line_of(system))
        properties = None
        if options.has_properties:
            properties = compile_properties(options, ModelVocabulary(names, system), target.place)
        # A module may go by a local that the code never reads, such as a priority.
        keeps_locals = Technique.DEAD_VARIABLES in options.without or bool(options.modules)
        self.program = program_of(names, system, properties, keeps_locals=keeps_locals)
        self._harness = Harness(target, names.name, options, expects_jml=False)

    def harnesses(self) -> list[Harness]:
        return [self._harness]

    def text_of(self, path: str) -> str:
        return legible(self._file.text()) if path == self._file.path else ""

    def inputs(self) -> Inputs:
        path = self._file.path
        return Inputs((path,), self._options, ((path, self._file.digest()),))
