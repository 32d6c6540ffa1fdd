"""Whether a dissection's pieces are among those that may be chosen."""

from typing import Any

from snugfit.kernels.carving.state import DissectionState
from snugfit.kernels.native.decorators import inline, outline, unsigned

_CELL_EFFORT = 3


@outline
def strangers(w: DissectionState) -> Any:
    """How many pieces are not in the catalogue, or are a copy too many."""
    s, kinds, count = w.status[0], w.fillings.kinds, 0
    s.effort -= _CELL_EFFORT * s.free_cells
    for piece in range(s.pieces):
        kinds[piece], copies = _kind_of(w, piece), 1
        for other in range(piece):
            copies += kinds[other] == kinds[piece]
        count += kinds[piece] < 0 or copies > w.catalogue.copies[kinds[piece]]
    return count


@inline
def _kind_of(w: DissectionState, piece: int) -> Any:
    """A pose's key is the sum of the scattered numbers of its points, taken from the first."""
    tables, keys = w.tables, w.catalogue.pose_keys
    cells = w.dissection.cells[piece, : w.dissection.sizes[piece]]
    first, key = len(tables.cell_at), unsigned(0)
    for cell in cells:
        first = min(first, tables.points[cell])
    for cell in cells:
        key += tables.scattered[unsigned(tables.points[cell] - first)]
    low, high = 0, len(keys) - 1
    while low < high:
        middle = (low + high) // 2
        if keys[middle] < key:
            low = middle + 1
        else:
            high = middle
    return w.catalogue.pose_kinds[low] if keys[low] == key else -1
