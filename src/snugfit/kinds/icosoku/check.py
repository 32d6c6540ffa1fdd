"""The rules of IcoSoku, read directly. A violation's "cells" are areas."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from snugfit.core.results import Violation
from snugfit.core.styled import listed
from snugfit.kinds.icosoku.ball import AREAS

if TYPE_CHECKING:
    from snugfit.kinds.icosoku.model import IcoSoku
    from snugfit.kinds.icosoku.tiles import Tile


def violations(puzzle: IcoSoku, tiles: Sequence[Tile]) -> list[Violation]:
    found = list(misplacements(puzzle, tiles))
    dots_on = {tile.area: tile.dots for tile in tiles}
    found += [_at(puzzle, "empty", a, "has no tile") for a in range(len(AREAS)) if a not in dots_on]
    for tile in puzzle.placed:
        if dots_on.get(tile.area) != tile.dots:
            found.append(
                _at(puzzle, "placed", tile.area, "has lost the tile that was already placed")
            )
    sums = [0] * len(puzzle.pegs)
    for tile in tiles:
        for vertex, dots in zip(AREAS[tile.area], tile.dots, strict=True):
            sums[vertex] += dots
    for vertex, (peg, total) in enumerate(zip(puzzle.pegs, sums, strict=True)):
        if total != peg:
            around = tuple((area,) for area, corners in enumerate(AREAS) if vertex in corners)
            found.append(
                Violation("sum", around, f"peg {peg} (vertex {vertex}) has {total} dots around it")
            )
    return found


def misplacements(puzzle: IcoSoku, tiles: Sequence[Tile]) -> Iterator[Violation]:
    """What is wrong with these tiles, whatever others might join them."""
    areas, pieces = set(), set()
    for area, piece, orientation, dots in tiles:
        if area in areas:
            yield _at(puzzle, "overlap", area, "has two tiles")
        if piece is None or any(
            dots[(k + orientation) % 3] != puzzle.tiles[piece][k] for k in range(3)
        ):
            yield _at(puzzle, "tile", area, f"has the dots {dots}, which its tile does not")
        elif piece in pieces:
            yield _at(
                puzzle,
                "repeated",
                area,
                f"uses piece {piece}, {puzzle.tiles[piece]}, once too often",
            )
        areas.add(area)
        pieces.add(piece)


def is_solution(pegs: Any, corners: Any, tiles: Any, dots: Any, scratch: Any) -> bool:
    """The same rules on flat arrays, which the census compiles. `dots` has three for each area.

    `tiles` counts the set's tiles by their dots in base 4, each in its least turn.
    """
    for vertex in range(12):
        scratch[64 + vertex] = pegs[vertex]
    for code in range(64):
        scratch[code] = tiles[code]
    for corner in range(60):
        scratch[64 + corners[corner]] -= dots[corner]
    for area in range(20):
        a, b, c = dots[3 * area], dots[3 * area + 1], dots[3 * area + 2]
        scratch[min(16 * a + 4 * b + c, 16 * b + 4 * c + a, 16 * c + 4 * a + b)] -= 1
    left = 0
    for at in range(76):
        left |= scratch[at]
    return left == 0


def _at(puzzle: IcoSoku, rule: str, area: int, what: str) -> Violation:
    pegs = listed(puzzle.pegs[vertex] for vertex in AREAS[area])
    return Violation(rule, ((area,),), f"the face between pegs {pegs} (area {area}) {what}")
