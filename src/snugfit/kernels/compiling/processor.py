"""What kernels are compiled for: this processor, unless Numba's settings name another."""

import os
from functools import cache
from typing import NamedTuple


class Processor(NamedTuple):
    name: str
    features: str  # such as "+avx2,-avx512f"

    def has(self, feature: str) -> bool:
        return f"+{feature}" in self.features.split(",")

    @property
    def vector_bits(self) -> int:
        if self.has("avx512f"):
            return 512
        return 256 if self.has("avx2") else 128


@cache
def processor() -> Processor:
    from llvmlite import binding  # LLVM

    name, features = os.environ.get("NUMBA_CPU_NAME"), os.environ.get("NUMBA_CPU_FEATURES")
    if features is None:
        features = "" if name == "generic" else binding.get_host_cpu_features().flatten()
    return Processor(name or binding.get_host_cpu_name(), features)


def numba_settings() -> dict[str, str]:
    """The variables that the compiler runs with. NUMBA_BOUNDSCHECK=1 checks every index."""
    name, features = processor()
    checks = "1" if os.environ.get("NUMBA_BOUNDSCHECK") == "1" else "0"
    return {"NUMBA_CPU_NAME": name, "NUMBA_CPU_FEATURES": features, "NUMBA_BOUNDSCHECK": checks}
