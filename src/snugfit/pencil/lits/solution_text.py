"""A shaded LITS board as text, in which a cell may show its letter, or its region's label."""

from snugfit.core.errors import InputError, quoted
from snugfit.geometry.cells import Square
from snugfit.pencil import SHADED, UNSHADED
from snugfit.pencil.formats.grids import GridRow, marks_in
from snugfit.pencil.lits.check import letter_of
from snugfit.pencil.lits.formats import FORMATS
from snugfit.pencil.lits.model import Lits
from snugfit.pencil.regions.model import HOLE
from snugfit.pencil.shading.solution_text import MEANINGS, ShadingText


class LitsText(ShadingText):
    meanings = MEANINGS | {letter: letter.upper() for letter in "LITSlits"}

    def _words(self, puzzle: Lits) -> set[str]:
        return super()._words(puzzle).union(puzzle.cells_by_region)

    def _marks(self, puzzle: Lits, grid: list[GridRow]) -> dict[Square, str]:
        uses_dots, signs = any("." in row.cells for row in grid), super()._words(puzzle)

        def meaning(cell: Square, word: str) -> str | None:
            """A cell that shows its own label is unshaded, unless the grid uses dots for that."""
            label = puzzle.label_at(cell)
            if word == label and not (uses_dots and word in signs):
                return UNSHADED
            if word not in signs:
                place = f"column {cell[0] + 1}"
                raise InputError(
                    f"{place} shows {quoted(word)}, but lies in region {label or HOLE}"
                )
            return self.meanings.get(word)

        return marks_in(grid, meaning)

    def _lettered(self, puzzle: Lits, marks: dict[Square, str]) -> dict[Square, str]:
        """Cells that are merely shaded get the letter of any shape that they make."""
        for cells in puzzle.cells_by_region.values():
            letter = letter_of([cell for cell in cells if marks[cell] != UNSHADED])
            marks |= {cell: letter or SHADED for cell in cells if marks[cell] == SHADED}
        return marks


TEXT = LitsText(FORMATS)
