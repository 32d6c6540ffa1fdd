"""Writing IcoSoku arrangements."""

from typing import Any

import tomlkit

from snugfit.core.errors import InputError
from snugfit.icosoku.ball import AREAS, STANDARD_TILES
from snugfit.icosoku.model import IcoSoku, is_standard
from snugfit.icosoku.tiles import peg_names
from snugfit.text.styled import escaped


def pegs(puzzle: IcoSoku) -> str:
    if not is_standard(puzzle):
        raise InputError("a line of pegs holds only the standard set with no tile placed; use toml")
    return ",".join(map(str, puzzle.pegs)) + "\n"


def toml(puzzle: IcoSoku) -> str:
    values: dict[str, Any] = {"title": puzzle.title} if puzzle.title else {}
    values["pegs"] = list(puzzle.pegs)
    if puzzle.tiles != STANDARD_TILES:
        values["tiles"] = [list(tile) for tile in puzzle.tiles]
    if puzzle.placed:
        names = [int(name) if name.isdecimal() else name for name in peg_names(puzzle.pegs)]
        values["placed"] = [
            {"pegs": [names[vertex] for vertex in AREAS[tile.area]], "dots": list(tile.dots)}
            for tile in puzzle.placed
        ]
    return escaped(tomlkit.dumps(values))
