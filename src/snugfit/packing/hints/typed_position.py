"""The picture of a position: which label stands on which cell.

People lay a picture out in several ways. One is accepted only if it accounts for every row and
every cell, so a slip is an error and never a shifted piece.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import product
from typing import NamedTuple

from snugfit.core.errors import InputError, quoted
from snugfit.geometry.cells import Cube, box, extent, low_corner, shifted
from snugfit.packing.hints.places import Layers, in_layers, rows_side_by_side
from snugfit.packing.model import Packing
from snugfit.packing.pictures.standing import grid_shown, grids_read
from snugfit.text.source import Line, split_words
from snugfit.text.wording import plural

_EMPTY = ".#+-_?\u00b7"
_TRIANGLES = "^v"
_DECORATION = str.maketrans("*/\\|", "    ")
_HEADING = re.compile(r"(?i)(layer\s*-?[0-9]{1,7}[\s,;:\"]*)+")
_COMMENT = re.compile(r"(^|[\s,;])# *[A-Za-z][a-z]{2,}(?![.#]).*")
_SENTENCE = re.compile(r"[A-Z][a-z]{2}|[A-Z][a-z] [a-z]{2}")
_WORD = re.compile(r"[a-z]{2}")
_LONGEST_LABEL = 4

_Splitter = Callable[[str], list[str]]
_Marks = list[tuple[Line, Cube, str]]


class _Band(NamedTuple):
    """Some layers that stand side by side, and their lines. With no heading it names none."""

    layers: list[int]
    lines: list[Line]


class _Misfit(InputError):
    """Why one way of reading fails. The one that comes nearest is the one to report."""

    def __init__(self, cause: str, line: int | None, rows_read: int, off_by: int = 0) -> None:
        super().__init__(cause, line=line)
        self.nearness = rows_read, -off_by


def labels_in(puzzle: Packing, lines: Sequence[Line]) -> dict[Cube, str]:
    """The label on each cell that has a piece on it."""
    return _read(puzzle, lines, partial(_labels, puzzle))


def marks_in(puzzle: Packing, lines: Sequence[Line]) -> dict[Cube, str]:
    """What stands on every cell that is drawn, whatever it means."""
    return _read(puzzle, lines, lambda marks: {cell: mark for _, cell, mark in marks})


def rows_drawn(lines: Sequence[Line]) -> list[Counter[int]]:
    """How many rows of each width must be cells, in each way of splitting them. A quick test."""
    bands = _bands(lines)
    if len(bands) > 1:  # headings may arrange the layers in any way
        return [Counter()]
    rows = [line.text for line in bands[0].lines if not _WORD.search(line.text)]
    return [Counter(len(split(row)) for row in rows) for split in (split_words, _split_letters)]


def rows_expected(puzzle: Packing) -> list[Counter[int]]:
    """The same for each way to draw a target. `marks_in` refuses rows that are within none."""
    ways = (rows for layers in _forms(puzzle) for rows in _arrangements(layers, []))
    return [Counter(map(len, rows)) for rows in ways]


def _read(
    puzzle: Packing, lines: Sequence[Line], meaning: Callable[[_Marks], dict[Cube, str]]
) -> dict[Cube, str]:
    """The meaning of the first way of reading that fits."""
    bands, misfits = _bands(lines), []
    drawn = [line for band in bands for line in band.lines]
    for layers, split in product(_forms(puzzle), (split_words, _split_letters)):
        if fault := _fault_in_headings(layers, bands):
            misfits.append(_Misfit(fault, None, rows_read=-1))
            continue
        for rows in _arrangements(layers, bands):
            try:
                return meaning(_matched(rows, drawn, split))
            except _Misfit as misfit:
                misfits.append(misfit)
    nearest = max(misfits, key=lambda misfit: misfit.nearness)
    advice = "Write a letter for each cell of a placed piece, and '.' for each free cell"
    if len(in_layers(grid_shown(puzzle), puzzle.target)) > 1:
        advice += ", layer by layer from the top"
    raise InputError(f"{nearest.cause}. {advice}", line=nearest.line)


def _split_letters(text: str) -> list[str]:
    return list("".join(split_words(text)))


def _bands(lines: Sequence[Line]) -> list[_Band]:
    bands = [_Band([], [])]
    for line in lines:
        if _HEADING.fullmatch(line.bare):
            numbers = re.findall("-?[0-9]+", line.text)
            bands.append(_Band([int(number) - 1 for number in numbers], []))
        elif not _SENTENCE.match(line.bare):
            text = _COMMENT.sub("", line.text).translate(_DECORATION).replace("\u2026", "...")
            if split_words(text):
                bands[-1].lines.append(Line(line.number, text))
    return bands


def _forms(puzzle: Packing) -> Iterator[Layers]:
    """A picture may show a whole rectangle, leave off the ends of rows, or show just the target."""
    grid = puzzle.geometry
    if puzzle.grid != "square":
        yield from (in_layers(each, puzzle.target) for each in grids_read(puzzle))
    if grid.columns_per_cell == 1 and grid.step == 1:
        spots = list(map(grid.spot_of, puzzle.target))
        around = list(map(grid.cell_at, shifted(box(extent(spots)), low_corner(spots))))
        yield in_layers(grid, around)
        left, ends = low_corner(spots)[0], {(y, z): x for x, y, z in sorted(spots)}
        starts = [(x, y, z) for (y, z), end in ends.items() for x in range(left, end + 1)]
        yield in_layers(grid, map(grid.cell_at, starts))
    if puzzle.grid == "square":
        yield in_layers(grid, puzzle.target)


def _fault_in_headings(layers: Layers, bands: list[_Band]) -> str | None:
    named = [layer for band in bands for layer in band.layers]
    if named and (missing := layers.keys() - set(named)):
        return f"the picture lacks layer {min(missing) + 1}"
    for layer in named:
        if named.count(layer) > 1:
            return f"layer {layer + 1} is drawn twice; give just one position"
        if layer not in layers:
            return f"the target has no layer {layer + 1}"
    return None


def _arrangements(layers: Layers, bands: list[_Band]) -> Iterator[list[list[Cube]]]:
    """The cells that each line should hold, in each way that the layers may stand."""
    if any(band.layers for band in bands):
        yield [row for band in bands for row in rows_side_by_side(layers, band.layers)]
        return
    yield [row for rows in layers.values() for row in rows.values()]
    if len(layers) > 1:
        yield rows_side_by_side(layers, layers)


def _matched(rows: list[list[Cube]], lines: list[Line], split: _Splitter) -> _Marks:
    """Each cell with its mark. A line of words that does not fit is a remark."""
    found: _Marks = []
    done, remark = 0, None
    for line in lines:
        marks = split(line.text)
        wanted = len(rows[done]) if done < len(rows) else 0
        if len(marks) == wanted and max(map(len, marks)) <= _LONGEST_LABEL:
            found += [(line, cell, mark) for cell, mark in zip(rows[done], marks, strict=True)]
            done += 1
        elif _WORD.search(line.text):
            remark = line.number
        elif wanted:
            cause = f"this row has {plural(len(marks), 'cell')}, but should have {wanted}"
            raise _Misfit(cause, line.number, done, abs(len(marks) - wanted))
        else:
            cause = f"the target has only {plural(len(rows), 'row')}, and this is one more"
            raise _Misfit(cause, line.number, done)
    if done < len(rows):
        cause = f"the picture has {plural(done, 'row')} of the {len(rows)} that the target has"
        if remark:
            cause += f"; line {remark} does not fit as a row"
        raise _Misfit(cause, lines[-1].number if lines else None, done)
    return found


def _labels(puzzle: Packing, marks: _Marks) -> dict[Cube, str]:
    # Free triangles may be drawn as in a target's picture, where `v` is no letter.
    has_glyphs = puzzle.grid == "triangle" and any(mark == "^" for *_, mark in marks)
    empty = set(_EMPTY + _TRIANGLES * has_glyphs)
    labels = {}
    for line, cell, mark in marks:
        if mark in empty:
            continue
        if not mark.isalnum():
            raise _Misfit(f"{quoted(mark)} is no label of a piece", line.number, len(marks))
        if cell not in puzzle.target:
            cause = f"{quoted(mark)} stands on a cell that is outside the target"
            raise _Misfit(cause, line.number, len(marks))
        labels[cell] = mark
    return labels
