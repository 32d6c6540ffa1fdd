"""Whether a dissection's pieces have a second solution. This only spares proofs that would fail."""

from typing import Any

from snugfit.kernels.carving.fillings import (
    add_placements,
    adopt_filling,
    begin_fillings,
    filling_key,
    next_filling,
    placement_key,
)
from snugfit.kernels.carving.judge import level_of
from snugfit.kernels.carving.owning import give
from snugfit.kernels.carving.state import DissectionState
from snugfit.kernels.native.decorators import inline, outline, unsigned
from snugfit.kernels.simd.hashing import mix, scaled


@outline
def has_one_solution(w: DissectionState) -> bool:
    s, f = w.status[0], w.fillings
    key = _own_key(w, 0)
    verdict = f.verdicts[scaled(mix(unsigned(0), key), len(f.verdicts))]
    if verdict[0] != key:
        for cell in range(s.free_cells):
            f.own_owners[cell] = w.dissection.owners[cell]
        left, s.effort = s.effort, s.proof_effort
        verdict[0], verdict[1] = key, not _may_have_another(w)
        s.effort += left - s.proof_effort
        for cell in range(s.free_cells):
            if w.dissection.owners[cell] != f.own_owners[cell]:
                give(w, cell, f.own_owners[cell])
    return bool(verdict[1])


@inline
def _may_have_another(w: DissectionState) -> bool:
    s, f, symmetries = w.status[0], w.fillings, len(w.tables.images)
    _place_own_pieces(w)
    if s.placements > len(f.kinds):
        return bool(s.needs_proof)
    for symmetry in range(symmetries):
        f.poses[symmetry] = _own_key(w, symmetry)
    begin_fillings(w)
    while next_filling(w):
        key, is_own = filling_key(w, 0), False
        for own in f.poses[:symmetries]:
            is_own |= own == key
        if not is_own:
            adopt_filling(w)
            if level_of(w):
                return True
    return bool(s.needs_proof and s.placed >= 0)


@inline
def _place_own_pieces(w: DissectionState) -> None:
    s, f, cut = w.status[0], w.fillings, w.dissection
    s.placements, s.are_all_used = 0, True
    for piece in range(s.pieces):
        for at in range(cut.sizes[piece]):
            for axis in range(3):
                f.shape[at, axis] = w.tables.places[axis, cut.cells[piece, at]]
        f.copies[piece] = 1
        add_placements(w, piece, cut.sizes[piece])
        if piece == 0 and s.placements <= len(f.kinds):
            _keep_one_of_each_orbit(w)


@inline
def _keep_one_of_each_orbit(w: DissectionState) -> None:
    """Turning the whole can bring the first piece to any image of its placement."""
    s, f, kept = w.status[0], w.fillings, 0
    for placement in range(s.placements):
        key, is_least = placement_key(w, placement, 0), True
        for rotation in range(1, w.tables.proper):
            is_least = is_least and key <= placement_key(w, placement, rotation)
        if is_least:
            for word in range(len(f.required)):
                f.masks[kept, word] = f.masks[placement, word]
            kept += 1
    s.effort -= 50 * s.placements
    s.placements = kept


@outline
def _own_key(w: DissectionState, symmetry: int) -> Any:
    """As `filling_key`, for the dissection."""
    cut, key = w.dissection, unsigned(0)
    for piece in range(w.status[0].pieces):
        total = unsigned(0)
        for cell in cut.cells[piece, : cut.sizes[piece]]:
            total += w.tables.images[symmetry, cell]
        key += mix(unsigned(0), total)
    return key
