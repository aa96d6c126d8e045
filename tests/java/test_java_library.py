"""Every method of java.lang and java.util, with their subpackages, becomes well-formed BIR.

One class in 40 is translated, or one in `JMLCHECK_LIBRARY_STRIDE`. Nothing is run.
"""

import os
import re
from collections import Counter

from jmlcheck import Options
from jmlcheck.bir.checker import check_body
from jmlcheck.translator.classes.classfile import read_class
from jmlcheck.translator.classes.classpath import ClassPath
from jmlcheck.translator.classes.constant_pool import Member
from jmlcheck.translator.classes.hierarchy import Classes
from jmlcheck.translator.classes.image import Image
from jmlcheck.translator.javac.jdk import find_jdk
from jmlcheck.translator.lowering.linker import Linker
from jmlcheck.translator.lowering.lowering import Lowering
from jmlcheck.translator.lowering.translations import Translations
from jmlcheck.translator.specs import Specs
from jmlcheck.translator.weave.compile import runtime_classes
from support.folders import DOCS
from support.java_programs import jdk_tool

STRIDE = int(os.environ.get("JMLCHECK_LIBRARY_STRIDE", "40"))
PAGE = DOCS / "reference" / "java.md"
LEFT_OUT = re.compile(r"the native method .*|(the field \S+|\S+\(.*\)) is not supported")
"""The use of a member that has no code here. Any other refusal is the translator's own gap."""


class Recording(Lowering):
    def __init__(self, linker, method, refusals):
        super().__init__(linker, method, method.owner)
        self._refusals = refusals

    def refuse(self, message):
        self._refusals.append(message)
        super().refuse(message)


def refusals_in(linker, method):
    """Checks its body, and the code that the translator makes up for its call sites."""
    refusals, made = [], len(linker.classes.made)
    check_body(Recording(linker, method, refusals).lower())
    for cls in linker.classes.made[made:]:
        for each in cls.methods.values():
            check_body(Recording(linker, each, refusals).lower())
    return refusals


def test_every_method_translates_or_is_documented():
    jdk = find_jdk()
    modules = jdk.home / "lib" / "modules"
    listing = jdk_tool("jimage", "list", "--include", "regex:/java.base/java/.*", modules)
    names = sorted(re.findall(r"(java/(?:lang|util)/\S+)\.class", listing))
    assert len(names) > 2000
    image = Image(modules)
    classes = Classes({}, runtime_classes(jdk), image, ClassPath((), jdk.version))
    linker = Linker(classes, Specs(), Options(), Translations("unused"))
    linker.program(classes.method(Member("java/lang/Thread", "yield", "()V")))  # any main will do
    counts, gaps = Counter(), {}
    for name in names[::STRIDE]:
        real, used = read_class(image.class_file(name)), classes[name]
        for key in real.methods | used.methods:
            method = used.methods.get(key)
            if method is None:
                counts["left out by a model"] += 1
            elif method.read_code is None:
                counts["abstract or native"] += 1
            else:
                refusals = refusals_in(linker, method)
                if own := [each for each in refusals if not LEFT_OUT.fullmatch(each)]:
                    gaps.setdefault(str(used), []).append((method.name, own))
                    counts["not translated"] += 1
                else:
                    counts["translated"] += 1
                    counts["of these, using what has no code"] += bool(refusals)
    print(f"JDK {jdk.version}, {len(names[::STRIDE])} classes: {dict(counts)}")
    documented = PAGE.read_text().partition("## What does not translate")[2].partition("\n## ")[0]
    assert {name: why for name, why in gaps.items() if f"`{name}`" not in documented} == {}
    assert counts["translated"] > len(names) / STRIDE
