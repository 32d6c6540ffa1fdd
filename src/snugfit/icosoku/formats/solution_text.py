"""An IcoSoku solution as text: for someone who holds the toy, or as numbered lines."""

import re
from collections.abc import Sequence

from snugfit.core.errors import InputError, located, unknown
from snugfit.core.results import Marked
from snugfit.icosoku.ball import AREAS, turned
from snugfit.icosoku.model import IcoSoku, IcoSokuSolution
from snugfit.icosoku.tiles import Tile, area_between, from_java, numbered, peg_names, to_java
from snugfit.text.source import Source, whole_number
from snugfit.text.spreadsheets import refuse_error_cells
from snugfit.text.styled import Row, rows_of

_BANDS = {0: "Around the top peg", 5: "Around the middle", 15: "Around the bottom peg"}
_NUMBERED = re.compile(r"area (\S+) piece (\S+) orientation (\S+)")
# A star or a remark may follow, but no further number outside brackets.
_BY_PEGS = re.compile(r"pegs (\S+) (\S+) (\S+) dots (\S+) (\S+) ([^\s*]+)(?:[ *][^\d(]*(?:\(.*)?)?")
_MISTYPED = re.compile(r"^(area|pegs) \d|\b(dots?|orientation)\W+\d[\W\d]*$")  # a tile's line


def rows(solution: IcoSokuSolution, marked: Marked) -> list[Row]:
    """The areas are numbered so that each tile goes next to the one before."""
    names = peg_names(solution.puzzle.pegs)
    placed = {tile.area for tile in solution.puzzle.placed}
    lines = [
        f"Hold the ball with peg {names[0]} on top and peg {names[11]} underneath.",
        f"Anticlockwise from above, the upper ring must read {', '.join(names[1:6])},",
        f"and the lower ring {', '.join(names[6:11])}, starting between {names[1]} and {names[2]}.",
        "Each line is one face: its pegs, clockwise, and the dots that go next to each.",
    ]
    for area, _, _, dots in solution.tiles:
        if area in _BANDS:
            lines += ["", _BANDS[area]]
        star = "*" if (area,) in marked else ""
        note = "   (already placed)" if area in placed else ""
        lines.append(f"  {face_line(solution.puzzle.pegs, area, dots)}{star}{note}")
    return rows_of(*lines)


def face_line(pegs: Sequence[int], area: int, dots: Sequence[int]) -> str:
    names = peg_names(pegs)
    around = " ".join(names[vertex].rjust(2) for vertex in AREAS[area])
    return f"pegs {around}   dots {' '.join(map(str, dots))}"


def is_java(convention: str | None) -> bool:
    """Whether numbered lines are meant as the Java program means them."""
    if convention not in (None, "default", "java"):
        raise unknown("convention", str(convention), ("default", "java"))
    return convention == "java"


def numbered_lines(solution: IcoSokuSolution, is_java: bool = False) -> list[str]:
    lines = []
    for area, piece, orientation, _ in solution.tiles:
        assert piece is not None
        if is_java:
            piece, orientation = to_java(piece, orientation, solution.puzzle.tiles)
        lines.append(f"area {area} piece {piece} orientation {orientation}")
    return lines


def read_solutions(puzzle: IcoSoku, source: Source, is_java: bool = False) -> list[IcoSokuSolution]:
    """Read solutions in either form. A new one starts after every twenty tiles."""
    refuse_error_cells(source)
    tiles = []
    for line in source.lines:
        with located(line=line.number):
            if tile := _tile_in(" ".join(line.words).lower(), puzzle, is_java):
                tiles.append(tile)
    starts = range(0, len(tiles), len(AREAS))
    return [_solution(puzzle, tiles[at : at + len(AREAS)]) for at in starts]


def _tile_in(text: str, puzzle: IcoSoku, is_java: bool) -> Tile | None:
    """The tile on a line, if it has one. One that is given by its dots has no piece yet."""
    if numbers := _NUMBERED.fullmatch(text):
        area = whole_number(numbers[1], "area", 0, 19)
        piece = whole_number(numbers[2], "piece", 0, 19)
        orientation = whole_number(numbers[3], "orientation", 0, 2)
        if is_java:
            piece, orientation = from_java(piece, orientation, puzzle.tiles)
        return Tile(area, piece, orientation, turned(puzzle.tiles[piece], orientation))
    if by_pegs := _BY_PEGS.fullmatch(text):
        counts = [whole_number(word, "dots") for word in by_pegs.groups()[3:]]
        area, dots = area_between(by_pegs.groups()[:3], counts, puzzle.pegs)
        return Tile(area, None, 0, dots)
    if _MISTYPED.search(text):
        raise InputError("expected 'area A piece P orientation O' or 'pegs A B C dots X Y Z'")
    return None


def _solution(puzzle: IcoSoku, tiles: Sequence[Tile]) -> IcoSokuSolution:
    if any(tile.piece is None for tile in tiles):
        tiles = numbered([(tile.area, tile.dots) for tile in tiles], puzzle.tiles)
    return IcoSokuSolution(puzzle, tuple(tiles))
