"""Runs one errand in a process of its own: `python -m jmlcheck.run.cluster.child FOLDER`.

It reads the shipment and the errand from standard input, and ends as soon as that closes.
"""

import os
import pickle
import sys
import threading
from pathlib import Path

from jmlcheck.base.diagnostics import InputError
from jmlcheck.run.cluster.shipment import unpack

ANSWER, REFUSAL = "answer", "refusal"


def main() -> None:
    folder = Path(sys.argv[1])
    shipment, errand = pickle.load(sys.stdin.buffer)
    threading.Thread(target=_end_with_input, daemon=True).start()
    try:
        sources = unpack(shipment, folder)
        answer = pickle.loads(errand)(sources)
    except InputError as error:
        (folder / REFUSAL).write_text(str(error), encoding="utf-8", errors="replace")
        return
    sources.translations.save()
    (folder / ANSWER).write_bytes(pickle.dumps(answer))


def _end_with_input() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


if __name__ == "__main__":
    main()
