"""The platforms that the kernels are compiled for."""

import platform
import sys
from typing import NamedTuple

from snugfit.kernels.native.libraries import supported_bits


class Processor(NamedTuple):
    """One vector path, as LLVM names it."""

    bits: int
    name: str
    features: str = ""


class Target(NamedTuple):
    triple: str
    tag: str  # of its wheel
    processors: tuple[Processor, ...]

    @property
    def suffix(self) -> str:
        """The ending of its libraries' names."""
        if "windows" in self.triple:
            return ".dll"
        return ".dylib" if "macos" in self.triple else ".so"


_X86 = Processor(512, "x86-64-v4"), Processor(256, "x86-64-v3"), Processor(128, "x86-64-v2")
_ARM = (Processor(128, "generic", "+neon"),)
_WASM = (Processor(128, "generic", "+simd128"),)

TARGETS = {
    "linux-x86_64": Target("x86_64-unknown-linux-gnu", "manylinux_2_17_x86_64", _X86),
    "linux-arm64": Target("aarch64-unknown-linux-gnu", "manylinux_2_17_aarch64", _ARM),
    "windows-x86_64": Target("x86_64-pc-windows-msvc", "win_amd64", _X86),
    "macos-arm64": Target("arm64-apple-macosx11.0", "macosx_11_0_arm64", _ARM),
    "macos-x86_64": Target("x86_64-apple-macosx10.13", "macosx_10_13_x86_64", _X86),
    "pyodide": Target("wasm32-unknown-emscripten", "pyemscripten_2026_0_wasm32", _WASM),
}


def this_platform() -> Target:
    system = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
    machine = {"AMD64": "x86_64", "aarch64": "arm64"}.get(platform.machine(), platform.machine())
    if f"{system}-{machine}" not in TARGETS:
        raise SystemExit(f"snugfit runs on {', '.join(TARGETS)}, but not on {system}-{machine}")
    return TARGETS[f"{system}-{machine}"]


def this_machine() -> Target:
    """This platform, with only the widest vectors that this processor has."""
    target = this_platform()
    widest = next(each for each in target.processors if each.bits in supported_bits())
    return target._replace(processors=(widest,))
