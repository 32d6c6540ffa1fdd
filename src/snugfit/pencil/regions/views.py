"""Showing a board of regions.

A sketch's `open` is the cells that its setter has not drawn, which a generator may divide.
"""

import math

from snugfit.core.errors import InputError
from snugfit.geometry.cells import squares
from snugfit.pencil.regions.model import OPEN, RegionPuzzle, region_phrase
from snugfit.pencil.shading.views import ShadingView
from snugfit.pencil.views import with_coordinates
from snugfit.pictures.colours import INK
from snugfit.pictures.picture import Picture
from snugfit.pictures.sketch import Spot, Values, key_of, spot_of
from snugfit.text.forms import cell_key, either_form, list_of

_SKETCH = {"rows": [[either_form(None, str)]], "walls": [list_of(2, cell_key)], "open?": [cell_key]}
_BLANK_SIDE = 6


class RegionView(ShadingView):
    sketch_form = _SKETCH

    def kit(self) -> Values:
        rows = [["1"] * _BLANK_SIDE] * _BLANK_SIDE
        everywhere = list(map(key_of, squares(_BLANK_SIDE, _BLANK_SIDE)))
        longest = math.isqrt(self.text.formats.model.most_cells)
        blank = {"rows": rows, "walls": [], "open": everywhere}
        return super().kit() | {"editor": "regions", "blank": blank, "longest": longest}

    def require_drawable(self, sketch: Values, work: Values) -> None:
        if len({len(row) for row in sketch["rows"]}) != 1:
            raise InputError("the board's rows must be equally long")

    def sketch_of(self, puzzle: RegionPuzzle) -> Values:
        walls = [[key_of(a), key_of(b)] for a, b in sorted(puzzle.walls)]
        undrawn = list(map(key_of, puzzle.cells_by_region.get(OPEN, ())))
        return {"rows": puzzle.regions, "walls": walls} | ({"open": undrawn} if undrawn else {})

    def puzzle_of(self, sketch: Values) -> RegionPuzzle:
        walls = [[spot_of(key)[:2] for key in wall] for wall in sketch["walls"]]
        puzzle: RegionPuzzle = self.text.formats.model(sketch["rows"], walls)
        return puzzle

    def theme_of(self, sketch: Values) -> RegionPuzzle:
        """A region stays if any of its cells was drawn."""
        puzzle = self.puzzle_of(sketch)
        undrawn = {spot_of(key)[:2] for key in sketch.get("open", ())}
        regions = puzzle.cells_by_region.items()
        dropped = {label for label, cells in regions if undrawn.issuperset(cells)}
        rows = [[OPEN if label in dropped else label for label in row] for row in puzzle.regions]
        return type(puzzle)(rows, [w for w in puzzle.walls if puzzle.label_at(w[0]) not in dropped])

    def completed(self, sketch: Values, puzzle: RegionPuzzle) -> Values:
        undrawn = self.theme_of(sketch).cells_by_region.get(OPEN, ())
        return self.sketch_of(puzzle) | {"open": list(map(key_of, undrawn))}

    def blame(self, puzzle: RegionPuzzle, reason: str) -> tuple[str, list[Spot]]:
        spots = []
        for label, cells in puzzle.cells_by_region.items():
            if (name := puzzle.region_name(label)) in reason:
                reason = reason.replace(name, region_phrase(cells[0]))
                spots += self.spots(puzzle, cells)
        return reason, spots

    def _draw_clues(self, picture: Picture, puzzle: RegionPuzzle) -> None:
        cells = squares(puzzle.width, puzzle.height)
        picture.borders({(x, y): puzzle.regions[y][x] for x, y in cells})
        for (x, y), (right, below) in sorted(puzzle.walls):
            picture.line([(right, below), (x + 1, y + 1)], INK)

    def _framed(self, picture: Picture, puzzle: RegionPuzzle, is_step: bool) -> Picture:
        return with_coordinates(picture) if is_step else picture
