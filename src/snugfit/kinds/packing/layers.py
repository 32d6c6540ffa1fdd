"""A packing's solution as text: its layers side by side, with a label for each piece."""

from __future__ import annotations

import re
import string
from collections.abc import Iterator, Sequence
from itertools import count, product
from typing import TYPE_CHECKING

from snugfit.core.document import Marked
from snugfit.core.errors import InputError, located
from snugfit.core.source import Line, Source
from snugfit.core.styled import PALETTE, Row, Span, rows_of, side_by_side
from snugfit.geometry.cells import Cube, colouring, extent, low_corner
from snugfit.kinds.packing.pieces import Placement, placements_drawn

if TYPE_CHECKING:
    from snugfit.kinds.packing.model import Packing, PackingSolution

_NOTHING, _HOLE = ".", "+"
_LEGEND = re.compile(r"([A-Za-z]+(?: [A-Za-z]+)*) = (.+)")
_LEGEND_WIDTH = 30  # labels on a line


def labels(placements: Sequence[Placement]) -> list[str]:
    """A different label for each placed piece: its own name, where that is one letter."""
    own: dict[str, int] = {}
    for index, (name, _) in enumerate(placements):
        if len(name) == 1 and name in string.ascii_letters:
            own.setdefault(name, index)
    names = [name for name, _ in placements]
    kept = {index: name for name, index in own.items() if names.count(name) == 1}
    letters = string.ascii_uppercase + string.ascii_lowercase
    words = ("".join(word) for size in count(1) for word in product(letters, repeat=size))
    spare = (word for word in words if word not in kept.values())
    return [kept.get(index) or next(spare) for index in range(len(placements))]


def owners_of(placements: Sequence[Placement]) -> dict[Cube, int]:
    return {cell: index for index, (_, cells) in enumerate(placements) for cell in cells}


def rows(solution: PackingSolution, marked: Marked = ()) -> list[Row]:
    target, placements = solution.puzzle.target, solution.pieces
    owners, shown = owners_of(placements), labels(placements)
    colours = colouring(owners, len(PALETTE))
    pitch = max(map(len, shown), default=1) + 1

    def span(cell: Cube) -> Span:
        star = "*" if cell in marked else ""
        if cell in owners:
            return Span((shown[owners[cell]] + star).ljust(pitch), colours[owners[cell]])
        return Span(((_HOLE if cell in target else _NOTHING) + star).ljust(pitch))

    xs, ys, zs = _ranges(solution.puzzle)
    panels = [[[span((x, y, z)) for x in xs] for y in ys] for z in zs]
    if len(zs) > 1:
        panels = [[[Span(f"layer {z + 1}")], *panel] for z, panel in zip(zs, panels, strict=True)]
    return side_by_side(panels) + rows_of(*legend(placements))


def legend(placements: Sequence[Placement]) -> Iterator[str]:
    """Lines such as `A B C = Y`, for the labels that are not names."""
    by_name: dict[str, list[str]] = {}
    for label, (name, _) in zip(labels(placements), placements, strict=True):
        by_name.setdefault(name, []).append(label)
    if len(placements) > 52 and len({name for name, _ in placements}) == 1:
        return  # pages of labels would say nothing
    for name, copies in by_name.items():
        for first in range(0, len(copies) * (copies != [name]), _LEGEND_WIDTH):
            yield f"{' '.join(copies[first : first + _LEGEND_WIDTH])} = {name}"


def read(puzzle: Packing, source: Source) -> list[tuple[Placement, ...]]:
    """The solutions in text as `rows` writes it. Layers may also stand one under another."""
    xs, ys, zs = _ranges(puzzle)
    drafts: list[tuple[list[list[list[str]]], dict[str, str]]] = []
    band: list[list[str]] = []
    for line in source.raw_lines:
        if (named := _LEGEND.fullmatch(line.text)) and drafts:
            drafts[-1][1].update(dict.fromkeys(named[1].split(), _name_in(named[2], puzzle)))
        elif words := _grid_row(line, len(xs), strict=bool(band)):
            if band and len(words) != len(band[0]):
                raise source.error(f"expected {len(band[0])} cells in this row", line.number)
            band.append(words)
            if len(band) == len(ys):
                if not drafts or len(drafts[-1][0]) >= len(zs):
                    drafts.append(([], {}))
                for first in range(0, len(words), len(xs)):
                    drafts[-1][0].append([row[first : first + len(xs)] for row in band])
                band = []
    if band or any(len(layers) != len(zs) for layers, _ in drafts):
        size = f"{len(xs)} columns, {len(ys)} rows and {len(zs)} layers"
        raise source.error(f"the grid is incomplete: the target has {size}", line.number)
    with located(source.name):
        return [_placements(puzzle, layers, names) for layers, names in drafts]


def _name_in(text: str, puzzle: Packing) -> str:
    """A piece's name, without any comment or empty cells of a spreadsheet after it."""
    is_name = any(piece.name == text for piece in puzzle.pieces)
    return text if is_name else text.partition("#")[0].strip(' \t,;"')


def _grid_row(line: Line, width: int, strict: bool) -> list[str]:
    """The cells of a row of the grid, or nothing if the line is a heading or a remark."""
    words = Line(line.number, line.text.partition("#")[0].replace("*", " ")).words
    if not strict and re.match(r"[A-Z][a-z]{3}|[A-Z][a-z]+ [a-z]{2}", line.text):
        return []  # words, which a row of labels never spells
    if len(words) == 1 and len(words[0]) % width == 0:
        return list(words[0])
    is_row = all(re.fullmatch(r"[A-Za-z0-9]{1,3}|[.+?]", word) for word in words)
    if is_row and words and len(words) % width:
        if strict or all(len(word) == 1 for word in words):
            raise InputError(
                f"this row has {len(words)} cells, but a layer has {width}", line=line.number
            )
        return []
    return words if is_row else []


def _placements(
    puzzle: Packing, layers: list[list[list[str]]], names: dict[str, str]
) -> tuple[Placement, ...]:
    xs, ys, zs = _ranges(puzzle)
    groups: dict[str, list[Cube]] = {}
    for z, layer in zip(zs, layers, strict=True):
        for y, row in zip(ys, layer, strict=True):
            for x, label in zip(xs, row, strict=True):
                if label.isalnum():
                    groups.setdefault(label, []).append((x, y, z))
    placements = []
    for label, cells in groups.items():
        if label in names:
            placements.append(Placement.of(names[label], cells))
            continue
        try:
            placements += placements_drawn(dict.fromkeys(cells, label), puzzle.pieces)
        except InputError:  # the checker will say what is wrong with it
            name = puzzle.pieces[0].name if len(puzzle.pieces) == 1 else label
            placements.append(Placement.of(name, cells))
    return tuple(placements)


def _ranges(puzzle: Packing) -> list[range]:
    corner, size = low_corner(puzzle.target), extent(puzzle.target)
    return [range(low, low + length) for low, length in zip(corner, size, strict=True)]
