"""Reasons why an arrangement cannot work, found without searching and given in words."""

from snugfit.core.search import Search
from snugfit.icosoku.ball import AREAS
from snugfit.icosoku.model import IcoSoku
from snugfit.icosoku.search.tables import start_of


def reason(puzzle: IcoSoku, search: Search) -> str | None:
    return obstacle(puzzle)


def obstacle(puzzle: IcoSoku) -> str | None:
    dots, pegs = sum(map(sum, puzzle.tiles)), sum(puzzle.pegs)
    if dots != pegs:
        return f"the tiles have {dots} dots, but the pegs add up to {pegs}"
    start, most = start_of(puzzle), max(map(max, puzzle.tiles))
    for vertex, (peg, need) in enumerate(zip(puzzle.pegs, start.need, strict=True)):
        faces = 5 - sum(vertex in AREAS[tile.area] for tile in puzzle.placed)
        if need < 0:
            return f"peg {peg} already has {peg - need} dots around it"
        if need > faces * most:
            return f"peg {peg} needs {need} more dots, and its open faces can give {faces * most}"
    return None
