"""Which of the compiled libraries this processor can run."""

import os
import re
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

from numpy._core._multiarray_umath import __cpu_features__  # type: ignore[import-not-found]

from snugfit.core.errors import Failure

FOLDER = Path(__file__).with_name("compiled")
_SUFFIX = {"win32": ".dll", "darwin": ".dylib"}.get(sys.platform, ".so")
# What each width of vector needs, by NumPy's names. Only x86-64 has more than the narrowest.
_FEATURES = {
    512: ("AVX512F", "AVX512CD", "AVX512BW", "AVX512DQ", "AVX512VL"),
    256: ("AVX2", "FMA3", "F16C"),
    128: (),
}


def supported_bits() -> list[int]:
    """The widths of vector that both the processor and the system support, the widest first."""
    return [bits for bits, needed in _FEATURES.items() if all(map(__cpu_features__.get, needed))]


def library_for(bits: int) -> Path:
    return Path(os.environ.get("SNUGFIT_KERNELS") or FOLDER, f"kernels-{bits}{_SUFFIX}")


@cache
def vector_bits() -> int:
    """The widest that has a library, unless SNUGFIT_VECTOR_BITS asks for another."""
    usable = [bits for bits in supported_bits() if library_for(bits).is_file()]
    if not usable:
        advice = "install a wheel, or install from source on this machine"
        raise Failure(f"this copy of snugfit was not compiled for this processor; {advice}")
    wanted = os.environ.get("SNUGFIT_VECTOR_BITS") or str(usable[0])
    if wanted not in map(str, usable):
        raise Failure(f"SNUGFIT_VECTOR_BITS is {wanted!r}, but here it must be one of {usable}")
    return int(wanted)


@cache
def has_slow_pext() -> bool:
    """Whether this is an AMD from before Zen 3, whose bit extraction is slower than a loop."""
    identity = os.environ.get("PROCESSOR_IDENTIFIER", "")  # on Windows
    with suppress(OSError), Path("/proc/cpuinfo").open() as lines:
        identity += lines.read(200)
    return bool(re.search(r"family\W+(21|23|24)\b", identity, re.IGNORECASE))
