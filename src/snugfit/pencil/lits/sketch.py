"""LITS on the page."""

from __future__ import annotations

from snugfit.core.search import Search
from snugfit.geometry.cells import squares
from snugfit.pencil.lits.formats.solution_text import rows_showing
from snugfit.pencil.lits.model import UNSHADED, Lits, LitsSolution
from snugfit.pictures.sketch import Sketcher, Spot, Values, key_of, spot_of
from snugfit.text.styled import plain
from snugfit.text.wording import short_place


class LitsSketcher(Sketcher):
    def kit(self) -> Values:
        return {"blank": self.sketch_of(Lits(["111111"] * 6))}

    def sketch_of(self, puzzle: Lits) -> Values:
        walls = [[key_of(a), key_of(b)] for a, b in sorted(puzzle.walls)]
        return {"rows": puzzle.regions, "walls": walls}

    def puzzle_of(self, sketch: Values) -> Lits:
        return Lits(
            sketch["rows"], [[spot_of(key)[:2] for key in wall] for wall in sketch["walls"]]
        )

    def shown(self, solution: LitsSolution) -> Values:
        return {"grid": solution.grid}

    def blame(self, puzzle: Lits, reason: str) -> tuple[str, list[Spot]]:
        spots = []
        for label, cells in puzzle.cells_by_region.items():
            if (name := puzzle.region_name(label)) in reason:
                reason = reason.replace(name, f"the region at {short_place(cells[0])}")
                spots += self.spots(puzzle, cells)
        return reason, spots

    def saved_work(self, puzzle: Lits) -> Values:
        return {"marks": {key_of(cell): mark for cell, mark in puzzle.marks.items()}}

    def work_text(self, puzzle: Lits, work: Values) -> str:
        marks = {spot_of(key)[:2]: mark for key, mark in work.get("marks", {}).items()}
        return plain(rows_showing(puzzle, marks))

    def is_solved(self, puzzle: Lits, work: Values, search: Search) -> bool:
        """Nobody need put a dot in every cell that stays white."""
        white = dict.fromkeys(map(key_of, squares(puzzle.width, puzzle.height)), UNSHADED)
        return not puzzle.check(self.work_text(puzzle, {"marks": white | work.get("marks", {})}))
