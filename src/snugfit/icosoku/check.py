"""The rules of IcoSoku, read directly. A violation's "cells" are areas."""

from collections.abc import Iterator, Sequence
from typing import Any

from snugfit.core.results import Violation
from snugfit.icosoku.model import IcoSoku
from snugfit.icosoku.tiles import Tile
from snugfit.kinds.protocols import Checker
from snugfit.text.wording import listed

_CODES = 64
SCRATCH_LENGTH = _CODES + 12


def _faces() -> list[tuple[int, int, int]]:
    """Each area's vertices, built from the ball's two rings and not from the solver's table."""
    top, band, bottom = [], [], []
    for step in range(5):
        upper, next_upper = 1 + step, 1 + (step + 1) % 5
        lower, next_lower = upper + 5, next_upper + 5
        top.append((0, next_upper, upper))
        band += [(upper, next_upper, lower), (next_upper, next_lower, lower)]
        bottom.append((lower, next_lower, 11))
    return top + band + bottom


FACES = _faces()


def checker(puzzle: IcoSoku) -> Checker:
    return lambda solution: violations(puzzle, solution.tiles)


def misplacements(puzzle: IcoSoku) -> list[Violation]:
    return list(tile_faults(puzzle, puzzle.placed))


def violations(puzzle: IcoSoku, tiles: Sequence[Tile]) -> list[Violation]:
    found = list(tile_faults(puzzle, tiles))
    dots_on = {tile.area: tile.dots for tile in tiles}
    found += [_at(puzzle, "empty", a, "has no tile") for a in range(len(FACES)) if a not in dots_on]
    for tile in puzzle.placed:
        if dots_on.get(tile.area) != tile.dots:
            what = "has lost the tile that was already placed"
            found.append(_at(puzzle, "placed", tile.area, what))
    sums = [0] * len(puzzle.pegs)
    for tile in tiles:
        for vertex, dots in zip(FACES[tile.area], tile.dots, strict=True):
            sums[vertex] += dots
    for vertex, (peg, total) in enumerate(zip(puzzle.pegs, sums, strict=True)):
        if total != peg:
            around = tuple((area,) for area, corners in enumerate(FACES) if vertex in corners)
            message = f"peg {peg} (vertex {vertex}) has {total} dots around it"
            found.append(Violation("sum", around, message))
    return found


def tile_faults(puzzle: IcoSoku, tiles: Sequence[Tile]) -> Iterator[Violation]:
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
            what = f"uses piece {piece}, {puzzle.tiles[piece]}, once too often"
            yield _at(puzzle, "repeated", area, what)
        areas.add(area)
        pieces.add(piece)


def tile_codes(tiles: Sequence[tuple[int, int, int]]) -> list[int]:
    """How many of the tiles have each code. No corner may have over three dots."""
    copies = [0] * _CODES
    for a, b, c in tiles:
        copies[tile_code(a, b, c)] += 1
    return copies


def tile_code(a: int, b: int, c: int) -> int:
    """A tile's dots in base 4, in the turn that gives the least number."""
    return min(16 * a + 4 * b + c, 16 * b + 4 * c + a, 16 * c + 4 * a + b)


def is_solution(pegs: Any, corners: Any, codes: Any, dots: Any, scratch: Any) -> bool:
    """Check a solution as `violations` does, but on flat arrays, so that the census can compile it.

    `corners` is FACES in one row, `dots` has a number for each of those corners, and `codes` is
    from `tile_codes`. `scratch` tallies what is left of each code, and then of each peg.
    """
    for code in range(_CODES):
        scratch[code] = codes[code]
    for vertex in range(12):
        scratch[_CODES + vertex] = pegs[vertex]
    for corner in range(60):
        scratch[_CODES + corners[corner]] -= dots[corner]
    for area in range(20):
        scratch[tile_code(dots[3 * area], dots[3 * area + 1], dots[3 * area + 2])] -= 1
    left = 0
    for at in range(SCRATCH_LENGTH):
        left |= scratch[at]
    return left == 0


def _at(puzzle: IcoSoku, rule: str, area: int, what: str) -> Violation:
    pegs = listed(puzzle.pegs[vertex] for vertex in FACES[area])
    return Violation(rule, ((area,),), f"the face between pegs {pegs} (area {area}) {what}")
