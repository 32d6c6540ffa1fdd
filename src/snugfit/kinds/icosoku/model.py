"""An IcoSoku arrangement and its solutions."""

from __future__ import annotations

from collections.abc import Generator, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from snugfit.core.document import Marked, Writer
from snugfit.core.errors import InputError, unknown
from snugfit.core.picture import Picture
from snugfit.core.puzzle import Puzzle
from snugfit.core.results import Count, Violation
from snugfit.core.search import Search
from snugfit.core.solids import Solid
from snugfit.core.solution import Solution
from snugfit.core.source import Source
from snugfit.core.styled import Row
from snugfit.core.values import entry, expect, integer, sequence
from snugfit.kinds.icosoku import check, draw, report, solve, write
from snugfit.kinds.icosoku.ball import AREAS, STANDARD_TILES, VERTICES, Triple, turned
from snugfit.kinds.icosoku.tiles import Tile, area_between, numbered

MOST_DOTS = 20


@dataclass(frozen=True)
class IcoSokuSolution(Solution):
    puzzle: IcoSoku = field(repr=False, compare=False)
    tiles: tuple[Tile, ...]

    def to_json(self) -> dict[str, Any]:
        return {
            "tiles": [
                tile._asdict()
                | {"dots": dict(zip(map(str, AREAS[tile.area]), tile.dots, strict=True))}
                for tile in self.tiles
            ]
        }

    def _rows(self, marked: Marked = ()) -> list[Row]:
        return report.rows(self, marked)

    def _picture(self, marked: Marked = ()) -> Picture:
        return draw.net(self.puzzle, self.tiles, marked)

    def _solid(self) -> Solid:
        return draw.solid(self.puzzle, self.tiles)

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
        vars(self).update(pegs=pegs_of(pegs), tiles=tiles_of(tiles))
        dotted = sorted(self._dotted(values) for values in sequence(placed, "the placed tiles"))
        vars(self).update(
            placed=numbered(dotted, self.tiles), title=expect(title, str, "the title")
        )
        for violation in check.misplacements(self, self.placed):
            raise InputError(f"the tiles already placed break a rule: {violation.message}")

    def __repr__(self) -> str:
        return f"<IcoSoku {','.join(map(str, self.pegs))}>"

    def _tile(self, values: object) -> Tile:
        area, piece, orientation = (
            integer(entry(values, key, "a tile"), key, 0, most)
            for key, most in (("area", 19), ("piece", 19), ("orientation", 2))
        )
        dots = turned(self.tiles[piece], orientation)
        if isinstance(values, Mapping) and "dots" in values:
            dots = _triple([entry(values["dots"], str(v), "a tile's dots") for v in AREAS[area]])
        return Tile(area, piece, orientation, dots)

    def _dotted(self, values: object) -> tuple[int, Triple]:
        if isinstance(values, Mapping) and "pegs" in values:
            names = map(str, sequence(values["pegs"], "a placed tile's pegs", 3))
            dots = _triple(entry(values, "dots", "a placed tile"))
            return area_between(dict(zip(names, dots, strict=True)), self.pegs)
        tile = self._tile(values)
        return tile.area, tile.dots

    def _violations(self, solution: IcoSokuSolution) -> list[Violation]:
        return check.violations(self, solution.tiles)

    def _solutions(self, search: Search) -> Generator[IcoSokuSolution]:
        for dotted in solve.solutions(self, search):
            yield IcoSokuSolution(self, numbered(sorted(dotted), self.tiles))

    def _count(self, search: Search) -> Count:
        from snugfit.kinds.icosoku.count import count

        return Count(count(self, search))

    def _reason(self, search: Search) -> str:
        return solve.obstacle(self) or super()._reason(search)

    def _from_json(self, values: Any) -> IcoSokuSolution:
        tiles = sequence(entry(values, "tiles", "an IcoSoku solution"), "'tiles'")
        return IcoSokuSolution(self, tuple(map(self._tile, tiles)))

    def _from_text(self, source: Source) -> list[IcoSokuSolution]:
        return self._from_text_in("default", source)

    def _from_text_in(self, convention: str, source: Source) -> list[IcoSokuSolution]:
        if convention not in report.CONVENTIONS:
            raise unknown("convention", convention, report.CONVENTIONS)
        return [IcoSokuSolution(self, tiles) for tiles in report.read(self, source, convention)]

    def _picture(self, marked: Marked = ()) -> Picture:
        return draw.net(self, self.placed, marked)

    def _writers(self) -> dict[str, Writer]:
        return {"toml": lambda: write.toml(self), "txt": lambda: write.pegs(self)}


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
