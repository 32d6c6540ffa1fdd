"""Primitives on a whole fixed-length array at once, as one *wide* value.

Wide values take `&`, `|`, `^`, `~` and `-`, element by element. The length is part of the type, so
they stay in vector registers, and a kernel is compiled once for each length that it is given.
"""

from __future__ import annotations

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from snugfit.kernels.simd.types import I32, SetType, WideType

Wide = Any  # only Numba sees the real type


@intrinsic  # type: ignore[untyped-decorator]
def load(_: Any, field: Any) -> Any:
    """The value of a record's array field."""
    wide = WideType(field.nitems, field.dtype.bitwidth)

    def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, field, values[0], wide), align=1)

    return wide(field), generate


@intrinsic  # type: ignore[untyped-decorator]
def store(_: Any, field: Any, wide: Any) -> Any:
    def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
        builder.store(values[1], _address(context, builder, field, values[0], wide), align=1)
        return context.get_dummy_value()

    return types.none(field, wide), generate


@intrinsic  # type: ignore[untyped-decorator]
def without_lowest(_: Any, wide: Any) -> Any:
    """Clear the lowest set bit of each element."""

    def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return builder.and_(values[0], builder.sub(values[0], wide.llvm(1)))

    return wide(wide), generate


@intrinsic  # type: ignore[untyped-decorator]
def above(_: Any, wide: Any, bound: Any) -> Any:
    """The set of the places whose elements, unsigned, are above the bound."""
    count, result = wide.llvm.count, SetType(max(64, wide.llvm.count))

    def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
        element = builder.trunc(values[1], wide.llvm.element)
        first = builder.insert_element(wide.llvm(None), element, I32(0))
        bounds = builder.shuffle_vector(first, first, ir.VectorType(I32, count)(None))
        flags = builder.icmp_unsigned(">", values[0], bounds)
        return builder.zext(builder.bitcast(flags, ir.IntType(count)), result.llvm)

    return result(wide, types.int64), generate


def _address(context: Any, builder: Any, field: Any, value: Any, wide: WideType) -> Any:
    data = context.make_array(field)(context, builder, value).data
    return builder.bitcast(data, wide.llvm.as_pointer())
