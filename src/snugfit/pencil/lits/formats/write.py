"""Writing LITS boards. A format that would change the puzzle refuses it."""

from __future__ import annotations

import re

from snugfit.core.errors import InputError
from snugfit.pencil.lits.formats.borders import Edge, borders_of, edges, regions_within
from snugfit.pencil.lits.model import SHADED, Lits
from snugfit.text.styled import one_line

_DIGITS = "0123456789abcdefghijklmnopqrstuv"


def plain_grid(puzzle: Lits) -> str:
    if puzzle.walls:
        raise InputError("a plain grid would lose the walls inside regions; use url or pzprv3")
    labels = list(puzzle.cells_by_region)
    are_words = all(re.fullmatch(r"\w+", label) for label in labels) and puzzle.width > 1
    names = {label: label if are_words else str(n) for n, label in enumerate(labels, 1)}
    pitch = max(map(len, names.values()))
    rows = (
        " ".join(names.get(label or "", "@").rjust(pitch) for label in row)
        for row in puzzle.regions
    )
    title = f"# {one_line(puzzle.title)}\n" if puzzle.title else ""
    return title + "\n".join(rows) + "\n"


def link(puzzle: Lits) -> str:
    borders, body = _borders(puzzle, "a link"), ""
    for pairs in edges(puzzle.width, puzzle.height):
        bits = "".join(str(int(pair in borders)) for pair in pairs)
        body += "".join(
            _DIGITS[int(bits[at : at + 5].ljust(5, "0"), 2)] for at in range(0, len(bits), 5)
        )
    return f"https://puzz.link/p?lits/{puzzle.width}/{puzzle.height}/{body}\n"


def pzprv3(puzzle: Lits) -> str:
    """Version 3.1 only if there are walls: older players misread it without a word."""
    width, height, borders = puzzle.width, puzzle.height, _borders(puzzle, "a pzprv3 file")
    rows: list[list[int]] | list[list[str]]
    if puzzle.walls:
        head = ["pzprv3.1", "lits", height, width]
        rows = [
            [int(pair in borders) for pair in pairs[at : at + length]]
            for pairs, length in zip(edges(width, height), (width - 1, width), strict=True)
            for at in range(0, len(pairs), length or 1)
        ]
    else:
        head = ["pzprv3", "lits", height, width, len(puzzle.cells_by_region)]
        rows = [[label - 1 for label in row] for row in regions_within(width, height, borders)]
    marks = {cell: "#" if mark == SHADED else "+" for cell, mark in puzzle.marks.items()}
    lines = [
        *head,
        *("".join(f"{item} " for item in row) for row in rows),
        *("".join(f"{marks.get((x, y), '.')} " for x in range(width)) for y in range(height)),
    ]
    return "".join(f"{line}\n" for line in lines)


def _borders(puzzle: Lits, format: str) -> set[Edge]:
    if not all(map(all, puzzle.regions)):
        raise InputError(f"{format} would lose the holes; use a plain grid")
    borders = borders_of(puzzle)
    patches = max(map(max, regions_within(puzzle.width, puzzle.height, borders)))
    if patches != len(puzzle.cells_by_region):
        raise InputError(f"{format} would make each patch of a region a region of its own")
    return borders
