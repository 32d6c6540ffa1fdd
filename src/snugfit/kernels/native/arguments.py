"""How Python hands its arguments to a kernel: as one block of 64-bit numbers.

An integer is itself, an array is its address and then its shape, and a tuple is its members. A
kernel declares an array as `Annotated[Any, element]`, with its dimensions too if it has several.
"""

from __future__ import annotations

import zlib
from functools import cache
from typing import Annotated, Any, NamedTuple, TypeVar, cast, get_args, get_type_hints

import numpy as np

T = TypeVar("T", bound=tuple[Any, ...])

Ints1D = Annotated[Any, np.int64]
Ints2D = Annotated[Any, np.int64, 2]
Ints3D = Annotated[Any, np.int64, 3]
Words1D = Annotated[Any, np.uint64]
Words2D = Annotated[Any, np.uint64, 2]


class ArrayForm(NamedTuple):
    dtype: np.dtype[Any]
    dimensions: int


class TupleForm(NamedTuple):
    type: type[tuple[Any, ...]]
    members: tuple[Form, ...]


# All that the compiler needs to know of an argument.
Form = ArrayForm | TupleForm | None  # the last for an integer


class Packed:
    """A tuple of many arrays, made ready once for calls whose other arguments change."""

    def __init__(self, members: tuple[Any, ...]) -> None:
        self.form, self.numbers = form_of(members), numbers_of(members)
        self._members = members  # to keep alive the arrays that the numbers point to


def record(**fields: Any) -> np.dtype[Any]:
    """Make the type of an array whose elements kernels can use like objects."""
    return np.dtype(list(fields.items()), align=True)


def as_declared(fields: T) -> T:
    """The same named tuple, with any array copied that is not of the type it is declared to be.

    NumPy's own integers have only 32 bits in a browser.
    """
    owner: Any = type(fields)
    pairs = zip(fields, _declared_types(owner), strict=True)
    return cast(T, owner._make(_converted(value, element) for value, element in pairs))


@cache
def _declared_types(owner: Any) -> list[Any]:
    hints = get_type_hints(owner, include_extras=True).values()
    return [get_args(hint)[1] if get_args(hint) else None for hint in hints]


def _converted(value: Any, element: Any) -> Any:
    if element is not None:
        return np.ascontiguousarray(value, element)
    return as_declared(value) if isinstance(value, tuple) else value


def form_of(value: Any) -> Form:
    if isinstance(value, np.ndarray):
        return ArrayForm(value.dtype, value.ndim)
    if isinstance(value, tuple):
        return TupleForm(type(value), tuple(map(form_of, value)))
    return value.form if isinstance(value, Packed) else None


def description(form: Form) -> str:
    if isinstance(form, ArrayForm):
        return f"{form.dimensions}D {form.dtype.descr if form.dtype.names else form.dtype.name}"
    if isinstance(form, TupleForm):
        return f"({', '.join(map(description, form.members))})"
    return "int"


def symbol(name: str, arguments: Form) -> str:
    """Name a kernel in its library, so that it cannot be found for arguments of another form."""
    return f"{name}_{zlib.crc32(description(arguments).encode()):08x}"


def numbers_of(members: tuple[Any, ...]) -> list[int]:
    numbers: list[int] = []
    for value in members:
        if isinstance(value, np.ndarray):
            assert value.flags.c_contiguous
            numbers += value.ctypes.data, *value.shape
        elif isinstance(value, Packed):
            numbers += value.numbers
        else:
            numbers += numbers_of(value) if isinstance(value, tuple) else [int(value)]
    return numbers
