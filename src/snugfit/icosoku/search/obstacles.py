"""Reasons why an arrangement cannot work, found without searching and given in words."""

from snugfit.core.search import Search
from snugfit.icosoku.ball import AREAS
from snugfit.icosoku.model import IcoSoku
from snugfit.icosoku.search.tables import start_of
from snugfit.icosoku.tiles import peg_names
from snugfit.text.wording import plural


def reason(puzzle: IcoSoku, search: Search) -> str | None:
    return obstacle(puzzle)


def obstacle(puzzle: IcoSoku) -> str | None:
    dots, pegs = sum(map(sum, puzzle.tiles)), sum(puzzle.pegs)
    if dots != pegs:
        return f"the tiles have {dots} dots, but the pegs add up to {pegs}"
    start, most = start_of(puzzle), max(map(max, puzzle.tiles))
    for vertex, (peg, need) in enumerate(zip(puzzle.pegs, start.need, strict=True)):
        room = most * (5 - sum(vertex in AREAS[tile.area] for tile in puzzle.placed))
        if 0 <= need <= room:
            continue
        name = peg_names(puzzle.pegs)[vertex]
        if need < 0:
            return f"peg {name} already has {plural(peg - need, 'dot')} around it"
        return f"peg {name} needs {plural(need, 'more dot')}, and its open faces can give {room}"
    return None
