"""An IcoSoku arrangement and its solutions."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from snugfit.icosoku.ball import AREAS, STANDARD_TILES, VERTICES, Triple, turned
from snugfit.icosoku.tiles import Tile, area_between, numbered
from snugfit.kinds.document import initialise
from snugfit.kinds.puzzle import Puzzle
from snugfit.kinds.solution import Solution
from snugfit.text.values import entry, expect, integer, sequence

MOST_DOTS = 20


@dataclass(frozen=True)
class IcoSokuSolution(Solution):
    puzzle: IcoSoku = field(repr=False, compare=False)
    tiles: tuple[Tile, ...]

    def to_json(self) -> dict[str, Any]:
        return {"tiles": [tile.to_json() for tile in self.tiles]}

    def _contents(self) -> dict[tuple[int, ...], object]:
        return {(tile.area,): tile.dots for tile in self.tiles}


@dataclass(frozen=True, init=False, repr=False)
class IcoSoku(Puzzle[IcoSokuSolution]):
    """Twelve pegs, from the top of the ball down, and twenty tiles with their dots clockwise.

    Each of `placed` is `{"pegs": [...], "dots": [...]}`, or has `area`, `piece` and `orientation`.
    """

    kind = "icosoku"

    pegs: tuple[int, ...]
    tiles: tuple[Triple, ...]
    placed: tuple[Tile, ...]
    title: str = field(compare=False)

    def __init__(
        self,
        pegs: Iterable[int],
        tiles: Iterable[Sequence[int]] = STANDARD_TILES,
        placed: Iterable[Mapping[str, Any]] = (),
        title: str = "",
    ) -> None:
        initialise(self, pegs=pegs_of(pegs), tiles=tiles_of(tiles))
        dotted = sorted(_dotted(self, values) for values in sequence(placed, "the placed tiles"))
        initialise(self, placed=numbered(dotted, self.tiles), title=expect(title, str, "the title"))
        self._refuse_misplacements("tiles")

    def solution_from_json(self, values: Any) -> IcoSokuSolution:
        tiles = sequence(entry(values, "tiles", "an IcoSoku solution"), "'tiles'")
        return IcoSokuSolution(self, tuple(_tile(self, each) for each in tiles))

    def with_title(self, title: str) -> IcoSoku:
        return IcoSoku(self.pegs, self.tiles, [tile.to_json() for tile in self.placed], title)

    def __repr__(self) -> str:
        return f"<IcoSoku {','.join(map(str, self.pegs))}>"


def is_standard(puzzle: IcoSoku) -> bool:
    """Whether it has the toy's own pegs and tiles, and no tile in place."""
    has_usual_pegs = sorted(puzzle.pegs) == list(range(1, VERTICES + 1))
    return has_usual_pegs and puzzle.tiles == STANDARD_TILES and not puzzle.placed


def _tile(puzzle: IcoSoku, values: object) -> Tile:
    area = integer(entry(values, "area", "a tile"), "area", 0, 19)
    piece = integer(entry(values, "piece", "a tile"), "piece", 0, 19)
    orientation = integer(entry(values, "orientation", "a tile"), "orientation", 0, 2)
    dots = turned(puzzle.tiles[piece], orientation)
    if isinstance(values, Mapping) and "dots" in values:
        dots = _triple([entry(values["dots"], str(v), "a tile's dots") for v in AREAS[area]])
    return Tile(area, piece, orientation, dots)


def _dotted(puzzle: IcoSoku, values: object) -> tuple[int, Triple]:
    if isinstance(values, Mapping) and ("pegs" in values or "area" not in values):
        pegs = sequence(entry(values, "pegs", "a placed tile"), "a placed tile's pegs", 3)
        dots = _triple(entry(values, "dots", "a placed tile"))
        return area_between(list(map(str, pegs)), dots, puzzle.pegs)
    tile = _tile(puzzle, values)
    return tile.area, tile.dots


def pegs_of(values: object) -> tuple[int, ...]:
    pegs = sequence(values, "the pegs", VERTICES)
    return tuple(integer(peg, "peg", 0, 5 * MOST_DOTS) for peg in pegs)


def tiles_of(values: object) -> tuple[Triple, ...]:
    if values is STANDARD_TILES:
        return STANDARD_TILES
    return tuple(map(_triple, sequence(values, "the tiles", len(AREAS))))


def _triple(values: object) -> Triple:
    a, b, c = (integer(n, "dots", 0, MOST_DOTS) for n in sequence(values, "a tile's dots", 3))
    return a, b, c
