"""A hint as text and as a picture."""

from snugfit.geometry.cells import box, extent, low_corner, shifted
from snugfit.packing.formats.solution_text import laid_out
from snugfit.packing.hints.result import PackingHint
from snugfit.packing.model import Packing
from snugfit.packing.pictures.draw import packed
from snugfit.packing.pieces import Placement
from snugfit.packing.search.encode import in_reading_order
from snugfit.pictures.picture import Picture
from snugfit.text.styled import Row


def hint_rows(puzzle: Packing, hint: PackingHint) -> list[Row]:
    """The next position, with stars where a piece has come or gone."""
    empty = {}
    if puzzle.grid == "square":
        around = shifted(box(extent(puzzle.target)), low_corner(puzzle.target))
        empty = dict.fromkeys(around, "-")
    empty |= dict.fromkeys(puzzle.target, ".") | dict.fromkeys(puzzle.optional, "+")
    marked = puzzle.target.intersection([*hint.cells, *hint.wrong])
    return laid_out(puzzle, _within(puzzle, _taken(hint)), marked, empty)


def hint_picture(puzzle: Packing, hint: PackingHint) -> Picture:
    """The position, with rings on the new piece or on those to lift."""
    pieces = _within(puzzle, [*hint.lift, *_taken(hint)])
    return packed(puzzle, pieces, {*hint.cells, *hint.wrong}, is_partial=True)


def _taken(hint: PackingHint) -> list[Placement]:
    return [*hint.kept, Placement.of(hint.value, hint.cells)] if hint else list(hint.kept)


def _within(puzzle: Packing, pieces: list[Placement]) -> tuple[Placement, ...]:
    """A piece that breaks a rule may leave the target, where there is nothing to show it on."""
    parts = ((name, puzzle.target.intersection(cells)) for name, cells in pieces)
    return in_reading_order(Placement.of(name, list(cells)) for name, cells in parts if cells)
