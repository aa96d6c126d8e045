"""Which classes are initialised once for all states, so that their initialisers add no schedules.

They are the JDK's and those of the assertion libraries. Such an initialiser must reach no class
that is initialised in the ordinary way.
"""

from jmlcheck.translator.classes.classfile import ClassFile
from jmlcheck.translator.classes.hierarchy import Classes

_ASSERTJ_PLUG_INS = (
    "META-INF/services/org.assertj.core.configuration.Configuration",
    "META-INF/services/org.assertj.core.presentation.Representation",
)
_TRUTH = "com/google/common/truth/"
_UNDER_TRUTH = tuple(
    f"com/google/common/{each}/" for each in ("truth", "base", "collect", "math", "primitives")
)


def is_shared(cls: ClassFile, classes: Classes) -> bool:
    if cls.source:
        return False
    if cls.name.startswith("org/assertj/core/"):
        return not any(map(classes.resources, _ASSERTJ_PLUG_INS))
    if cls.name.startswith(_UNDER_TRUTH):
        return _uses_truth(classes)
    return cls.is_jdk or cls.name.startswith("org/hamcrest/")


def _uses_truth(classes: Classes) -> bool:
    """Guava's own tests have its classes as sources, and those are never shared."""
    own = classes.of_user
    named = (name for cls in own if cls.pool for name in cls.pool.class_names())
    is_guava = any(cls.name.startswith(_UNDER_TRUTH) for cls in own)
    return not is_guava and any(name.startswith(_TRUTH) for name in named)
