"""Object code in the user's cache folder. Whatever goes wrong there only costs a recompile."""

import hashlib
import os
import re
import sys
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import llvmlite
import numpy as np
from platformdirs import user_cache_path

from snugfit.core.errors import SnugfitError
from snugfit.core.files import replacing
from snugfit.kernels.compiling.processor import numba_settings

_ROOT = Path(__file__).parents[3]
_COMPILER = "snugfit.kernels.compiling.compiler"
_IMPORT = re.compile(r"^from (snugfit[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)
_CHECKSUM_BYTES = 32


def path_for(module: str, signatures: str) -> Path:
    """Name the file for some object code, by a digest of all that the code depends on."""
    numba = find_spec("numba")
    assert numba and numba.origin
    numba_version = Path(numba.origin).with_name("_version.py").read_bytes()
    versions = sys.version, sys.platform, np.__version__, llvmlite.__version__, numba_version
    sources = sorted(sources_of(module).items())
    digest = hashlib.sha256(repr((versions, numba_settings(), signatures, sources)).encode())
    folder = os.environ.get("SNUGFIT_CACHE") or user_cache_path("snugfit", appauthor=False)
    return Path(folder, f"{module.removeprefix('snugfit.')}-{digest.hexdigest()[:24]}.o")


@cache
def sources_of(module: str) -> dict[str, str]:
    """The text of a kernel's module, of the compiler, and of all of ours that those import."""
    sources: dict[str, str] = {}
    waiting = [module, _COMPILER]
    while waiting:
        name = waiting.pop()
        path = _ROOT.joinpath(*name.split(".")).with_suffix(".py")
        if name not in sources and path.is_file():
            sources[name] = path.read_text("utf-8")
            for package, members in _IMPORT.findall(sources[name]):
                waiting += [package, *(f"{package}.{m}" for m in re.findall(r"\w+", members))]
    return sources


def kept(path: Path) -> bytes | None:
    with suppress(OSError):
        content = path.read_bytes()
        checksum, code = content[:_CHECKSUM_BYTES], content[_CHECKSUM_BYTES:]
        if checksum == _checksum(path, code):
            return code
    return None


def keep(path: Path, code: bytes) -> bool:
    with suppress(OSError, SnugfitError):
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        with replacing(path) as stream:
            stream.write(_checksum(path, code) + code)
        return True
    return False


def _checksum(path: Path, code: bytes) -> bytes:
    """Hash the code with its file's name, as another kernel's code would be as bad as damage."""
    return hashlib.sha256(path.name.encode() + code).digest()
