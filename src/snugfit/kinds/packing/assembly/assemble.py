"""Finding how a packing can be put together: the way it comes apart, backwards."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from snugfit.core.errors import InputError
from snugfit.core.search import Search
from snugfit.engines.motion.slides import in_order, level, take_apart
from snugfit.engines.motion.turning import MOST_PLACES
from snugfit.geometry.cells import extent
from snugfit.kinds.packing.assembly.moves import Move, TurningMove, turns_among
from snugfit.kinds.packing.model import Packing, PackingSolution
from snugfit.kinds.packing.pieces import Placement
from snugfit.text.values import require_at_most

_LONGEST_TURNING = 24
_SHELL_RATIO = 1.7


def require_slides(puzzle: Packing, turns: bool = False) -> None:
    if turns and puzzle.grid != "square":
        raise InputError(f"turns are searched among cubes, not on the {puzzle.grid} grid")
    if turns:
        require_at_most(
            max(extent(puzzle.target)), _LONGEST_TURNING, "cells along a side for turns"
        )
    if puzzle.wrap:
        raise InputError("assembling is not searched in a target that wraps")
    if not puzzle.geometry.slides:
        raise InputError(f"assembling is not searched on the {puzzle.grid} grid")


def with_container(puzzle: Packing, placements: Sequence[Placement]) -> list[Placement]:
    """All the bodies. A container comes last, and so no move names it."""
    container = Placement("the container", tuple(sorted(puzzle.container)))
    return [*placements, container] if puzzle.container else list(placements)


def shell_of(bodies: Sequence[Placement]) -> int | None:
    """The body that is a box or a cage round all the others, if one is."""
    every = [cell for _, cells in bodies for cell in cells]
    largest = max(range(len(bodies)), key=lambda body: len(bodies[body].cells))
    size = extent(bodies[largest].cells)
    # An ordinary piece of an interlocking cube may reach every side too, but is like the others.
    others = (len(cells) for body, (_, cells) in enumerate(bodies) if body != largest)
    stands_out = len(bodies[largest].cells) > _SHELL_RATIO * max(others, default=0)
    is_round_all = size == extent(every) and min(size) > 1 and max(size) > 3
    return largest if stands_out and is_round_all else None


def first_number(solution: PackingSolution) -> int:
    """Of its level: the moves to the first split."""
    return int((solution.level or "0").partition(".")[0])


def assembly(
    puzzle: Packing, placements: Sequence[Placement], search: Search, turns: bool = False
) -> PackingSolution | None:
    """The solution with its moves, or None if slides, and perhaps turns, cannot make it."""
    pieces_placed = tuple(placements)
    container = len(placements) if puzzle.container else None
    placements = with_container(puzzle, placements)
    if len(placements) < 2:
        return None
    pieces = {piece.name: piece for piece in puzzle.pieces}
    places_left = Counter({(g, p.name): copies for p in puzzle.pieces for g, copies in p.groups})

    def may_stay_together(bodies: tuple[int, ...], stuck: bool) -> bool:
        """If only some copies of a piece are in a group, its places go to those that need them."""
        if len(bodies) == len(placements):
            return False  # as in BurrTools, the whole must split at least once
        if container in bodies:
            return False
        names = Counter(placements[body].name for body in bodies)
        for group, _ in pieces[placements[bodies[0]].name].groups:
            wanted = Counter({(group, name): copies for name, copies in names.items()})
            is_whole = all((group, pieces[name].most) in pieces[name].groups for name in names)
            if (is_whole or stuck) and wanted <= places_left:
                places_left.subtract(wanted)
                return True
        return False

    cells, room = [cells for _, cells in placements], MOST_PLACES if turns else 0
    still = shell_of(placements) if container is None else container  # as a person would hold it
    splits = take_apart(puzzle.geometry, cells, may_stay_together, search, still, room)
    if splits is None:
        return None
    slides = [slide for split in in_order(splits) for slide in split.slides]
    moves = tuple(
        TurningMove(bodies, turn.inverse) if turn else Move(bodies, (-x, -y, -z), is_last)
        for bodies, (x, y, z), is_last, turn in reversed(slides)
    )
    turn_count = turns_among(moves) if turns else None
    return PackingSolution(puzzle, pieces_placed, moves, level(splits), turn_count)
