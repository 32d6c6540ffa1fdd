"""Checking moves by playing them backwards from the finished packing, one cell at a time."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from snugfit.core.results import Violation
from snugfit.core.styled import listed

if TYPE_CHECKING:
    from snugfit.kinds.packing.model import Packing
    from snugfit.kinds.packing.moves import Move
    from snugfit.kinds.packing.pieces import Placement


def violations(
    puzzle: Packing, placements: Sequence[Placement], moves: Sequence[Move]
) -> Iterator[Violation]:
    cells = [list(placement.cells) for placement in placements]
    groups = [set(range(len(placements)))]
    for number, (pieces, by, joins) in reversed(list(enumerate(moves, 1))):
        moving, where = set(pieces), tuple(cell for p in pieces for cell in placements[p].cells)
        group = next((group for group in groups if moving and moving < group), None)
        if group is None:
            yield Violation("move", where, f"step {number} must move some, not all, of one group")
            return
        still = {cell for piece in group - moving for cell in cells[piece]}
        a, b, c = ((n < 0) - (n > 0) for n in by)
        for _ in range(abs(sum(by))):
            for piece in moving:
                cells[piece] = [(x + a, y + b, z + c) for x, y, z in cells[piece]]
                if not still.isdisjoint(cells[piece]):
                    yield Violation("collision", where, f"in step {number}, pieces run into others")
                    return
        if joins:
            nearest = min(a * x + b * y + c * z for piece in moving for x, y, z in cells[piece])
            if nearest <= max(a * x + b * y + c * z for x, y, z in still):
                yield Violation("move", where, f"step {number} does not start clear of the others")
                return
            group -= moving
            groups.append(moving)

    room = Counter({(g, p.name): copies for p in puzzle.pieces for g, copies in p.groups})
    for group in (group for group in groups if len(group) > 1):
        names = Counter(placements[piece].name for piece in group)
        needs = (Counter({(g, name): n for name, n in names.items()}) for g, _ in list(room))
        if need := next((need for need in needs if need <= room), None):
            room -= need
        else:
            where = tuple(cell for piece in sorted(group) for cell in placements[piece].cells)
            yield Violation(
                "unassembled", where, f"no move brings {listed(names.elements())} together"
            )
