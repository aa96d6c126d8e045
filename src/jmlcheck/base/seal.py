"""Signs cache entries with the user's secret, to tell them from entries made elsewhere."""

import hmac
import os
import stat
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

import platformdirs

_SECRET_BYTES = 32


def seal(label: str, data: bytes = b"") -> str | None:
    """Nobody without the user's secret can compute it. None if no secret can be kept."""
    secret = _secret(Path(platformdirs.user_state_dir("jmlcheck"), "secret"))
    # A container's user may have no home.
    secret = secret or _secret(Path(tempfile.gettempdir(), f"jmlcheck-secret-{os.getuid()}"))
    if secret is None:
        return None
    digest = hmac.new(secret, f"{label}\0".encode(), "sha256")
    digest.update(data)
    return digest.hexdigest()[:40]


@cache
def _secret(file: Path) -> bytes | None:
    """It lies outside the cache, so it is not saved and restored with it."""
    with suppress(OSError):
        if not file.exists():
            _create(file)
        status = file.lstat()
        is_own = stat.S_ISREG(status.st_mode) and status.st_uid == os.getuid()
        if is_own and status.st_size == _SECRET_BYTES:
            return file.read_bytes()
    return None


def _create(file: Path) -> None:
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile(dir=file.parent, buffering=0) as draft:
        draft.write(os.urandom(_SECRET_BYTES))
        with suppress(FileExistsError):  # Another run was first.
            os.link(draft.name, file)
