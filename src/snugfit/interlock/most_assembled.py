"""The most pieces that can be put in, or cells covered, where the pieces' moves matter.

Taking a piece out of a packing that can be assembled leaves one that can. So the best is found by
asking for a little more each time, until the answer is no.
"""

from contextlib import closing
from dataclasses import replace

from snugfit.core.errors import InputError, Stopped
from snugfit.core.results import Optimum
from snugfit.core.search import Search
from snugfit.interlock.assemble import assembly
from snugfit.kinds.asking import Solutions, first_solutions
from snugfit.packing.model import Packing, PackingSolution
from snugfit.packing.pieces import Placement
from snugfit.runs.tasks import Findings


def most_assembled(loose: Packing, filled: Optimum, findings: Findings, search: Search) -> Optimum:
    """The best that can be put in, given `filled`: the best of `loose` if moves do not matter."""
    assert isinstance(filled.solution, PackingSolution)

    def assembled(pieces: tuple[Placement, ...]) -> PackingSolution | None:
        if len(pieces) + bool(loose.container) < 2:  # there is nothing to put together
            return PackingSolution(loose, pieces, (), "0")
        return assembly(loose, pieces, search)

    def answer(solution: PackingSolution) -> Optimum:
        count, cells = len(solution.pieces), sum(len(cells) for _, cells in solution.pieces)
        own = replace(filled, solution=solution, remark=None)
        return replace(own, pieces=count, cells=cells, empty=len(loose.target) - cells)

    def worth(solution: PackingSolution) -> int:
        return sum(len(cells) if filled.measure == "cells" else 1 for _, cells in solution.pieces)

    if whole := assembled(filled.solution.pieces):
        return replace(filled, solution=whole)
    saved = tuple(Placement.of(*each) for each in findings.values.get("assembled", loose.placed))
    if not (best := assembled(saved)):
        raise InputError("the pieces already placed cannot be put in")
    try:
        while worth(best) < filled.at_most:
            aim = worth(best) + 1
            covered = aim if filled.measure == "cells" else _least_cells(loose, aim)
            tighter = loose.changed(max_holes=len(loose.target) - covered)
            with closing(Solutions(tighter, search, explains=False)) as found:
                better = next((each for each in found if worth(each) >= aim), None)
            # A single piece is no assembly, so the search has passed over those.
            better = better or _largest_alone(loose, filled, aim, search)
            if better is None:
                reason = f"an exhaustive search found no way to put in more {filled.measure}"
                return replace(answer(best), at_most=worth(best), proof="exhaustive", reason=reason)
            best = replace(better, puzzle=loose)
            findings.add(assembled=best.pieces)
    except Stopped as why:
        why.best = answer(best)
        raise
    return answer(best)


def _least_cells(loose: Packing, pieces: int) -> int:
    sizes = (piece.sizes[0] for piece in loose.pieces for _ in range(min(piece.most, pieces)))
    return sum(sorted(sizes)[:pieces])


def _largest_alone(
    loose: Packing, filled: Optimum, aim: int, search: Search
) -> PackingSolution | None:
    if loose.container or loose.placed or (filled.measure == "pieces" and aim > 1):
        return None
    for piece in sorted(loose.pieces, key=lambda piece: -piece.sizes[-1]):
        alone = loose.changed(pieces=[piece.with_count(1, 1)], moves="none")
        if filled.measure == "cells":
            alone = alone.changed(max_holes=len(loose.target) - aim)
        if piece.most and (found := first_solutions(alone, search.subsearch(), 1)):
            return PackingSolution(loose, found[0].pieces, (), "0")
    return None
