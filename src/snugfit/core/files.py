"""Writing files so that a failure never damages what was there."""

from __future__ import annotations

import errno
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from snugfit.core.errors import Failure, InputError, SnugfitError

_BAD_PATHS = {
    errno.EACCES,
    errno.EISDIR,
    errno.ENAMETOOLONG,
    errno.ENOENT,
    errno.ENOTDIR,
    errno.EPERM,
    errno.EROFS,
}


def write_error(path: Path, error: OSError) -> SnugfitError:
    """A path that cannot work is the user's to mend; a full disk is a failure."""
    if error.errno in _BAD_PATHS:
        return InputError(f"cannot write it: {error.strerror}", str(path))
    return Failure(f"{path}: cannot write it: {error.strerror}")


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A stream whose content takes the place of `path` once it is complete."""
    final = path.resolve()
    draft = final.parent / f".snugfit-{secrets.token_hex(6)}.tmp"
    try:
        stream = draft.open("xb")
    except OSError as error:
        raise write_error(path, error) from None
    try:
        with stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        if final.exists():
            draft.chmod(final.stat().st_mode & 0o777)
        draft.replace(final)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise write_error(path, error) from None
    finally:
        draft.unlink(missing_ok=True)


def format_of(path: Path) -> str:
    return path.suffix.removeprefix(".").lower()
