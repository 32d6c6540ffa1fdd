"""Kernels that go wherever they are told, for test_compiling.py."""

from snugfit.kernels.native.arguments import Words2D
from snugfit.kernels.native.decorators import inline, kernel, unsigned
from snugfit.kernels.simd import item_sets as v


@kernel
def set_element(rows: Words2D, at: int):
    _set(rows[0], at)


@inline
def _set(row, at):
    row[unsigned(at)] = 1


@kernel
def set_block(rows: Words2D, at: int):
    """The block ends at this place."""
    every = ~v.no_items(64)
    v.store_block(rows, at + 1 - v.lanes(every), v.spread(every))
