"""What a run's paths hold: Java, its listing in BIR, or a model."""

from collections.abc import Sequence

from jmlcheck.base.diagnostics import InputError
from jmlcheck.base.options import Options
from jmlcheck.translator.java import JavaSources
from jmlcheck.translator.listing.source import ListingSources, names_listing
from jmlcheck.translator.model.source import ModelSource, names_model

Sources = JavaSources | ListingSources | ModelSource
"""Each has `harnesses`, `obligations`, `listed`, `text_of` and `inputs`."""


def open_sources(paths: Sequence[str], options: Options) -> Sources:
    """Raises InputError for anything that cannot be checked."""
    if options.symbolic and names_model(paths):
        raise InputError.saying("--symbolic is for Java sources, and not for BIR")
    if names_listing(paths):
        return ListingSources(paths, options)
    return (ModelSource if names_model(paths) else JavaSources)(paths, options)
