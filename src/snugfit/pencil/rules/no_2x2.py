"""The rule that no 2x2 block is wholly shaded."""

from collections.abc import Iterable

from snugfit.pencil import SHADED, Level
from snugfit.pencil.bit_grid import BitGrid, bits_of, lowest
from snugfit.pencil.rules.rule import Clauses, Deduction, Reason, Rule, Shades


class No2x2(Rule):
    def __init__(self, grid: BitGrid) -> None:
        self._grid = grid

    def post(self, clauses: Clauses, known: Shades) -> None:
        for block in self._grid.blocks:
            clauses.formula.add([-clauses.shaded[cell] for cell in block])

    def deductions(self) -> list[Deduction]:
        return [LastOfBlock(self._grid)]


class LastOfBlock(Deduction):
    """Where three cells of a block are shaded, the fourth is not."""

    name, level = "2x2", Level.EASY

    def __init__(self, grid: BitGrid, word: str = SHADED) -> None:
        self._grid, self._word = grid, word
        self._blocks = list(map(bits_of, grid.blocks))

    def subjects(self, marks: Shades) -> Iterable[int]:
        return range(len(self._blocks))

    def forces(self, marks: Shades, subject: int) -> Shades:
        missing = self._blocks[subject] & ~marks.shaded
        return Shades() if missing.bit_count() > 1 else Shades(0, missing or self._blocks[subject])

    def reason(self, marks: Shades, subject: int, forced: Shades | None) -> Reason:
        assert forced
        block = self._blocks[subject]
        others = self._grid.names(block & ~(1 << lowest(forced.unshaded)))
        return Reason(f"{others} are {self._word}, and no 2x2 block may be", block)
