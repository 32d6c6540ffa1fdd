"""What kernels are written with. Importing this imports Numba, so only their modules may."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar, cast

import numpy as np
from numba import njit
from numba.extending import register_jitable

F = TypeVar("F", bound=Callable[..., Any])

unsigned = np.uint64  # an unsigned index spares Numba its test for negative ones

# A library runs without Numba's runtime, so it cannot allocate, and an exception is only a status.
_OPTIONS = {"_nrt": False, "error_model": "numpy"}
_NO_WRAPPERS = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}

# The types of element that some names in a kernel's annotations stand for.
Variant = Mapping[str, Any]
DECLARED: list[tuple[Any, Variant]] = []  # the kernels that have been imported, for the build


def kernel(function: F) -> F:
    """Mark a function that Python calls with arrays, tuples and integers, for no result."""
    return kernel_for([{}])(function)


def kernel_for(variants: Iterable[Variant]) -> Callable[[F], F]:
    """Mark a kernel that is compiled once for each variant."""

    def declare(function: F) -> F:
        compiled = outline(function)
        DECLARED.extend((compiled, variant) for variant in variants)
        return compiled

    return declare


def inline(function: F) -> F:
    """Compile a function into the kernels that call it."""
    return cast(F, njit(forceinline=True, **_OPTIONS, **_NO_WRAPPERS)(function))


def outline(function: F) -> F:
    """Compile a function that kernels call, but too seldom to copy into each."""
    return cast(F, njit(**_OPTIONS, **_NO_WRAPPERS)(function))


def allow_in_kernels(*functions: Callable[..., Any]) -> None:
    """Let kernels call these functions, which stay plain Python for everyone else."""
    for function in functions:
        register_jitable(forceinline=True, **_OPTIONS)(function)
