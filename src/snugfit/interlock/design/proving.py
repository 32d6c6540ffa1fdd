"""From a cutting to a puzzle, which is written out, read back and solved afresh."""

from __future__ import annotations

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
from snugfit.interlock.design.brief import FRAME, Brief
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


def proved(brief: Brief, owners: Owners, seed: int, to_beat: int, search: Search) -> Design | None:
    """None unless every way to put the pieces together is harder than `to_beat`."""
    puzzle = _read_back(_puzzle_of(brief, owners))
    turns = brief.block.is_to_stick
    if turns and not _soon_turns_apart(brief, owners, puzzle, search):
        return None
    found: list[PackingSolution] = []
    with closing(
        Solutions(puzzle, search.subsearch(), Solve(assemble=True, turns=turns))
    ) as solutions:
        for solution in solutions:
            is_one_too_many = len(found) == (1 if brief.is_unique else _MOST_SOLUTIONS)
            if first_number(solution) <= to_beat or is_one_too_many or solution.turns == 0:
                return None
            found.append(solution)
    if not found:
        return None
    easiest = min(found, key=first_number)
    level, size = first_number(easiest), "x".join(map(str, extent(puzzle.target)))
    how = " with turns" if turns else ""
    parts = plural(brief.block.pieces, "piece") + (" and a frame" if brief.frame else "")
    place = f"a {size} box" if brief.opening else size
    title = f"{parts} in {place}, level {level}{how}, seed {seed}"
    titled = replace(easiest, puzzle=puzzle.with_title(title))
    assemblies = count(puzzle, search.subsearch(), Count(moves="none")).up_to_symmetry or 0
    return Design(titled, level, assemblies, len(found), seed)


def _soon_turns_apart(brief: Brief, owners: Owners, puzzle: Packing, search: Search) -> bool:
    """Whether the cutting does, and each other assembly is as soon settled. Most are locked."""

    def comes_apart(bodies: list[Sequence[Cube]]) -> bool:
        return take_apart(CUBES, bodies, lambda *_: False, search, None, _SMALL_ROOM) is not None

    try:
        if not comes_apart([*_pieces_of(brief, owners), *brief.block.fixed]):
            return False
        assemblies = first_solutions(
            puzzle.with_moves("none"), search.subsearch(), _MOST_ASSEMBLIES + 1
        )
        for each in assemblies if len(assemblies) <= _MOST_ASSEMBLIES else ():
            comes_apart([cells for _, cells in with_container(puzzle, each.pieces)])
    except TooManyPositions:
        return False
    return len(assemblies) <= _MOST_ASSEMBLIES


def _pieces_of(brief: Brief, owners: Owners) -> list[list[Cube]]:
    cells = list(zip(brief.block.free, owners, strict=True))
    return [[cell for cell, own in cells if own == piece] for piece in range(brief.block.pieces)]


def _puzzle_of(brief: Brief, owners: Owners) -> Packing:
    """The voids cannot be seen, so a solver may leave any hidden cell empty."""
    named = zip(string.ascii_uppercase, _pieces_of(brief, owners), strict=False)
    pieces = [Piece(name, CUBES.at_origin(cells)) for name, cells in named]
    if brief.frame:
        pieces.append(Piece(FRAME, CUBES.at_origin(brief.frame)))
    optional = brief.block.hidden if brief.voids else ()
    moves: Moves | None = "turns" if brief.opening and brief.block.is_to_stick else None
    return Packing(brief.target, pieces, optional=optional, opening=brief.opening, moves=moves)


def _read_back(puzzle: Packing) -> Packing:
    (fresh,) = read(Source.of(str(puzzle)))
    assert isinstance(fresh, Packing)
    return fresh
