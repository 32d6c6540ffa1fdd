"""Showing LITS boards: in pictures, on the web page, and with their rules in a booklet."""

from collections.abc import Iterator, Sequence

from snugfit.core.results import Marked, Marks, Step
from snugfit.core.search import Search
from snugfit.geometry.cells import Square, patches, reading_order, squares
from snugfit.kinds.protocols import Rules
from snugfit.pencil import UNSHADED
from snugfit.pencil.lits.model import LETTERS, Lits, LitsSolution, region_phrase
from snugfit.pencil.lits.solution_text import rows_showing
from snugfit.pencil.views import LOOK, PencilView, draw_dot, marks_of, ring, with_coordinates
from snugfit.pictures.colours import INK, PAPER, colour_of
from snugfit.pictures.picture import Picture, middle
from snugfit.pictures.sketch import Spot, Values, key_of, spot_of
from snugfit.text.styled import plain
from snugfit.text.wording import place

_HOLE, _SHADED = "#5b6673", "#9aa6b4"
_RIM = 0.13  # round the shading of a cell to look at, where its tint shows
# Each has one solution, with all four letters in it.
_EXAMPLES = (
    "12222 12322 12333 14443 44444",
    "11222 12233 13333 13343 33444",
    "11122 12223 22233 22223 24444",
)


def puzzle_picture(puzzle: Lits, marked: Marked) -> Picture:
    return _board(puzzle, (), marked)


def solution_picture(solution: LitsSolution, marked: Marked) -> Picture:
    return _board(solution.puzzle, solution.grid, marked)


def _shade_within_rim(picture: Picture, cell: Square) -> None:
    square = Picture(1, 1)
    square.cell((0, 0), _SHADED, stroke=None)
    picture.place(square, (cell[0] + _RIM, cell[1] + _RIM), 1 - 2 * _RIM)


def _board(puzzle: Lits, grid: Sequence[str], marked: Marked) -> Picture:
    picture = Picture(puzzle.width, puzzle.height)
    for x, y in squares(puzzle.width, puzzle.height):
        letter = grid[y][x] if grid else "."
        if letter == ".":
            picture.cell((x, y), PAPER if puzzle.regions[y][x] else _HOLE)
        else:
            picture.cell((x, y), colour_of("LITS#".index(letter)))
            picture.label(letter, middle((x, y)))
    _draw_borders(picture, puzzle)
    ring(picture, marked)
    return picture


def _draw_borders(picture: Picture, puzzle: Lits) -> None:
    picture.borders({(x, y): puzzle.regions[y][x] for x, y in squares(puzzle.width, puzzle.height)})
    for (x, y), (right, below) in sorted(puzzle.walls):
        picture.line([(right, below), (x + 1, y + 1)], INK)


class LitsView(PencilView):
    rows_showing = staticmethod(rows_showing)

    def step_picture(self, puzzle: Lits, marks: Marks, step: Step) -> Picture:
        picture, look = Picture(puzzle.width, puzzle.height), set(step.look)
        marks = {**marks, **dict(step.marks)}
        for cell in squares(puzzle.width, puzzle.height):
            mark = marks.get(cell)
            is_shaded = mark not in (None, UNSHADED)
            if not puzzle.label_at(cell):
                picture.cell(cell, _HOLE)
            elif cell not in look:
                picture.cell(cell, _SHADED if is_shaded else PAPER)
            else:
                picture.cell(cell, LOOK)
                if is_shaded:
                    _shade_within_rim(picture, cell)
            if mark == UNSHADED and puzzle.label_at(cell):
                draw_dot(picture, cell)
            elif mark and mark in LETTERS:
                picture.label(mark, middle(cell))
        _draw_borders(picture, puzzle)
        ring(picture, dict(step.marks))
        return with_coordinates(picture)

    def kit(self) -> Values:
        return {"blank": self.sketch_of(Lits(["111111"] * 6))}

    def sketch_of(self, puzzle: Lits) -> Values:
        walls = [[key_of(a), key_of(b)] for a, b in sorted(puzzle.walls)]
        return {"rows": puzzle.regions, "walls": walls}

    def puzzle_of(self, sketch: Values) -> Lits:
        walls = [[spot_of(key)[:2] for key in wall] for wall in sketch["walls"]]
        return Lits(sketch["rows"], walls)

    def shown(self, solution: LitsSolution) -> Values:
        return {"grid": solution.grid}

    def blame(self, puzzle: Lits, reason: str) -> tuple[str, list[Spot]]:
        spots = []
        for label, cells in puzzle.cells_by_region.items():
            if (name := puzzle.region_name(label)) in reason:
                reason = reason.replace(name, region_phrase(cells[0]))
                spots += self.spots(puzzle, cells)
        return reason, spots

    def saved_work(self, puzzle: Lits) -> Values:
        return {"marks": {key_of(cell): mark for cell, mark in puzzle.marks.items()}}

    def is_solved(self, puzzle: Lits, work: Values, search: Search) -> bool:
        """Nobody need put a dot in every cell that stays white."""
        white = dict.fromkeys(squares(puzzle.width, puzzle.height), UNSHADED)
        return not puzzle.check(plain(rows_showing(puzzle, {**white, **marks_of(work)})))


def rules_in_words(puzzle: Lits) -> Rules:
    general = [
        "Bold lines divide the grid into regions. In each region, shade exactly four cells that "
        "are joined along their edges, in the shape of an L, an I, a T or an S. A shape may be "
        "turned or mirrored.",
        "Two shapes of the same letter never touch along an edge, even if one is turned or "
        "mirrored. They may touch at a corner.",
        "All the shaded cells join up along their edges into one group.",
        "No 2\u00d72 block of cells is fully shaded.",
    ]
    rules = []
    if any(None in row for row in puzzle.regions):
        rules.append("A dark cell is a hole. It is in no region, and does not count as shaded.")
    if puzzle.walls:
        rules.append("A bold line inside a region is a wall. No shape lies on both sides of one.")
    for cells in puzzle.cells_by_region.values():
        if len(parts := patches(cells)) > 1:
            starts = sorted(min(patch, key=reading_order) for patch in parts)
            where = "; ".join(map(place, starts))
            rules.append(f"The patches at these cells are one region, with one shape: {where}.")
    return Rules(general, rules)


def examples(puzzle: Lits) -> Iterator[Lits]:
    for board in _EXAMPLES:
        yield Lits(board.split())
