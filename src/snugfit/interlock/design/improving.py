"""A puzzle that is to be improved, as a dissection."""

from collections.abc import Collection, Mapping

from snugfit.core.errors import InputError
from snugfit.core.questions import Solve
from snugfit.core.search import Search
from snugfit.geometry.cells import Cube, patches
from snugfit.kernels.carving.block import VOID, Owners
from snugfit.kinds.asking import first_solutions
from snugfit.packing.model import Packing
from snugfit.text.wording import place, plural

FRAME = "Frame"  # the name of a piece that is given whole


def owners_in(
    start: Packing, cells: Collection[Cube], search: Search, turns: bool
) -> dict[Cube, object]:
    """Each cell's piece, in the hardest solution."""
    if start.target != cells:
        raise InputError("the design to start from has another target")
    hardest = Solve(assemble=True, hardest=True, turns=turns)
    solution = next(iter(first_solutions(start, search.subsearch(), 1, hardest)), None)
    if solution is None:
        how = "slides and quarter turns" if turns else "slides; if it needs turns, ask for them"
        raise InputError(f"the design to start from cannot be put together by {how}")
    if any(len(patches(piece.cells)) > 1 for piece in solution.pieces):
        raise InputError("a piece of the design to start from is not joined by faces")
    pieces = enumerate(solution.pieces)
    return {cell: name if name == FRAME else at for at, (name, own) in pieces for cell in own}


def starting_from(
    owners: Mapping[Cube, object],
    free: tuple[Cube, ...],
    hidden: Collection[Cube],
    into: int | None,
    voids: int | None,
) -> Owners:
    names = list(dict.fromkeys(owners[cell] for cell in free if cell in owners))
    start = tuple(names.index(owners[cell]) if cell in owners else VOID for cell in free)
    for cell, owner in zip(free, start, strict=True):
        if owner == VOID and cell not in hidden:
            raise InputError(
                f"the design to start from has an empty cell in view, at {place(cell)}"
            )
    for piece in set(start) - {VOID}:
        if len(patches({c for c, own in zip(free, start, strict=True) if own == piece})) > 1:
            raise InputError("the frame cuts a piece of the design to start from into parts")
    if into not in (None, max(start) + 1) or voids not in (None, start.count(VOID)):
        has = f"{plural(max(start) + 1, 'piece')} and {plural(start.count(VOID), 'void')}"
        raise InputError(f"the design to start from has {has}, which cannot be changed")
    return start
