"""The native methods of ``jmlcheck.vm.Resources``: the files of the class path and of the JDK."""

from array import array

from jmlcheck.translator.classes.attributes import read_attributes
from jmlcheck.translator.classes.hierarchy import Classes
from jmlcheck.translator.classes.resource import FOLDER


class Resources:
    """The implementation of `jmlcheck.vm.Resources`.

    Each public method implements the Java method of the same name in camel case.
    """

    def __init__(self, classes: Classes) -> None:
        self._classes = classes

    def positions(self, name: str) -> list[int]:
        return list(self._classes.resources(name))

    def is_folder(self, name: str) -> bool:
        return FOLDER in self._classes.resources(name).values()

    def refusal(self, position: int, name: str) -> str | None:
        found = self._classes.resources(name).get(position)
        return found.refusal or None if found else None

    def content(self, position: int, name: str) -> list[int] | None:
        found = self._classes.resources(name).get(position)
        return array("b", found.data).tolist() if found else None

    def header(self, package: str, key: str) -> str | None:
        return self._classes.header(package.replace(".", "/"), key)

    def jdk_module(self, name: str) -> str | None:
        found = self._classes.image.file(name)
        return found[0] if found else None

    def jdk_content(self, name: str) -> list[int] | None:
        found = self._classes.image.file(name)
        return array("b", found[1]).tolist() if found else None

    def jdk_exports(self, module: str, package: str) -> bool:
        data = self._classes.image.module_descriptor(module)
        return bool(data and package.replace(".", "/") in read_attributes(data).exported)

    def jdk_provides(self, service: str) -> bool:
        image = self._classes.image
        modules = filter(None, map(image.module_descriptor, image.modules()))
        return any(service[1:-1] in read_attributes(each).provided for each in modules)
