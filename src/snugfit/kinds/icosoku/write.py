"""Writing IcoSoku arrangements."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING

from snugfit.core.errors import InputError
from snugfit.core.toml import string
from snugfit.kinds.icosoku.ball import AREAS, STANDARD_TILES
from snugfit.kinds.icosoku.tiles import peg_names

if TYPE_CHECKING:
    from snugfit.kinds.icosoku.model import IcoSoku


def pegs(puzzle: IcoSoku) -> str:
    if puzzle.placed or puzzle.tiles != STANDARD_TILES or sorted(puzzle.pegs) != [*range(1, 13)]:
        raise InputError("a line of pegs holds only the standard set with no tile placed; use toml")
    return ",".join(map(str, puzzle.pegs)) + "\n"


def toml(puzzle: IcoSoku) -> str:
    lines = [f"title = {string(puzzle.title)}"] if puzzle.title else []
    lines.append(f"pegs = {list(puzzle.pegs)}")
    if puzzle.tiles != STANDARD_TILES:
        lines.append(f"tiles = {json.dumps(puzzle.tiles)}")
    names = [int(name) if name.isdecimal() else name for name in peg_names(puzzle.pegs)]
    for tile in puzzle.placed:
        corners = json.dumps([names[vertex] for vertex in AREAS[tile.area]])
        lines += ["", "[[placed]]", f"pegs = {corners}", f"dots = {list(tile.dots)}"]
    return "\n".join(lines) + "\n"
