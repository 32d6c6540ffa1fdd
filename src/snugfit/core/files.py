"""Writing files so that a failure never damages what was there."""

import errno
import os
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from snugfit.core.errors import Failure, InputError, SnugfitError

_LASER = ".laser.svg"  # a plain .svg is a picture
_REFUSED = {errno.EACCES, errno.EPERM, errno.EROFS}
_MISNAMED = {errno.EINVAL, errno.EISDIR, errno.ENAMETOOLONG, errno.ENOENT, errno.ENOTDIR}


def write_error(path: Path, error: OSError) -> SnugfitError:
    """A path that cannot work is the user's to mend; a full disk is a failure."""
    if error.errno in _REFUSED | _MISNAMED:
        return InputError(f"cannot write it: {error.strerror}", str(path))
    return Failure(f"{path}: cannot write it: {error.strerror}")


def is_closed_pipe(error: Exception) -> bool:
    """Whether the reader of the output has gone. Windows calls that an invalid argument."""
    if sys.platform == "win32" and isinstance(error, OSError) and not error.filename:
        return error.errno in (errno.EINVAL, errno.EPIPE)
    return isinstance(error, BrokenPipeError)


def require_writable(path: Path) -> None:
    """Rehearse `replacing`, so that no search is lost to a bad name or a file that is in use."""
    final = path.resolve()
    if not final.parent.is_dir():
        raise InputError("cannot write it: its folder does not exist", str(path))
    probe = _temporary_in(final.parent)
    try:
        _require_replaceable(final)
        probe.touch()
        if final.exists():
            final.rename(final)  # which Windows refuses while a viewer has it open
        else:
            probe = probe.rename(final)
    except OSError as error:
        raise write_error(path, error) from None
    finally:
        with suppress(OSError):
            probe.unlink()


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A stream whose content takes the place of `path` once it is complete."""
    final = path.resolve()
    temporary = _temporary_in(final.parent)
    try:
        _require_replaceable(final)
        stream = temporary.open("xb")
    except OSError as error:
        raise write_error(path, error) from None
    try:
        with stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        if final.exists():
            temporary.chmod(final.stat().st_mode & 0o777)
        temporary.replace(final)
    except OSError as error:
        if is_closed_pipe(error):
            raise
        raise write_error(path, error) from None
    finally:
        temporary.unlink(missing_ok=True)


def write_file(path: Path, content: bytes) -> None:
    with replacing(path) as stream:
        stream.write(content)


def write_numbered(path: Path, contents: Sequence[bytes]) -> list[Path]:
    """Write one file at `path`, or several numbered ones. None is replaced until all are ready."""
    paths = [numbered(path, n) for n in range(1, len(contents) + 1)] if contents[1:] else [path]
    with ExitStack() as stack:
        for each, content in zip(paths, contents, strict=True):
            stack.enter_context(replacing(each)).write(content)
    return paths


def numbered(path: Path, number: int | str) -> Path:
    """One of several files that stand for `path`: parts-2.stl, or parts-2.laser.svg."""
    ending = _LASER if format_of(path) == "laser" else path.suffix
    return path.with_name(f"{path.name[: len(path.name) - len(ending)]}-{number}{ending}")


def numbered_files(path: Path) -> list[Path]:
    """The existing files whose names `numbered` could make from `path`."""
    if not path.parent.is_dir():
        return []
    candidates = ((each, re.findall("-([0-9]+)", each.name)) for each in path.parent.iterdir())
    return [each for each, numbers in candidates if any(numbered(path, n) == each for n in numbers)]


def format_of(path: Path) -> str:
    if path.name.lower().endswith(_LASER):
        return "laser"
    return path.suffix.removeprefix(".").lower()


def _require_replaceable(path: Path) -> None:
    if path.exists() and not path.is_file():
        raise OSError(errno.EINVAL, "it is a directory, a pipe or a device, not a file")


def _temporary_in(folder: Path) -> Path:
    return folder / f".snugfit-{os.urandom(6).hex()}.tmp"
