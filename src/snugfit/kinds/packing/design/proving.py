"""From a cutting to a puzzle, which is written out, read back and solved afresh."""

from __future__ import annotations

import string
from contextlib import closing
from dataclasses import dataclass
from typing import Any

from snugfit.core.search import Search
from snugfit.engines.carving.engine import Owners
from snugfit.geometry.cells import extent
from snugfit.geometry.grids.square import GRID as CUBES
from snugfit.kinds.packing.assembly.assemble import first_number
from snugfit.kinds.packing.design.brief import FRAME, Brief
from snugfit.kinds.packing.formats.read import read
from snugfit.kinds.packing.model import Packing, PackingSolution
from snugfit.kinds.packing.pieces import Piece
from snugfit.text.source import Source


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
    found: list[PackingSolution] = []
    with closing(puzzle.solutions(assemble=True, **search.limits())) as solutions:
        for solution in solutions:
            if first_number(solution) <= to_beat or (found and brief.is_unique):
                return None
            found.append(solution)
    if not found:
        return None
    easiest = min(found, key=first_number)
    level, size = first_number(easiest), "x".join(map(str, extent(puzzle.target)))
    title = f"{brief.block.pieces} pieces in {size}, level {level}, seed {seed}"
    titled = PackingSolution(puzzle.with_title(title), easiest.pieces, easiest.moves, easiest.level)
    assemblies = puzzle.count(**search.limits()).up_to_symmetry
    return Design(titled, level, assemblies, len(found), seed)


def _puzzle_of(brief: Brief, owners: Owners) -> Packing:
    """The voids cannot be seen, so a solver may leave any hidden cell empty."""
    cells = list(zip(brief.block.free, owners, strict=True))
    pieces = [
        Piece(name, CUBES.at_origin(cell for cell, owner in cells if owner == number))
        for number, name in enumerate(string.ascii_uppercase[: brief.block.pieces])
    ]
    if brief.frame:
        pieces.append(Piece(FRAME, CUBES.at_origin(brief.frame)))
    optional = brief.block.hidden if brief.voids else ()
    return Packing(brief.target, pieces, optional=optional, opening=brief.opening)


def _read_back(puzzle: Packing) -> Packing:
    (fresh,) = read(Source.of(str(puzzle)))
    assert isinstance(fresh, Packing)
    return fresh
