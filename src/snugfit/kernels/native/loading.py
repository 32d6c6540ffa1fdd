"""Calling a kernel by the name of its function. Other threads run meanwhile."""

import ctypes
from collections.abc import Callable
from functools import cache
from typing import Any

from snugfit.core.errors import Failure
from snugfit.kernels.native.arguments import Form, description, form_of, numbers_of, symbol
from snugfit.kernels.native.libraries import library_for, vector_bits


def call_kernel(name: str, *arguments: Any) -> None:
    bound_kernel(name, *arguments)()


def bound_kernel(name: str, *arguments: Any) -> Callable[[], None]:
    """Prepare a call that will be made again and again on the same arrays."""
    function, numbers = _function(name, form_of(arguments)), numbers_of(arguments)
    block, unused = (ctypes.c_int64 * len(numbers))(*numbers), (ctypes.c_int64 * 2)()

    def call() -> None:
        # Numba's convention: places for a result and an exception, then the arguments.
        if function(unused, unused, block):
            # Naming the arguments here keeps alive the arrays that the block points to.
            raise Failure(f"this is a bug: {name} failed on its {len(arguments)} arguments")

    return call


@cache
def _function(name: str, arguments: Form) -> Any:
    function = getattr(_library(), symbol(name, arguments), None)
    if function is None:
        raise Failure(f"this is a bug: {name} was not compiled for {description(arguments)}")
    function.argtypes = [ctypes.c_void_p] * 3
    return function


@cache
def _library() -> ctypes.CDLL:
    return ctypes.CDLL(str(library_for(vector_bits())))
