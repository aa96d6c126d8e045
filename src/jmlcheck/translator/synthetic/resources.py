"""The native methods of ``jmlcheck.vm.Resources``."""

from jmlcheck.translator.classes.hierarchy import Classes


class Resources:
    """The implementation of `jmlcheck.vm.Resources`."""

    def __init__(self, classes: Classes) -> None:
        self._classes = classes
