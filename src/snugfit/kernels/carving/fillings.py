"""Listing the ways in which some kinds of piece fill the free cells.

This is exact cover again, for pieces that change too often for `kernels/cover`'s tables.
"""

from typing import Any

from numba.cpython.unsafe.numbers import trailing_zeros

from snugfit.kernels.carving.owning import give
from snugfit.kernels.carving.state import DissectionState
from snugfit.kernels.native.decorators import inline, outline, unsigned
from snugfit.kernels.simd.hashing import mix

LIVE, CHILDREN, TRIED = range(3)  # in a frame
_NODE_EFFORT, _PLACEMENT_EFFORT = 40, 2


@outline
def add_placements(w: DissectionState, kind: int, size: int) -> None:
    """Add those of the piece in `shape`. Past the room for them, they are only counted."""
    s, tables, f, poses = w.status[0], w.tables, w.fillings, 0
    for steps in tables.rotations:
        first, key = len(tables.cell_at), unsigned(0)
        for at in range(size):
            cell = f.shape[at]
            f.arms[at] = cell[0] * steps[0] + cell[1] * steps[1] + cell[2] * steps[2]
            first = min(first, f.arms[at])
        for at in range(size):
            f.arms[at] -= first
            key += tables.scattered[unsigned(f.arms[at])]
        is_new = True
        for known in f.poses[:poses]:
            is_new &= known != key
        if is_new:
            f.poses[poses] = key
            poses += 1
            s.effort -= 2 * _PLACEMENT_EFFORT * s.free_cells
            for start in tables.points[: s.free_cells]:
                _add_if_it_fits(w, kind, size, start)


@inline
def _add_if_it_fits(w: DissectionState, kind: int, size: int, start: int) -> None:
    s, cell_at, f = w.status[0], w.tables.cell_at, w.fillings
    for arm in f.arms[:size]:
        cell = cell_at[unsigned(start + arm)]
        if cell < 0 or (s.is_coloured and not w.tables.allowed[cell] >> kind & 1):
            return
    if s.placements < len(f.kinds):
        mask = f.masks[s.placements]
        for word in range(len(mask)):
            mask[word] = 0
        for arm in f.arms[:size]:
            cell = cell_at[unsigned(start + arm)]
            mask[cell >> 6] |= unsigned(1) << unsigned(cell & 63)
        f.kinds[s.placements] = kind
    s.placements += 1


@outline
def begin_fillings(w: DissectionState) -> None:
    s, f = w.status[0], w.fillings
    for placement in range(s.placements):
        f.live[0, placement] = placement
    for word in range(len(f.required)):
        f.covered[0, word] = 0
        f.reach[word] = f.required[word]
    for kind in range(s.pieces if s.are_all_used else 0):
        f.tallies[kind] = 0
    for kind in f.kinds[: s.placements * s.are_all_used]:
        f.tallies[kind] += 1
    s.placed, f.frames[0, LIVE] = 0, s.placements
    _choose_children(w)


@outline
def next_filling(w: DissectionState) -> bool:
    """Go on to the next. It fails when there is none left, or no effort."""
    s, frames = w.status[0], w.fillings.frames
    while s.placed >= 0 and s.effort > 0:
        frame = frames[s.placed]
        if frame[TRIED] < frame[CHILDREN]:
            frame[TRIED] += 1
            if take_child(w):
                return True
        else:
            go_back(w)
    return False


@outline
def take_child(w: DissectionState) -> bool:
    """Place the child that was tried last, and say whether that makes a filling."""
    s, f = w.status[0], w.fillings
    chosen = placed_at(w, s.placed)
    f.copies[f.kinds[chosen]] -= 1
    s.placed += 1
    s.effort -= _NODE_EFFORT
    frame, covered, voids = f.frames[s.placed], f.covered[s.placed], s.free_cells
    frame[CHILDREN] = frame[TRIED] = missing = 0
    for word in range(len(covered)):
        covered[word] = f.covered[s.placed - 1, word] | f.masks[chosen, word]
        missing += _size(f.required[word] & ~covered[word])
        voids -= _size(covered[word])
    left = s.pieces - s.placed
    has_room = left * s.least_cells + s.least_voids <= voids <= left * s.most_cells + s.most_voids
    if not has_room or missing > left * s.most_cells:
        return False
    if left:
        _keep_those_that_fit(w, chosen)
        _choose_children(w)
    return not left


@inline
def go_back(w: DissectionState) -> None:
    s, f = w.status[0], w.fillings
    s.placed -= 1
    if s.placed >= 0:
        f.copies[f.kinds[placed_at(w, s.placed)]] += 1


@inline
def placed_at(w: DissectionState, depth: int) -> Any:
    return unsigned(w.fillings.live[depth, w.fillings.frames[depth, TRIED] - 1])


@inline
def _keep_those_that_fit(w: DissectionState, chosen: Any) -> None:
    """Children that were tried before are left out, so that no filling is met twice."""
    s, f = w.status[0], w.fillings
    above, live, mask, count = f.frames[s.placed - 1], f.live[s.placed], f.masks[chosen], 0
    s.effort -= _PLACEMENT_EFFORT * len(mask) * (above[LIVE] - above[TRIED])
    for word in range(len(mask)):
        f.reach[word] = f.covered[s.placed, word]
    for kind in range(s.pieces if s.are_all_used else 0):
        f.tallies[kind] = 0
    for each in f.live[s.placed - 1, above[TRIED] : above[LIVE]]:
        other, own = f.masks[unsigned(each)], unsigned(f.kinds[unsigned(each)])
        overlap = unsigned(0)
        for word in range(len(mask)):
            overlap |= mask[word] & other[word]
        if not overlap and f.copies[own]:
            live[count] = each
            count += 1
            f.tallies[own] += 1
            for word in range(len(mask)):
                f.reach[word] |= other[word]
    f.frames[s.placed, LIVE] = count


@inline
def _choose_children(w: DissectionState) -> None:
    """They are the placements on the first cell that must be covered, or of the scarcest piece."""
    s, f = w.status[0], w.fillings
    frame, covered = f.frames[s.placed], f.covered[s.placed]
    live, word, bit = f.live[s.placed, : frame[LIVE]], 0, unsigned(0)
    frame[CHILDREN] = frame[TRIED] = 0
    for at in range(len(covered) - 1, -1, -1):
        if f.required[at] & ~f.reach[at]:
            return
        missing = f.required[at] & ~covered[at]
        if missing:
            word, bit = at, unsigned(1) << unsigned(trailing_zeros(missing))
    fewest, scarcest = 0, -1
    for each in live:
        fewest += not bit or f.masks[unsigned(each), word] & bit != 0
    for kind in range(s.pieces if s.are_all_used else 0):
        if f.copies[kind] and f.tallies[kind] < fewest:
            fewest, scarcest = f.tallies[kind], kind
    for at in range(len(live)):
        each = live[at]
        is_child = not bit or f.masks[unsigned(each), word] & bit != 0
        if is_child if scarcest < 0 else f.kinds[unsigned(each)] == scarcest:
            live[at], live[frame[CHILDREN]] = live[frame[CHILDREN]], each
            frame[CHILDREN] += 1


@outline
def filling_key(w: DissectionState, symmetry: int) -> Any:
    """A number for the image of a filling. It depends on the pieces' places, not on their kinds."""
    key = unsigned(0)
    for depth in range(w.status[0].pieces):
        key += placement_key(w, placed_at(w, depth), symmetry)
    return key


@inline
def placement_key(w: DissectionState, placement: Any, symmetry: int) -> Any:
    total, images, mask = unsigned(0), w.tables.images[symmetry], w.fillings.masks[placement]
    for word in range(len(mask)):
        bits = mask[word]
        while bits:
            total += images[unsigned(64 * word) + unsigned(trailing_zeros(bits))]
            bits &= bits - unsigned(1)
    return mix(unsigned(0), total)


@outline
def adopt_filling(w: DissectionState) -> None:
    """Make the filling the dissection, so that it can be judged."""
    s, f = w.status[0], w.fillings
    s.effort -= 10 * s.free_cells
    for cell in range(s.free_cells):
        owner, bit = s.bodies, unsigned(1) << unsigned(cell & 63)
        for depth in range(s.pieces):
            if f.masks[placed_at(w, depth), cell >> 6] & bit:
                owner = depth
        if w.dissection.owners[cell] != owner:
            give(w, cell, owner)


@inline
def _size(bits: Any) -> int:
    count = 0
    while bits:
        bits &= bits - unsigned(1)
        count += 1
    return count
