"""Compiles the expression of `--new`, which builds the object that a harness calls."""

IMPORTED = (
    *("java/util", "java/util/function", "java/time"),
    *(f"java/util/concurrent{each}" for each in ("", "/atomic", "/locks")),
)
