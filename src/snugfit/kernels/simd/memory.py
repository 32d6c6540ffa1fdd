"""Asking the processor for memory before it is needed."""

from __future__ import annotations

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

_I32 = ir.IntType(32)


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
