"""Finding how a packing can be put together: the way it comes apart, backwards."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from snugfit.core.grouping import grouped
from snugfit.core.search import Search
from snugfit.geometry.cells import extent
from snugfit.interlock.moves import Move, TurningMove, turns_among
from snugfit.kernels.motion.slides import in_order, level, take_apart
from snugfit.packing.check.rules import Checker
from snugfit.packing.model import Packing, PackingSolution
from snugfit.packing.pieces import Placement

_MOST_DOUBTED = 63  # pieces. With more it is a tiling to look at, not a puzzle to build
_SHELL_RATIO = 1.7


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
    """The first number of a solution's level, which is the moves to its first split."""
    return int((solution.level or "0").partition(".")[0])


def assembly(
    puzzle: Packing, placements: Sequence[Placement], search: Search
) -> PackingSolution | None:
    """The solution with its moves, or None if slides, and turns if it has those, cannot make it."""
    turns = puzzle.moves == "turns"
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

    cells = [cells for _, cells in placements]
    still = shell_of(placements) if container is None else container  # as a person would hold it
    splits = take_apart(
        puzzle.geometry, cells, may_stay_together, search, still, math.inf if turns else 0
    )
    if splits is None:
        return None
    slides = [slide for split in in_order(splits) for slide in split.slides]
    moves = tuple(
        TurningMove(bodies, turn.inverse) if turn else Move(bodies, (-x, -y, -z), is_last)
        for bodies, (x, y, z), is_last, turn in reversed(slides)
    )
    turn_count = turns_among(moves) if turns else None
    return PackingSolution(puzzle, pieces_placed, moves, level(splits), turn_count)


def with_moves_found(solution: PackingSolution, search: Search) -> PackingSolution:
    """Add moves for the checker to replay, if a user gave only the filling and it is not locked."""
    puzzle = solution.puzzle
    if solution.moves is not None or Checker(puzzle).violations(solution.pieces):
        return solution
    found = assembly(puzzle, solution.pieces, search)
    return replace(found, seed=solution.seed, symmetries=solution.symmetries) if found else solution


def may_interlock(solution: PackingSolution) -> bool:
    """Whether a puzzle that does not ask for moves has a solution that may be locked."""
    puzzle = solution.puzzle
    is_solid = puzzle.geometry.slides and not puzzle.geometry.is_flat(puzzle.target)
    is_open = is_solid and solution.moves is None and not (puzzle.wrap or puzzle.container)
    return bool(is_open) and len(solution.pieces) <= _MOST_DOUBTED and not _lifts_apart(solution)


def _lifts_apart(solution: PackingSolution) -> bool:
    """Whether the pieces come out one by one, each in one straight slide. This is quick."""
    owners = {cell: number for number, (_, cells) in enumerate(solution.pieces) for cell in cells}
    # For each piece, by direction: the pieces that are in its way.
    in_the_way = [defaultdict[tuple[int, int], set[int]](set) for _ in solution.pieces]
    for axis in range(3) if solution.puzzle.grid == "square" else [2]:
        lines = grouped((cell[:axis] + cell[axis + 1 :], owners[cell]) for cell in sorted(owners))
        for line in lines.values():
            for at, piece in enumerate(line):
                in_the_way[piece][axis, -1].update(line[:at])
                in_the_way[piece][axis, 1].update(line[at + 1 :])
    left = set(range(len(solution.pieces)))
    while free := {p for p in left if any(way & left <= {p} for way in in_the_way[p].values())}:
        left -= free
    return not left
