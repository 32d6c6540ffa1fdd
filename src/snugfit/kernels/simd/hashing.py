"""What kernels share for their hash tables and their random numbers."""

from __future__ import annotations

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from snugfit.kernels.native.decorators import inline, unsigned

GOLDEN = np.uint64(0x9E3779B97F4A7C15)  # 2**64 over the golden ratio
HALF = np.uint64(32)
MULTIPLIER = np.uint64(6364136223846793005)  # of Knuth's linear congruential generator
_I32 = ir.IntType(32)


@inline
def mix(mixed: Any, number: Any) -> Any:
    """Fold one more number into a 64-bit hash."""
    mixed = (mixed ^ unsigned(number)) * GOLDEN
    return (mixed ^ mixed >> HALF) * GOLDEN


@inline
def scaled(mixed: Any, bound: int) -> Any:
    """Turn a hash or a random word into a number below `bound`, without dividing."""
    return (mixed >> HALF) * unsigned(bound) >> HALF


@inline
def random_below(status: Any, bound: int) -> Any:
    """Step the generator whose state is `status.random`, and draw a number from it."""
    status.random = status.random * MULTIPLIER + unsigned(1)
    return np.int64(status.random >> unsigned(33)) % bound


@intrinsic  # type: ignore[untyped-decorator]
def prefetch(_: Any, array: Any) -> Any:
    """Start to fetch the beginning of an array into the cache, for writing."""

    def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
        data = context.make_array(array)(context, builder, values[0]).data
        for_writing, keep_close, is_data = _I32(1), _I32(3), _I32(1)
        arguments = builder.bitcast(data, cgutils.voidptr_t), for_writing, keep_close, is_data
        shape = ir.FunctionType(ir.VoidType(), [each.type for each in arguments])
        builder.call(
            cgutils.get_or_insert_function(builder.module, shape, "llvm.prefetch.p0"), arguments
        )
        return context.get_dummy_value()

    return types.none(array), generate
