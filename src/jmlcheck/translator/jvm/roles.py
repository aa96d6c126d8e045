"""What the kernel must know about a method, beyond its code."""

import re

from jmlcheck.bir.code import Role
from jmlcheck.translator.jvm.classes import Classes
from jmlcheck.translator.jvm.classfile import Method
from jmlcheck.translator.jvm.descriptors import THROWABLE
from jmlcheck.translator.jvm.purity import is_library_query
from jmlcheck.translator.jvm.timeouts import time_out_role

_THREAD_SAFE = re.compile(
    r"""
    ( java/util/concurrent/.* | java/util/(Vector|Stack|Hashtable|Properties|Random|regex/Pattern)
    | jdk/internal/misc/Slots\$(Trusted|Volatile)
    | java/lang/(StringBuffer|Throwable) | java/math/.* | java/time/(?!.*Builder$).* )
    (\$.*)?
    """,
    re.VERBOSE,
)
_ACCESS_MODES = {
    "jdk/internal/misc/Slots$Volatile": Role.VOLATILE_MODE,
    "jdk/internal/misc/Slots$Plain": Role.PLAIN_MODE,
}


def roles_of(method: Method, classes: Classes) -> Role:
    roles = Role.THREAD_SAFE if _THREAD_SAFE.fullmatch(method.owner.name) else Role.NONE
    roles |= time_out_role(method, classes)
    roles |= _ACCESS_MODES.get(method.owner.name, Role.NONE)
    if method.owner.name == "java/util/concurrent/Semaphore":
        roles |= Role.TAKES_PERMITS
    if not method.is_constructor:
        return roles | Role.QUERY if is_library_query(method) else roles
    is_exception = classes.extends(method.owner, THROWABLE)
    return roles | Role.CONSTRUCTOR | (Role.MAKES_EXCEPTION if is_exception else Role.NONE)
