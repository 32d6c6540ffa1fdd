"""Showing a puzzle that has clues and a bank.

A sketch's `open` is the places of the clues that a generator added. Its counts have the spots just
above and to the left of the grid.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from snugfit.geometry.cells import Square, squares
from snugfit.pencil import SHADED, UNSHADED
from snugfit.pencil.banks import Polyomino, size_of
from snugfit.pencil.clues.bank_words import bank_in_words
from snugfit.pencil.clues.model import BLANK, CluePuzzle, Sign
from snugfit.pencil.shading.views import SHADE, ShadingView
from snugfit.pencil.views import with_coordinates
from snugfit.pictures.colours import INK
from snugfit.pictures.picture import Outline, Picture, beside, flowed
from snugfit.pictures.sketch import Values, key_of
from snugfit.text.forms import cell_key, table_of
from snugfit.text.values import integer

_SKETCH = {
    "width": int,
    "height": int,
    "clues": table_of(cell_key, str),
    "counts": table_of(cell_key, int),
    "bank": str,
    "open?": [cell_key],
}
_DRAWN = ("clues", "counts")  # the parts of a sketch that lie at spots
_LONGEST_SIDE, _BLANK_SIDE = 100, 8
_BANK_SCALE, _NARROWEST_BANK = 0.4, 6  # of a cell; in cells
_MOST_DRAWN = 5  # copies of one piece


@dataclass(frozen=True)
class ClueView(ShadingView):
    figure: Callable[[Sign], Picture]  # a clue, in a square of side 1
    usual_bank: Callable[[int], str]  # for so many cells
    sketch_form = _SKETCH

    def printed(self, puzzle: CluePuzzle) -> dict[Square, str]:
        return {cell: _mark_of(sign) for cell, sign in puzzle.signs_by_cell.items()}

    def kit(self) -> Values:
        model = self.text.formats.model
        blank = model([BLANK * _BLANK_SIDE] * _BLANK_SIDE, self.usual_bank(_BLANK_SIDE**2))
        return super().kit() | {
            "editor": "clues",
            "blank": self.sketch_of(blank),
            "signs": {sign.symbol: self._for_the_page(sign) for sign in model.signs},
            "hasCounts": model.has_counts,
            "bankNoun": model.bank_noun,
            "banks": list(model.usual_banks.values())[:-1],
            "longest": _LONGEST_SIDE,
        }

    def require_drawable(self, sketch: Values, work: Values) -> None:
        most = self.text.formats.model.most_cells
        for side in "width", "height":
            integer(sketch[side], f"the {side}", 1, most)
        integer(sketch["width"] * sketch["height"], "the area", 1, most)

    def sketch_of(self, puzzle: CluePuzzle) -> Values:
        return {
            "width": puzzle.width,
            "height": puzzle.height,
            "clues": {key_of(cell): sign.symbol for cell, sign in puzzle.signs_by_cell.items()},
            "counts": {key_of(spot): count for spot, count in _counts(puzzle).items()},
            "bank": bank_in_words(puzzle.bank),
        }

    def puzzle_of(self, sketch: Values) -> CluePuzzle:
        self.require_drawable(sketch, {})
        xs, ys = range(sketch["width"]), range(sketch["height"])
        clues, counts = sketch["clues"], sketch["counts"]
        grid = [[clues.get(key_of((x, y)), BLANK) for x in xs] for y in ys]
        columns = [counts.get(key_of((x, -1))) for x in xs]
        rows = [counts.get(key_of((-1, y))) for y in ys]
        puzzle: CluePuzzle = self.text.formats.model(grid, sketch["bank"], columns, rows)
        return puzzle

    def theme_of(self, sketch: Values) -> CluePuzzle:
        added = set(sketch.get("open", ()))
        drawn = {
            part: {key: value for key, value in sketch[part].items() if key not in added}
            for part in _DRAWN
        }
        return self.puzzle_of(sketch | drawn)

    def completed(self, sketch: Values, puzzle: CluePuzzle) -> Values:
        theme, whole = self.sketch_of(self.theme_of(sketch)), self.sketch_of(puzzle)
        added = [key for part in _DRAWN for key in whole[part] if key not in theme[part]]
        return whole | {"open": added}

    def aids(self, puzzle: CluePuzzle) -> Values:
        copies = Counter(puzzle.bank).items()
        return {"bank": [{"keys": list(map(key_of, shape)), "copies": n} for shape, n in copies]}

    def _for_the_page(self, sign: Sign) -> Values:
        figure = [
            {
                "points": [(round(x, 3), round(y, 3)) for x, y in shape.points],
                "look": {None: "line", INK: "dark"}.get(shape.fill, "light"),
            }
            for shape in self.figure(sign).shapes
            if isinstance(shape, Outline)
        ]
        return {"meaning": sign.meaning, "mark": _mark_of(sign), "figure": figure}

    def _draw_clues(self, picture: Picture, puzzle: CluePuzzle) -> None:
        picture.borders(dict.fromkeys(squares(puzzle.width, puzzle.height)))
        for cell, sign in puzzle.signs_by_cell.items():
            picture.place(self.figure(sign), cell)

    def _framed(self, picture: Picture, puzzle: CluePuzzle, is_step: bool) -> Picture:
        """The counts go right and below, where they cannot be taken for the lines' numbers."""
        framed = with_coordinates(picture) if is_step else picture
        margin = framed.width - puzzle.width
        for (x, y), count in _counts(puzzle).items():
            at = (puzzle.width if x < 0 else x) + margin, (puzzle.height if y < 0 else y) + margin
            framed.label(count, (at[0] + 0.5, at[1] + 0.5), bold=True)
        framed.width += puzzle.has_counts
        framed.height += puzzle.has_counts
        pieces = [each for shape, n in Counter(puzzle.bank).items() for each in _copies(shape, n)]
        if not pieces:
            return framed
        width = max(framed.width, _NARROWEST_BANK) / _BANK_SCALE
        return flowed([framed, flowed(pieces, width, gap=0.8).scaled(_BANK_SCALE)], gap=0.4)


def _mark_of(sign: Sign) -> str:
    return SHADED if sign.patterns[0] == "#" else UNSHADED


def _counts(puzzle: CluePuzzle) -> dict[Square, int]:
    columns = {(x, -1): count for x, count in enumerate(puzzle.columns) if count is not None}
    return columns | {(-1, y): count for y, count in enumerate(puzzle.rows) if count is not None}


def _copies(shape: Polyomino, copies: int) -> list[Picture]:
    piece = Picture(*size_of(shape))
    for cell in shape:
        piece.cell(cell, SHADE, INK)
    if copies <= _MOST_DRAWN:
        return [piece] * copies
    times = Picture(2, 1)
    times.label(f"\u00d7{copies}", (1, 0.5), 0.95, room=2)
    return [beside([piece, times])]
