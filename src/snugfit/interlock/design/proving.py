"""From a dissection to a puzzle, which is written out, read back and solved afresh."""

import string
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from typing import Any

from snugfit.core.questions import Count, Moves, Solve
from snugfit.core.search import Search
from snugfit.geometry.cells import Cube, extent
from snugfit.geometry.grids.square import GRID as CUBES
from snugfit.interlock.assemble import first_number, with_container
from snugfit.interlock.design.specification import FRAME, Specification
from snugfit.kernels.carving.engine import Owners
from snugfit.kernels.motion.routes import TooManyPositions
from snugfit.kernels.motion.slides import take_apart
from snugfit.kinds.asking import Solutions, count, first_solutions
from snugfit.packing.formats.read import read
from snugfit.packing.model import Packing, PackingSolution
from snugfit.packing.pieces import Piece
from snugfit.text.source import Source
from snugfit.text.wording import plural

_MOST_SOLUTIONS = 100  # small pieces have billions, and a proof would never end
_SMALL_ROOM, _MOST_ASSEMBLIES = 6_000, 20


@dataclass(frozen=True)
class Design:
    """A puzzle, with its easiest solution. `level` is the moves to that one's first split.

    `assemblies` is the ways in which the pieces fill the target, up to symmetry, and `solutions`
    how many of those can be put together.
    """

    solution: PackingSolution
    level: int
    assemblies: int
    solutions: int
    seed: int

    @property
    def puzzle(self) -> Packing:
        return self.solution.puzzle

    def to_json(self) -> dict[str, Any]:
        return {
            "puzzle": str(self.puzzle),
            "level": self.level,
            "assemblies": self.assemblies,
            "solutions": self.solutions,
            "seed": self.seed,
            "solution": self.solution.to_json(),
        }


def proved(
    spec: Specification, owners: Owners, seed: int, to_beat: int, search: Search
) -> Design | None:
    """Make a design of a dissection, if every way to put it together is harder than `to_beat`."""
    puzzle = _read_back(_puzzle_of(spec, owners))
    turns = spec.block.needs_turns
    if turns and not _soon_turns_apart(spec, owners, puzzle, search):
        return None
    found: list[PackingSolution] = []
    question = Solve(assemble=True, turns=turns)
    with closing(Solutions(puzzle, search.subsearch(), question)) as solutions:
        for solution in solutions:
            is_one_too_many = len(found) == (1 if spec.is_unique else _MOST_SOLUTIONS)
            if first_number(solution) <= to_beat or is_one_too_many or solution.turns == 0:
                return None
            found.append(solution)
    if not found:
        return None
    easiest = min(found, key=first_number)
    level, size = first_number(easiest), "x".join(map(str, extent(puzzle.target)))
    how = " with turns" if turns else ""
    parts = plural(spec.block.pieces, "piece") + (" and a frame" if spec.frame else "")
    place = f"a {size} box" if spec.opening else size
    title = f"{parts} in {place}, level {level}{how}, seed {seed}"
    titled = replace(easiest, puzzle=puzzle.with_title(title))
    assemblies = count(puzzle, search.subsearch(), Count(moves="none")).up_to_symmetry or 0
    return Design(titled, level, assemblies, len(found), seed)


def _soon_turns_apart(spec: Specification, owners: Owners, puzzle: Packing, search: Search) -> bool:
    """Whether a small search with turns takes the dissection apart, and settles every other
    assembly too. Most dissections are locked, and this rejects them cheaply.
    """

    def comes_apart(bodies: list[Sequence[Cube]]) -> bool:
        return take_apart(CUBES, bodies, lambda *_: False, search, None, _SMALL_ROOM) is not None

    try:
        if not comes_apart([*_pieces_of(spec, owners), *spec.block.fixed]):
            return False
        assemblies = first_solutions(
            puzzle.with_moves("none"), search.subsearch(), _MOST_ASSEMBLIES + 1
        )
        for each in assemblies if len(assemblies) <= _MOST_ASSEMBLIES else ():
            comes_apart([cells for _, cells in with_container(puzzle, each.pieces)])
    except TooManyPositions:
        return False
    return len(assemblies) <= _MOST_ASSEMBLIES


def _pieces_of(spec: Specification, owners: Owners) -> list[list[Cube]]:
    cells = list(zip(spec.block.free, owners, strict=True))
    return [[cell for cell, own in cells if own == piece] for piece in range(spec.block.pieces)]


def _puzzle_of(spec: Specification, owners: Owners) -> Packing:
    """The voids cannot be seen, so a solver may leave any hidden cell empty."""
    named = zip(string.ascii_uppercase, _pieces_of(spec, owners), strict=False)
    pieces = [Piece(name, CUBES.at_origin(cells)) for name, cells in named]
    if spec.frame:
        pieces.append(Piece(FRAME, CUBES.at_origin(spec.frame)))
    optional = spec.block.hidden if spec.voids else ()
    moves: Moves | None = "turns" if spec.opening and spec.block.needs_turns else None
    return Packing(spec.target, pieces, optional=optional, opening=spec.opening, moves=moves)


def _read_back(puzzle: Packing) -> Packing:
    (fresh,) = read(Source.of(str(puzzle)))
    assert isinstance(fresh, Packing)
    return fresh
