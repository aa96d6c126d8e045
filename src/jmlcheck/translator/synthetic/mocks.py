"""The native methods of ``jmlcheck.vm.Mocks``."""

from jmlcheck.translator.classes.hierarchy import Classes
from jmlcheck.translator.classes.object_layout import Layout
from jmlcheck.translator.synthetic.members import Members


class Mocks:
    """The implementation of `jmlcheck.vm.Mocks`."""

    def __init__(self, classes: Classes, layout: Layout, members: Members) -> None:
        self._classes = classes
        self._layout = layout
        self._members = members
