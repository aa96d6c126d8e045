"""JML's words: those that are checked, with their synonyms; those listed; and those refused."""

from jmlcheck.translator.specs import Behavior

PURITY = frozenset({"pure", "spec_pure", "strictly_pure", "function", "heap_free", "no_state"})
VISIBILITY = frozenset({"public", "protected", "private"})
SPEC_VISIBILITY = frozenset({"spec_public", "spec_protected"})
NULLNESS = frozenset({"nullable", "non_null"})
DEFAULT_NULLNESS = frozenset({"nullable_by_default", "non_null_by_default"})
SPEC_MATH = frozenset({"spec_java_math", "spec_safe_math", "spec_bigint_math"})
CODE_MATH = frozenset({"code_java_math", "code_safe_math", "code_bigint_math"})
HINT_MODIFIERS = frozenset({"skipesc", "skiprac", "inline", "code_bigint_math"})
JAVA_MODIFIERS = VISIBILITY | {"static", "final", "abstract", "native", "synchronized", "default"}
BENIGN_RACE, SINGLE_THREADED = "benign_race", "single_threaded"
MARKERS = frozenset({BENIGN_RACE, SINGLE_THREADED})
"""They tell jmlcheck how to check code, and promise nothing about it."""
MODIFIERS = frozenset(
    {"helper", "static", "instance", "final", "ghost", "model", "code", "atomic", "monitored"}
).union(
    MARKERS,
    PURITY,
    VISIBILITY,
    SPEC_VISIBILITY,
    NULLNESS,
    DEFAULT_NULLNESS,
    SPEC_MATH,
    CODE_MATH,
    HINT_MODIFIERS,
)

EXAMPLES = {
    "example": Behavior.ANY,
    "normal_example": Behavior.NORMAL,
    "exceptional_example": Behavior.EXCEPTIONAL,
}
BEHAVIORS = EXAMPLES | {
    spelling: behavior
    for behavior in Behavior
    for spelling in (behavior.value, behavior.value.replace("ior", "iour"))
}
BEHAVIORS |= dict.fromkeys(["model_behavior", "model_behaviour"], Behavior.NORMAL)
RELATIONS = ("complete", "disjoint", "local_complete", "local_disjoint", "implementable")
"""What `behaviors` can say of a method's cases."""
REDUNDANT = "_redundantly"
LOOP_FRAMES = ("loop_writes", "loop_assigns", "loop_modifies", "loop_assignable")

_WITH_REDUNDANT_FORM = {
    "invariant": "INVARIANT",
    "constraint": "CONSTRAINT",
    "represents": "REPRESENTS",
    "in": "IN",
    "maps": "MAPS",
    **dict.fromkeys(["requires", "pre"], "REQUIRES"),
    **dict.fromkeys(["ensures", "post"], "ENSURES"),
    **dict.fromkeys(["signals", "exsures"], "SIGNALS"),
    "signals_only": "SIGNALS_ONLY",
    **dict.fromkeys(["assignable", "assigns", "modifiable", "modifies", "writes"], "ASSIGNABLE"),
    **dict.fromkeys(["accessible", "reads"], "ACCESSIBLE"),
    "diverges": "DIVERGES",
    "when": "WHEN",
    "measured_by": "MEASURED_BY",
    "assert": "ASSERT",
    "assume": "ASSUME",
    **dict.fromkeys(["loop_invariant", "maintaining", "maintains"], "LOOP_INVARIANT"),
    **dict.fromkeys(["decreases", "decreasing"], "DECREASES"),
    "hence_by": "HINT",
}
CLAUSES = {
    **_WITH_REDUNDANT_FORM,
    **{word + REDUNDANT: terminal for word, terminal in _WITH_REDUNDANT_FORM.items()},
    "initially": "INITIALLY",
    "behaviors": "RELATION",
    "monitors_for": "MONITORS_FOR",
    **dict.fromkeys(["readable", "writable"], "ACCESS_CONDITION"),
    "old": "OLD_DECLARATION",
    "forall": "FORALL_DECLARATION",
    "check": "ASSERT",
    "set": "SET",
    "unreachable": "UNREACHABLE",
    "loop_decreases": "DECREASES",
    **dict.fromkeys(LOOP_FRAMES, "LOOP_FRAME"),
    **dict.fromkeys(["axiom", "show", "split", "halt", "reachable", "use", "nowarn"], "HINT"),
    **dict.fromkeys(["merge_point", "merge_proc", "merge_params"], "HINT"),
}
"""The grammar's terminal for each word that starts a clause, which ends with a semicolon."""
LOOP_CLAUSES = frozenset(
    word
    for word, terminal in CLAUSES.items()
    if terminal in ("LOOP_INVARIANT", "DECREASES", "LOOP_FRAME")
)

ITEMS = {
    **CLAUSES,
    **dict.fromkeys(MODIFIERS, "MODIFIER"),
    **dict.fromkeys(BEHAVIORS, "BEHAVIOR"),
    "also": "ALSO",
    **dict.fromkeys(["implies_that", "for_example"], "CONSEQUENCES"),
    "refining": "REFINING",
    "begin": "BEGIN",
    "end": "FINISH",
}

QUANTIFIERS = ("\\forall", "\\exists", "\\sum", "\\product", "\\min", "\\max", "\\num_of")
MATH_FUNCTIONS = ("\\java_math", "\\safe_math", "\\bigint_math")
SEQUENCE_FUNCTIONS = {
    "\\seq_concat": ("concat", 2),
    "\\seq_sub": ("slice", 3),
    "\\seq_upd": ("updated", 3),
    "\\seq_reverse": ("reversed", 1),
    "\\seq_indexOf": ("indexOf", 2),
    "\\dl_seqPerm": ("isPermutation", 2),
    "\\dl_seqNPerm": ("permutesIndexes", 1),
    "\\dl_seqSwap": ("swapped", 3),
    **dict.fromkeys(["\\dl_array2seq", "\\array2seq"], ("ofArray", 1)),
}
"""KeY's, each with the static method of `Seq` that computes it, and its number of arguments."""
SAME, INV, EMPTY_SEQUENCE = "\\same", "\\inv", "\\seq_empty"
BUILT_IN_LABELS = ("\\Pre", "\\Old", "\\Here", "\\LoopInit", "\\LoopBody")
EXPRESSION_WORDS = {
    **dict.fromkeys([SAME, INV, EMPTY_SEQUENCE, *BUILT_IN_LABELS], "NAME"),
    **dict.fromkeys(["\\seq", "\\seq_singleton", "\\seq_get", *SEQUENCE_FUNCTIONS], "FUNCTION"),
    **dict.fromkeys(["\\seq_def", "\\bsum"], "BOUNDED"),
    **dict.fromkeys(["\\result", "\\exception", "\\count", "\\index", "\\lockset"], "NAME"),
    **dict.fromkeys(["\\old", "\\pre"], "OLD"),
    "\\reach": "REACH",
    "\\fresh": "FRESH",
    **dict.fromkeys(QUANTIFIERS, "QUANTIFIER"),
    "\\let": "LET",
    **dict.fromkeys(["\\lbl", "\\lblpos", "\\lblneg"], "LBL"),
    **dict.fromkeys(["\\type", "\\static_invariant_for"], "TYPE_FUNCTION"),
    **dict.fromkeys(
        [
            *("\\typeof", "\\elemtype", "\\erasure", "\\nonnullelements", "\\invariant_for"),
            *("\\not_modified", "\\not_assigned", "\\only_assigned", "\\fields_of"),
            *("\\thread_local", "\\lock_protected", *MATH_FUNCTIONS),
        ],
        "FUNCTION",
    ),
    **dict.fromkeys(
        ["\\nothing", "\\strictly_nothing", "\\everything", "\\not_specified"], "LOCATION_KEYWORD"
    ),
    "\\into": "INTO",
    "\\such_that": "SUCH_THAT",
}
COLLECTIONS = {"\\seq": "jmlcheck.spec.Seq", "\\set": "jmlcheck.spec.ItemSet"}
TYPE_CLASSES = COLLECTIONS | {"\\bigint": "jmlcheck.spec.Bigint"}
"""The class that has each type's static members."""
TYPE_WORDS = {
    **COLLECTIONS,
    "\\bigint": "long",
    "\\TYPE": "java.lang.Class<?>",
    "\\datagroup": "org.jmlspecs.lang.JMLDataGroup",
    "JMLDataGroup": "org.jmlspecs.lang.JMLDataGroup",
}
"""The Java type that stands for each of JML's own."""

_REFUSED = {
    "it limits something that the search does not measure": "duration working_space",
    "calls and captured references are not tracked": "callable captures",
    "model programs cannot be run": "model_program choose choose_if extract",
    "it describes abrupt exits of a model program": (
        "abrupt_behavior abrupt_behaviour breaks continues returns"
    ),
    "write `loop_invariant` and `decreases`": "loop_contract",
    "it would be assumed without a check; write the clause without `_free`": (
        "requires_free ensures_free assignable_free invariant_free loop_invariant_free"
    ),
    "ownership types are not checked": "peer rep readonly \\peer \\rep \\readonly",
    "observational purity is not checked": "query secret immutable",
    "it would change what the program does": "havoc debug",
    "write `requires`, or a specification case for each outcome": "recommends",
    "write an `initially` or `static initially` clause": "initializer static_initializer",
    "write a `constraint`": "two_state",
    "a variable's first write is not tracked": "uninitialized \\is_initialized \\created",
    "it has no exact values to compute with": "\\real",
    "use the types of `org.jmlspecs.models`": "\\map \\string \\array \\range",
    "sets of locations are not values; use a data group": "\\locset",
    "a lock order is not declared; deadlocks are found without one": "<# <#=",
}
REFUSED = {word: reason for reason, words in _REFUSED.items() for word in words.split()}
"""Why each is not checked."""

_OPERATIONS = {
    "\\locset": (
        "\\set_union \\set_minus \\intersect \\infinite_union \\subset \\disjoint \\singleton "
        "\\empty \\all_fields \\all_objects \\new_elems_fresh \\reachLocs \\storeref"
    ),
    "\\map": (
        "\\map_empty \\map_get \\map_update \\map_remove \\map_size \\map_singleton "
        "\\map_override \\in_domain \\is_finite \\domain_implies_created"
    ),
}
_REFUSED_TYPES = ("\\real", "\\map", "\\string", "\\array", "\\range", "\\locset")
_TYPE_OF = {word: name for name, words in _OPERATIONS.items() for word in words.split()}


def refusal(word: str) -> str | None:
    """The message, if the word is refused. An operation on a refused type has that type's."""
    word = _TYPE_OF.get(word, word)
    return f"JML `{word}` is not supported: {REFUSED[word]}" if word in REFUSED else None


TYPE_REFUSALS = frozenset(map(refusal, _REFUSED_TYPES))


def is_keyword(word: str) -> bool:
    """Whether JML starts a clause, statement or declaration with this word."""
    return word in ITEMS or word.removesuffix(REDUNDANT) in REFUSED
