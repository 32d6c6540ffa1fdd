"""A grid of labels under a header. It is read just as it stands, and may have walls."""

import re
from collections import Counter
from collections.abc import Sequence

from snugfit.core.errors import InputError, located, quoted
from snugfit.pencil import MOST_CELLS
from snugfit.pencil.regions.label_grid import refuse_hashes
from snugfit.pencil.regions.model import RegionPuzzle, Wall
from snugfit.text.source import Line, Source
from snugfit.text.values import require_at_most
from snugfit.text.wording import plural, short_place

_CELL = r"r([0-9]{1,5})c([0-9]{1,5})"
_WALL_START = re.compile(r"WALL\W+r[0-9]", re.IGNORECASE)
_WALL = re.compile(rf"WALL {_CELL} {_CELL}", re.IGNORECASE)


def wall_lines(puzzle: RegionPuzzle) -> list[str]:
    return [f"WALL {short_place(a)} {short_place(b)}" for a, b in sorted(puzzle.walls)]


def read_board(
    model: type[RegionPuzzle], source: Source, header: Line, lines: list[Line]
) -> RegionPuzzle:
    lines, walls = walls_apart(lines)
    rows = [line.words for line in lines]
    if lacks_spaces(rows, model.shaded_per_region):
        require_at_most(sum(len(word) for (word,) in rows), MOST_CELLS, "cells")
        rows = [list(word) for (word,) in rows]
    for line, row in zip(lines, rows, strict=True):
        if len(row) != len(rows[0]):
            cause = f"this row has {plural(len(row), 'cell')}, but the first has"
            raise source.error(f"{cause} {len(rows[0])}", line.number)
    with located(line=header.number):
        board = model(rows, title=source.remark_above(header.number))
    refuse_hashes(source, lines, rows)
    return with_walls(board, walls)


def lacks_spaces(rows: Sequence[Sequence[str | None]], smallest_region: int) -> bool:
    """Whether each row is one longer word, and they are too rare to be one column's labels."""
    words = Counter(row[0] or "" for row in rows)
    is_column = bool(rows) and all(len(row) == 1 for row in rows)
    return is_column and min(map(len, words)) > 1 and min(words.values()) < smallest_region


def walls_apart(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    """The lines that give no wall, and those that do."""
    walls = {line for line in lines if _WALL_START.match(line.bare)}
    return [line for line in lines if line not in walls], sorted(walls)


def with_walls(board: RegionPuzzle, lines: list[Line]) -> RegionPuzzle:
    walls = [_wall(board, line) for line in lines]
    return type(board)(board.regions, walls, board.title) if walls else board


def _wall(board: RegionPuzzle, line: Line) -> Wall:
    if not (found := _WALL.fullmatch(" ".join(line.words))):
        cause = f"expected a wall such as WALL r1c2 r1c3, not {quoted(line.bare)}"
        raise InputError(cause, line=line.number)
    y, x, v, u = (int(number) - 1 for number in found.groups())
    label = board.label_at((x, y))
    if abs(x - u) + abs(y - v) != 1 or not label or label != board.label_at((u, v)):
        raise InputError("a wall lies between neighbouring cells of one region", line=line.number)
    return (x, y), (u, v)
