"""A grid of labels under a header. It is read just as it stands, and may have walls."""

import re

from snugfit.core.errors import InputError, located, quoted
from snugfit.pencil.regions.model import RegionPuzzle, Wall
from snugfit.text.source import Line, Source
from snugfit.text.wording import plural, short_place

_CELL = r"r([0-9]{1,5})c([0-9]{1,5})"
_WALL = re.compile(rf"WALL {_CELL} {_CELL}", re.IGNORECASE)


def wall_lines(puzzle: RegionPuzzle) -> list[str]:
    return [f"WALL {short_place(a)} {short_place(b)}" for a, b in sorted(puzzle.walls)]


def read_board(
    model: type[RegionPuzzle], source: Source, header: Line, lines: list[Line]
) -> RegionPuzzle:
    rows: list[list[str]] = []
    walls = []
    for line in lines:
        if re.match(r"WALL\W+r[0-9]", line.bare, re.IGNORECASE):
            walls.append(line)
            continue
        rows.append(line.words)
        if len(rows[-1]) != len(rows[0]):
            cause = f"this row has {plural(len(rows[-1]), 'cell')}, but the first has"
            raise source.error(f"{cause} {len(rows[0])}", line.number)
    with located(line=header.number):
        board = model(rows)
    title = source.remark_above(header.number)
    return model(rows, [_wall(board, line) for line in walls], title)


def _wall(board: RegionPuzzle, line: Line) -> Wall:
    if not (found := _WALL.fullmatch(" ".join(line.words))):
        cause = f"expected a wall such as WALL r1c2 r1c3, not {quoted(line.bare)}"
        raise InputError(cause, line=line.number)
    y, x, v, u = (int(number) - 1 for number in found.groups())
    label = board.label_at((x, y))
    if abs(x - u) + abs(y - v) != 1 or not label or label != board.label_at((u, v)):
        raise InputError("a wall lies between neighbouring cells of one region", line=line.number)
    return (x, y), (u, v)
