"""Finds the classes whose JML a generated harness should exercise."""

from collections import defaultdict
from functools import cached_property

from jmlcheck.base.graphs import reachable
from jmlcheck.translator.classes.attributes import read_attributes
from jmlcheck.translator.classes.classfile import (
    ABSTRACT,
    MODEL,
    PRIVATE,
    SYNTHETIC,
    ClassFile,
    Method,
)
from jmlcheck.translator.classes.fragments import fragments_of
from jmlcheck.translator.classes.hierarchy import Classes
from jmlcheck.translator.specs import CLASS_MARKER, ClassSpec, Specs, Storage


def is_confined(cls: ClassFile, specs: Specs) -> bool:
    """It is marked as not meant for several threads."""
    spec = _class_spec(cls, specs)
    # Only an annotation on the class puts the descriptor into its file.
    return bool(spec and spec.is_single_threaded) or any(
        f"{start}NotThreadSafe;".encode() in cls.data for start in "/L$"
    )


def _class_spec(cls: ClassFile, specs: Specs) -> ClassSpec | None:
    markers = (e.name for e in cls.methods.values() if e.name.startswith(CLASS_MARKER))
    return next((specs.classes[int(each.removeprefix(CLASS_MARKER))] for each in markers), None)


class AnnotatedClasses:
    """The user's classes that have JML, and those of them that get a generated harness."""

    def __init__(self, classes: Classes, specs: Specs) -> None:
        self._classes = classes
        self._specs = specs
        self._of_user = {cls.name: cls for cls in classes.of_user}

    def has_jml(self, cls: ClassFile) -> bool:
        """Of its own, inherited, or in a class that only its code can use."""
        return cls in self._with_jml

    def targets(self) -> list[ClassFile]:
        """An abstract class is left to its concrete subclasses, if it has any."""
        found = [cls for cls in self._with_jml if not (cls.is_interface or self._hider(cls))]
        concrete = [cls for cls in found if not cls.access & ABSTRACT]
        covered = {above for cls in concrete for above in self._user_hierarchy(cls)}
        return concrete + [cls for cls in found if cls not in covered]

    @cached_property
    def _with_jml(self) -> set[ClassFile]:
        heirs: dict[ClassFile, list[ClassFile]] = defaultdict(list)
        for cls in self._of_user.values():
            for above in self._user_hierarchy(cls)[1:]:
                heirs[above].append(cls)

        def affected_by(cls: ClassFile) -> list[ClassFile]:
            hider = None if MODEL in cls.annotations else self._hider(cls)
            return [*heirs[cls], hider] if hider else heirs[cls]

        return set(reachable(filter(self._declares_jml, self._of_user.values()), affected_by))

    def _user_hierarchy(self, cls: ClassFile) -> list[ClassFile]:
        """The class first."""

        def parents(heir: ClassFile) -> list[ClassFile]:
            names = map(str, (heir.super_name, *heir.interfaces))
            return [self._of_user[name] for name in names if name in self._of_user]

        return reachable([cls], parents)

    def _hider(self, cls: ClassFile) -> ClassFile | None:
        """For a class that other code cannot name, the one around it."""
        if "$" not in cls.name:
            return cls if MODEL in cls.annotations else None
        attributes = read_attributes(cls.data)
        outer = self._of_user.get(attributes.enclosing_class or attributes.declaring_class or "")
        is_hidden = (
            attributes.enclosing_class
            or cls.modifiers & (PRIVATE | SYNTHETIC)
            or MODEL in cls.annotations
            or (outer and self._hider(outer))
        )
        return outer if is_hidden else None

    def _declares_jml(self, cls: ClassFile) -> bool:
        spec = _class_spec(cls, self._specs)
        has_clause = map(self._has_clause, cls.methods.values())
        return spec is not None and (_says_something(spec) or any(has_clause))

    def _has_clause(self, method: Method) -> bool:
        if (index := method.annotations.get("Specified")) is not None:
            spec = self._specs.methods[index]
            if spec.cases or spec.pure or spec.atomic or spec.locks:
                return True
        has_fragments = bool(self._specs.statements or self._specs.regions)
        return has_fragments and any(fragments_of(method))


def _says_something(spec: ClassSpec) -> bool:
    """The non-null default does not count, since every class of a file with JML has it."""
    has_state = any(variable.storage is not Storage.JAVA for variable in spec.fields)
    return has_state or spec != ClassSpec(
        fields=spec.fields, is_single_threaded=spec.is_single_threaded
    )
