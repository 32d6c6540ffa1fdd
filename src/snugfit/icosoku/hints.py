"""Help for someone with a half-covered ball: a tile that can go on, or the tiles to take off."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from snugfit.core.results import Hint, Violation
from snugfit.core.search import Search
from snugfit.icosoku import draw
from snugfit.icosoku.ball import AREAS
from snugfit.icosoku.check import tile_faults
from snugfit.icosoku.formats.solution_text import face_line
from snugfit.icosoku.model import IcoSoku, IcoSokuSolution
from snugfit.icosoku.search.obstacles import obstacle
from snugfit.icosoku.tiles import Tile, numbered, peg_names
from snugfit.kinds import asking
from snugfit.pictures.picture import Picture
from snugfit.text.source import Text
from snugfit.text.styled import Row, rows_of
from snugfit.text.wording import listed, plural

_Tiles = tuple[Tile, ...]


@dataclass(frozen=True)
class IcoSokuHint(Hint):
    """`kept` are the tiles that stay on the ball, and `tile` is the one to add."""

    kept: _Tiles = ()
    tile: Tile | None = None

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {"dots": list(self.tile.dots) if self.tile else None}


def wrong_marks(puzzle: IcoSoku, grid: Text, search: Search) -> list[Violation]:
    return _judged(puzzle, _position(puzzle, grid), search)[1]


def hint(puzzle: IcoSoku, grid: Text | None, search: Search) -> IcoSokuHint:
    tiles = puzzle.placed if grid is None else _position(puzzle, grid)
    solution, faults = _judged(puzzle, tiles, search)
    if faults:
        wrong = tuple(cell for fault in faults for cell in fault.cells)
        kept = tuple(tile for tile in tiles if (tile.area,) not in wrong)
        message = f"It cannot be finished: {'; '.join(fault.message for fault in faults)}."
        return IcoSokuHint("unsolvable", message=message, wrong=wrong, kept=kept)
    covered = {tile.area for tile in tiles}
    tile = next((each for each in solution if each.area not in covered), None)
    if tile is None:
        return IcoSokuHint("none", message="It is solved: every tile is on.", kept=tiles)
    message = (
        f"Between pegs {_pegs_of(puzzle, tile)}, put the tile with {listed(tile.dots)} dots next "
        "to them, in that order. The ball can be finished from there."
    )
    value = " ".join(map(str, tile.dots))
    return IcoSokuHint("found", ((tile.area,),), value, message=message, kept=tiles, tile=tile)


def hint_rows(puzzle: IcoSoku, hint: IcoSokuHint) -> list[Row]:
    """The next position, with a star on the new tile."""
    lines = [face_line(puzzle.pegs, tile.area, tile.dots) for tile in hint.kept]
    if hint.tile:
        lines.append(face_line(puzzle.pegs, hint.tile.area, hint.tile.dots) + "*")
    return rows_of(*lines)


def hint_picture(puzzle: IcoSoku, hint: IcoSokuHint) -> Picture:
    tiles = (*hint.kept, hint.tile) if hint.tile else hint.kept
    return draw.solution_picture(IcoSokuSolution(puzzle, tiles), {*hint.cells, *hint.wrong})


def _position(puzzle: IcoSoku, grid: Text) -> _Tiles:
    """The given tiles, and then the player's in the order in which they are listed."""
    given = [(tile.area, tile.dots) for tile in puzzle.placed]
    parts = asking.read_solutions(puzzle, grid, None)
    played = [(tile.area, tile.dots) for part in parts for tile in part.tiles]
    return numbered(given + [each for each in played if each not in given], puzzle.tiles)


def _judged(puzzle: IcoSoku, tiles: _Tiles, search: Search) -> tuple[_Tiles, list[Violation]]:
    """A solution with all these tiles, or else what is wrong. Earlier tiles are blamed last."""
    if faults := list(tile_faults(puzzle, tiles)):
        return (), faults
    if solution := _completion(puzzle, tiles, search):
        return solution, []
    if not _completion(puzzle, puzzle.placed, search):
        return (), [Violation("unsolvable", (), asking.why_unsolvable(puzzle, search))]
    kept, wrong = list(puzzle.placed), list[Tile]()
    for tile in tiles[len(kept) :]:
        (kept if _completion(puzzle, [*kept, tile], search) else wrong).append(tile)
    faces = "; ".join(_pegs_of(puzzle, tile) for tile in wrong)
    message = f"take off {plural(len(wrong), 'tile')}, between pegs {faces}"
    if reason := obstacle(_with_placed(puzzle, tiles)):
        message = f"{reason}, so {message}"
    return (), [Violation("dead-end", tuple((tile.area,) for tile in wrong), message)]


def _completion(puzzle: IcoSoku, tiles: Sequence[Tile], search: Search) -> _Tiles:
    found = asking.first_solutions(_with_placed(puzzle, tiles), search.subsearch(), 1)
    return found[0].tiles if found else ()


def _with_placed(puzzle: IcoSoku, tiles: Sequence[Tile]) -> IcoSoku:
    return IcoSoku(puzzle.pegs, puzzle.tiles, [tile.to_json() for tile in tiles])


def _pegs_of(puzzle: IcoSoku, tile: Tile) -> str:
    names = peg_names(puzzle.pegs)
    return listed(names[vertex] for vertex in AREAS[tile.area])
