"""What the carver's kernels share: giving a cell to an owner, and chance."""

from typing import Any

import numpy as np

from snugfit.kernels.carving.state import DissectionState
from snugfit.kernels.native.decorators import inline, outline
from snugfit.kernels.simd.hashing import MULTIPLIER, scaled

_INCREMENT = np.uint64(1442695040888963407)


@outline
def give(w: DissectionState, cell: int, owner: int) -> None:
    s, tables, cut = w.status[0], w.tables, w.dissection
    loser = cut.owners[cell]
    cut.sizes[loser] -= 1
    last = cut.cells[loser, cut.sizes[loser]]
    cut.cells[loser, cut.slots[cell]], cut.slots[last] = last, cut.slots[cell]
    cut.cells[owner, cut.sizes[owner]], cut.slots[cell] = cell, cut.sizes[owner]
    cut.sizes[owner] += 1
    cut.owners[cell] = owner
    for axis in range(3):
        cut.rods[loser, axis, tables.rods[axis, cell]] &= ~(1 << tables.places[axis, cell])
        cut.rods[owner, axis, tables.rods[axis, cell]] |= 1 << tables.places[axis, cell]
    s.clock += 1
    cut.versions[loser] = cut.versions[owner] = s.clock


@inline
def below(w: DissectionState, bound: int) -> Any:
    """A random number, from the high bits of Knuth's linear congruential generator."""
    s = w.status[0]
    s.random = s.random * MULTIPLIER + _INCREMENT
    return np.int64(scaled(s.random, bound))
