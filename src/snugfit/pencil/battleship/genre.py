"""Battleships, from the library's rules."""

import math

from snugfit.pencil.battleship.model import Battleship
from snugfit.pencil.bit_grid import BitGrid
from snugfit.pencil.clues.genre import ClueGenre
from snugfit.pencil.clues.model import Sign
from snugfit.pencil.clues.rules import line_quotas, patterns_of
from snugfit.pencil.rules.counts import Quotas
from snugfit.pencil.rules.pieces import Pieces
from snugfit.pencil.rules.rule import Rule
from snugfit.pictures.colours import INK
from snugfit.pictures.picture import Picture, Point

_SHADED_SHARE = 0.32  # at most, as with the fleet of ten in an 8x8
_RADIUS = 0.36


class BattleshipGenre(ClueGenre):
    model = Battleship
    general_rules = (
        "Place each ship of the fleet in the grid once, turned or mirrored as you like. No two "
        "ships touch, even at a corner.",
        "A number gives how many cells of its row or column the ships cover.",
        "Waves are water. A circle is a whole ship, a square has more ship on two opposite sides, "
        "and a rounded side is where a ship ends. A diamond is any part of a ship.",
    )
    example_links = (
        "battleship/6/6/121132112213t0m3p3h//c",
        "battleship/6/6/122131140311o3zj6g//c",
    )

    def rules(self, puzzle: Battleship, grid: BitGrid) -> list[Rule]:
        lines = line_quotas(puzzle, grid)
        ships = Pieces(grid, puzzle.bank, "ship", apart_at_corners=True, lines=lines)
        return [patterns_of(puzzle, grid), Quotas(grid, lines, ships.follow), ships]

    def figure(self, sign: Sign) -> Picture:
        picture = Picture(1, 1)
        if sign.symbol == "~":
            for y in 0.38, 0.62:
                wave = [(0.2 + n / 20, y + 0.06 * math.sin(n * math.tau / 8)) for n in range(13)]
                picture.line(wave, INK, 0.05)
        elif sign.symbol == "x":
            picture.polygon([_on_circle(quarter * 90) for quarter in range(4)], INK)
        else:
            picture.polygon(_hull(sign.patterns[1:5]), INK)
        return picture

    def usual_bank(self, cells: int) -> str:
        """One ship of the greatest length, two of the next, and so on."""
        longest = 1
        while math.comb(longest + 3, 3) <= _SHADED_SHARE * cells:
            longest += 1
        lengths = range(longest, 0, -1)
        return " ".join(str(n) for copies, n in enumerate(lengths, 1) for _ in range(copies))


def _hull(sides: str) -> list[Point]:
    """A square, rounded between each two sides on which the ship ends. They start at the top."""
    points = []
    for corner in range(4):
        angle = 90 * corner - 90
        if sides[corner] == sides[(corner + 1) % 4] == ".":
            points += [_on_circle(angle + 15 * step) for step in range(7)]
        else:
            points.append(_on_circle(angle + 45, math.sqrt(2) * _RADIUS))
    return points


def _on_circle(degrees: int, radius: float = _RADIUS) -> Point:
    angle = math.radians(degrees)
    return 0.5 + radius * math.cos(angle), 0.5 + radius * math.sin(angle)


GENRE = BattleshipGenre()
