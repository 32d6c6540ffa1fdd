"""Regions as puzz.link's addresses and files give them: by the borders between their cells."""

import re
from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

from snugfit.core.errors import InputError, located, quoted
from snugfit.geometry.cells import Square, components, neighbours, squares
from snugfit.pencil.formats import links
from snugfit.pencil.formats.pzprv3 import SavedBoard
from snugfit.text.source import whole_number

Edge = tuple[Square, Square]


class BorderMap(NamedTuple):
    """A board as these formats give it: the borders between its cells."""

    width: int
    height: int
    borders: set[Edge]

    def labels(self) -> list[list[int]]:
        """Number, from 1, the groups of cells that are joined without crossing a border."""

        def reachable(cell: Square) -> list[Square]:
            return [n for n in neighbours(cell) if (min(cell, n), max(cell, n)) not in self.borders]

        labels = [[0] * self.width for _ in range(self.height)]
        for label, cells in enumerate(components(squares(self.width, self.height), reachable), 1):
            for x, y in cells:
                labels[y][x] = label
        return labels


def _edges(width: int, height: int) -> tuple[list[Edge], list[Edge]]:
    """The pairs of cells side by side, and those one above the other, each in reading order."""
    beside = [((x, y), (x + 1, y)) for x, y in squares(width - 1, height)]
    above = [((x, y), (x, y + 1)) for x, y in squares(width, height - 1)]
    return beside, above


def borders_between(labels: Sequence[Sequence[object]]) -> set[Edge]:
    beside, above = _edges(len(labels[0]), len(labels))
    return {(a, b) for a, b in beside + above if labels[a[1]][a[0]] != labels[b[1]][b[0]]}


def read_link(link: str, kind: str, label: str) -> BorderMap:
    page, query = links.page_and_query(link)
    if query.startswith("problem="):
        return _read_kanpen(query.removeprefix("problem=").split("/"))
    width, height, flags, body, rest = links.fields_of(link, kind, label)
    if any(rest):
        raise InputError(f"the link has {quoted('/'.join(rest))} after its body")
    # The old site's bodies hold labels unless flagged; everywhere else they hold borders.
    is_old = re.search(rf"indi\.s58\.xrea\.com/{kind}/s[ac]/", page)
    if ("c" not in flags) if is_old else ("d" in flags):
        links.require_length(body, width * height)
        rows = [body[y * width : (y + 1) * width] for y in range(height)]
        return BorderMap(width, height, borders_between(rows))
    beside, above = _edges(width, height)
    bits, split = links.bits_in(body), (len(beside) + 4) // 5
    links.require_length(body, split + (len(above) + 4) // 5)
    bits = bits[: len(beside)] + bits[5 * split :]
    return BorderMap(width, height, set(compress(beside + above, map(int, bits))))


def link_body(board: BorderMap) -> str:
    both = _edges(board.width, board.height)
    bits = ("".join(str(int(pair in board.borders)) for pair in pairs) for pairs in both)
    return "".join(map(links.digits_for, bits))


def read_saved(saved: SavedBoard) -> BorderMap:
    width, height = saved.width, saved.height
    if saved.version == "pzprv3":
        saved.take(1)  # the number of regions
        labels = []
        for _ in range(height):
            labels.append(saved.take(width))
            if set(labels[-1]) <= set(".+"):
                cause = f"expected {height} rows of labels before the marks"
                raise InputError(cause, line=saved.line)
        return BorderMap(width, height, borders_between(labels))
    bits: list[int] = []
    rows_of_upright_borders = height if width > 1 else 0
    for count in [width - 1] * rows_of_upright_borders + [width] * (height - 1):
        words = saved.take(count)
        with located(line=saved.line):
            bits += [whole_number(word, "a border", 0, 1) for word in words]
    beside, above = _edges(width, height)
    return BorderMap(width, height, set(compress(beside + above, bits)))


def saved_lines(board: BorderMap, kind: str) -> tuple[list[object], list[list[int]]]:
    """A file's head and rows. Older programs misread version 3.1, so only walls get it."""
    (width, height, borders), labels = board, board.labels()
    if borders == borders_between(labels):
        rows = [[label - 1 for label in row] for row in labels]
        return ["pzprv3", kind, height, width, max(map(max, labels))], rows
    rows = [
        [int(pair in borders) for pair in pairs[at : at + length]]
        for pairs, length in zip(_edges(width, height), (width - 1, width), strict=True)
        for at in range(0, len(pairs), length or 1)
    ]
    return ["pzprv3.1", kind, height, width], rows


def _read_kanpen(fields: list[str]) -> BorderMap:
    if len(fields) < 4:
        raise InputError("the link is cut short")
    width, height = links.board_size(fields[1], fields[0])
    rows = [field.replace("_", " ").split() for field in fields[3:] if field]
    if len(rows) != height or any(len(row) != width for row in rows):
        raise InputError(f"the link does not hold {height} rows of {width} labels")
    return BorderMap(width, height, borders_between(rows))
