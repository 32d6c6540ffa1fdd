"""Statue Park, from the library's rules."""

from snugfit.pencil.bit_grid import BitGrid
from snugfit.pencil.clues.genre import ClueGenre
from snugfit.pencil.clues.model import Sign
from snugfit.pencil.clues.rules import patterns_of
from snugfit.pencil.rules.connected import UNSHADED_CELLS, Connected
from snugfit.pencil.rules.pieces import Pieces
from snugfit.pencil.rules.rule import Rule
from snugfit.pencil.statuepark.model import StatuePark
from snugfit.pictures.colours import INK, PAPER
from snugfit.pictures.picture import Picture

_SHADED_SHARE = 0.42  # at most, as with the pentominoes in a 12x12
_BANKS = {3: "L3", 6: "trominoes", 12: "I4, L4, T4", 20: "tetrominoes", 40: "2 tetrominoes"}


class StatueParkGenre(ClueGenre):
    model = StatuePark
    general_rules = (
        "Place each piece of the bank in the grid once, turned or mirrored as you like. Two "
        "pieces may touch at a corner, but not along an edge.",
        "A black circle lies under a piece, and a white circle does not.",
        "All the cells that no piece covers join up along their edges into one group.",
    )
    example_links = (
        "statuepark/6/6/0070cf40icd0/3/32u/32t/41u",
        "statuepark/6/6/000006jh3029/3/32u/32t/41u",
    )

    def rules(self, puzzle: StatuePark, grid: BitGrid) -> list[Rule]:
        rules = [patterns_of(puzzle, grid), Pieces(grid, puzzle.bank, "piece")]
        if len(grid.cells) - sum(map(len, puzzle.bank)) > 1:
            rules.append(Connected(grid, UNSHADED_CELLS))
        return rules

    def figure(self, sign: Sign) -> Picture:
        picture = Picture(1, 1)
        picture.disc((0.5, 0.5), 0.28, INK if sign.symbol == "x" else PAPER, INK)
        return picture

    def usual_bank(self, cells: int) -> str:
        room = _SHADED_SHARE * cells
        if sets := int(room // 60):
            return f"{sets} pentominoes"
        return _BANKS[max(area for area in _BANKS if area <= room)]


GENRE = StatueParkGenre()
