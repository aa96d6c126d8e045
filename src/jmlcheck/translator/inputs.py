"""What a run's paths hold: Java, or a model in BIR."""

from collections.abc import Sequence

from jmlcheck.options import Options
from jmlcheck.translator.java import JavaSources
from jmlcheck.translator.model.source import ModelSource, names_model

Sources = JavaSources | ModelSource
"""Each has `harnesses`, `obligations`, `listed`, `text_of` and `inputs`."""


def open_sources(paths: Sequence[str], options: Options) -> Sources:
    """Raises InputError for anything that cannot be checked."""
    return (ModelSource if names_model(paths) else JavaSources)(paths, options)
