"""How Python hands its arguments to a kernel: as one block of 64-bit numbers.

An integer is itself, an array is its address and then its shape, and a tuple is its members.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np


class ArrayForm(NamedTuple):
    dtype: np.dtype[Any]
    dimensions: int


class TupleForm(NamedTuple):
    type: type[tuple[Any, ...]]
    members: tuple[Form, ...]


# All that the compiler needs to know of an argument.
Form = ArrayForm | TupleForm | type[int]


def record(**fields: Any) -> np.dtype[Any]:
    """Make the type of an array whose elements kernels can use like objects."""
    return np.dtype(list(fields.items()), align=True)


def form_of(value: Any) -> Form:
    if isinstance(value, np.ndarray):
        return ArrayForm(value.dtype, value.ndim)
    if isinstance(value, tuple):
        return TupleForm(type(value), tuple(map(form_of, value)))
    return int


def numbers_of(value: Any) -> Iterator[int]:
    if isinstance(value, np.ndarray):
        assert value.flags.c_contiguous
        yield value.ctypes.data
        yield from value.shape
    elif isinstance(value, tuple):
        for member in value:
            yield from numbers_of(member)
    else:
        yield int(value)
