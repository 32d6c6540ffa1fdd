"""From a dissection to a puzzle, which is written out, read back and solved afresh."""

from __future__ import annotations

import string
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from typing import Any

from snugfit.core.questions import Count, Moves, Solve
from snugfit.core.search import Search
from snugfit.geometry.cells import Cube, extent
from snugfit.geometry.grids.square import GRID as CUBES
from snugfit.interlock.assemble import first_number, with_container
from snugfit.interlock.design.families import canonical
from snugfit.interlock.design.improving import FRAME
from snugfit.interlock.design.specification import Specification
from snugfit.kernels.carving.block import Owners
from snugfit.kernels.motion.routes import TooManyPositions
from snugfit.kernels.motion.slides import take_apart
from snugfit.kinds.asking import Solutions, count, first_solutions
from snugfit.packing.formats.read import read
from snugfit.packing.model import Packing, PackingSolution
from snugfit.packing.pieces import Piece
from snugfit.text.source import Source
from snugfit.text.wording import plural

MOST_SOLUTIONS = 100  # small pieces have billions, and a proof would never end
_SMALL_ROOM, _MOST_ASSEMBLIES = 6_000, 20


@dataclass(frozen=True)
class Design:
    """A puzzle, with its easiest solution. `level` is the moves to that one's first split.

    `assemblies` is the ways in which the pieces fill the target, up to symmetry, and `solutions`
    how many of those can be put together. `designs` are the best of its search, from the hardest.
    If that tried every set of pieces, `sets` is how many fill the target, and `unique_sets` how
    many of those have one solution.
    """

    solution: PackingSolution
    level: int
    assemblies: int
    solutions: int
    seed: int
    designs: tuple[Design, ...] = field(default=(), repr=False)
    sets: int | None = None
    unique_sets: int | None = None

    @property
    def exhausted(self) -> bool:
        return self.sets is not None

    @property
    def puzzle(self) -> Packing:
        return self.solution.puzzle

    def to_json(self) -> dict[str, Any]:
        values = self._own_json() | {"exhausted": self.exhausted}
        if self.exhausted:
            values |= {"sets": self.sets, "unique_sets": self.unique_sets}
        return values | {"designs": [each._own_json() for each in self.designs or [self]]}

    def _own_json(self) -> dict[str, Any]:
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
            is_one_too_many = len(found) == (1 if spec.is_unique else MOST_SOLUTIONS)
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
    title = f"{spec.name or f'{parts} in {place}'}, level {level}{how}, seed {seed}"
    titled = replace(easiest, puzzle=puzzle.with_title(title))
    assemblies = count(puzzle, search.subsearch(), Count(moves="none")).up_to_symmetry or 0
    return Design(titled, level, assemblies, len(found), seed)


def pieces_key(spec: Specification, owners: Owners) -> object:
    """This is the same for the same pieces wherever they lie, and for their mirror images."""
    pieces = _pieces_of(spec, owners)
    hands = pieces, [CUBES.mirrored(cells) for cells in pieces]
    return min(sorted(map(canonical, hand)) for hand in hands)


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
    blanks = spec.block.blanks if spec.block.is_coloured else ()
    lettered = zip(string.ascii_lowercase, blanks, strict=False)
    colours = {cell: colour for colour, blank in lettered for cell in blank.kept}
    pieces = []
    for name, cells in zip(string.ascii_uppercase, _pieces_of(spec, owners), strict=False):
        moved = dict(zip(CUBES.at_origin(cells), cells, strict=True))
        own = {cell: colours[was] for cell, was in moved.items() if was in colours}
        pieces.append(Piece(name, list(moved), colours=own))
    if spec.frame:
        pieces.append(Piece(FRAME, CUBES.at_origin(spec.frame)))
    optional = spec.block.hidden if spec.block.voids[1] else ()
    moves: Moves | None = "turns" if spec.opening and spec.block.needs_turns else None
    puzzle = Packing(
        spec.target, pieces, optional=optional, colours=colours, opening=spec.opening, moves=moves
    )
    return puzzle.merged()  # or two pieces of one shape could swap, and make a second solution


def _read_back(puzzle: Packing) -> Packing:
    (fresh,) = read(Source.of(str(puzzle)))
    assert isinstance(fresh, Packing)
    return fresh
