"""A packing's solution as text: its layers side by side, with a label for each piece."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from snugfit.core.errors import InputError, located
from snugfit.core.grouping import keys_by_value
from snugfit.core.results import Marked
from snugfit.geometry.cells import Cube
from snugfit.geometry.grids.grid import Grid
from snugfit.interlock.instructions import instructions, is_instruction, read_instructions
from snugfit.interlock.moves import turns_among
from snugfit.packing.formats.boxed_text import BoxedText
from snugfit.packing.formats.burrtools import read as burrtools
from snugfit.packing.formats.legend_names import name_in
from snugfit.packing.formats.shaped_text import ShapedText
from snugfit.packing.hints.position import pieces_drawn
from snugfit.packing.labels import labels, labels_of_bodies, legend, owners_of, paints
from snugfit.packing.model import Packing, PackingSolution
from snugfit.packing.pictures.standing import grid_shown, grids_read
from snugfit.packing.pieces import Placement, placements_drawn
from snugfit.text.source import Line, Source
from snugfit.text.spreadsheets import refuse_error_cells
from snugfit.text.styled import Row, Span, rows_of, side_by_side

_HOLE = "+"
_MOST_NAMED = 7  # symmetries: all of a square's, but not a torus's hundreds
_LEGEND = re.compile(r"([A-Za-z0-9]+(?: [A-Za-z0-9]+)*) = (.+)")


def rows(solution: PackingSolution, marked: Marked) -> list[Row]:
    puzzle = solution.puzzle
    text = laid_out(puzzle, solution.pieces, marked, dict.fromkeys(puzzle.target, _HOLE))
    if solution.symmetries:
        named, others = solution.symmetries[:_MOST_NAMED], len(solution.symmetries) - _MOST_NAMED
        text += rows_of(f"Fixed by: {'; '.join(named)}{f'; and {others} more' * (others > 0)}.")
    if solution.moves is not None:
        names, level = labels_of_bodies(solution), solution.level or "?"
        steps = instructions(solution.moves, level, solution.turns, names, puzzle.geometry)
        text += rows_of("", *steps)
    return text


def laid_out(
    puzzle: Packing, placements: Sequence[Placement], marked: Marked, empty: Mapping[Cube, str]
) -> list[Row]:
    """The layers and their legend. `empty` says what a cell shows if no piece lies on it."""
    owners, shown = owners_of(placements), labels(puzzle.pieces, placements)
    colours = paints(puzzle, placements)

    def span(cell: Cube) -> Span:
        star = "*" if cell in marked else ""
        if cell in owners:
            return Span(shown[owners[cell]] + star, colours[owners[cell]])
        return Span(empty[cell] + star)

    spans = {cell: span(cell) for cell in empty.keys() | owners.keys()}
    layers = _layout(puzzle, grid_shown(puzzle)).layers(spans, max(map(len, shown), default=1))
    if len(layers) > 1:
        layers = {z: [[Span(f"layer {z + 1}")], *panel] for z, panel in layers.items()}
    return side_by_side(list(layers.values())) + rows_of(*legend(puzzle.pieces, placements))


def _layout(puzzle: Packing, grid: Grid) -> BoxedText | ShapedText:
    return BoxedText(puzzle) if puzzle.grid == "square" else ShapedText(puzzle, grid)


@dataclass
class _Printed:
    """What the text says of one solution."""

    labels: dict[Cube, str]
    names: dict[str, str] = field(default_factory=dict)  # by label
    instructions: list[Line] = field(default_factory=list)


def read_solutions(puzzle: Packing, source: Source) -> list[PackingSolution]:
    """The solutions in text as `rows` writes it or a player types it, or in a BurrTools file."""
    if burrtools.is_xml(source):
        stored = burrtools.stored_solutions(puzzle, source)
        return [PackingSolution(puzzle, each) for each in stored]
    refuse_error_cells(source, (piece.name for piece in puzzle.pieces))
    readings, errors = [], []
    for grid in grids_read(puzzle):
        try:
            if solutions := _read(puzzle, source, _layout(puzzle, grid)):
                readings.append(solutions)
        except InputError as error:
            errors.append(error)
    if len(readings) > 1:  # the rows are as long either way up, so only the pieces can tell
        readings.sort(key=lambda solutions: len(puzzle.check(solutions[0])))
    found, names = readings[0] if readings else [], {piece.name for piece in puzzle.pieces}
    is_read = len(found) > 1 or any(names >= {p.name for p in each.pieces} for each in found)
    # A player's attempt may be typed as a position is. That reader would pass over any moves.
    if not is_read and not any(map(is_instruction, source.raw_lines)):
        try:
            return [PackingSolution(puzzle, tuple(pieces_drawn(puzzle, source)))]
        except InputError as why:
            errors = errors or [InputError(f"it holds no solution: {why.cause}", line=why.line)]
    if errors and not found:
        raise max(errors, key=lambda error: error.line or 0)
    return found


def _read(puzzle: Packing, source: Source, layout: BoxedText | ShapedText) -> list[PackingSolution]:
    names = {piece.name for piece in puzzle.pieces}
    found: list[_Printed] = []
    with located(source.name):
        for line in source.raw_lines:
            if found and is_instruction(line):
                found[-1].instructions.append(line)
            elif found and (named := _LEGEND.fullmatch(line.text)):
                found[-1].names |= dict.fromkeys(named[1].split(), name_in(named[2], names))
            elif completed := layout.read(line):
                found.append(_Printed(completed))
        with located(line=source.raw_lines[-1].number if source.raw_lines else None):
            layout.require_finished()
        return [_solution(puzzle, printed) for printed in found]


def _solution(puzzle: Packing, printed: _Printed) -> PackingSolution:
    placements: list[Placement] = []
    pieces_by_label: dict[str, range] = {}
    for label, cells in keys_by_value(printed.labels).items():
        if label.isalnum():
            first = len(placements)
            placements += _placements(puzzle, label, cells, printed.names)
            pieces_by_label[label] = range(first, len(placements))
    moves, level = read_instructions(printed.instructions, pieces_by_label, puzzle.geometry)
    turns = turns_among(moves or ()) or None
    return PackingSolution(puzzle, tuple(placements), moves, level, turns)


def _placements(
    puzzle: Packing, label: str, cells: list[Cube], names: dict[str, str]
) -> list[Placement]:
    if label in names:
        return [Placement.of(names[label], cells)]
    try:
        marks = dict.fromkeys(cells, label)
        return placements_drawn(marks, puzzle.pieces, puzzle.geometry, puzzle.wrapping)
    except InputError:  # the checker will say what is wrong with it
        name = puzzle.pieces[0].name if len(puzzle.pieces) == 1 else label
        return [Placement.of(name, cells)]
