"""On import, keeps `python -m jmlcheck` from importing anything out of the current folder.

Python puts that folder first on its path, where a checkout's `click.py` would pass for the library.
"""

import sys

# While Python looks for the module to run, the first argument is "-m".
if sys.argv[:1] == ["-m"] and not sys.flags.safe_path:
    _word = sys.orig_argv[-len(sys.argv)]
    _module = _word.partition("m")[2] if _word.startswith("-") else _word
    if _module.partition(".")[0] == "jmlcheck":
        del sys.path[0]
