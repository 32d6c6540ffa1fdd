"""The labels and colours by which text and pictures tell a solution's pieces apart.

Neither ever points to another piece: a copy is never given another piece's name, the letter that
its name starts with, or its colour.
"""

import re
import string
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count, product

from snugfit.core.grouping import grouped
from snugfit.geometry.cells import Cube
from snugfit.packing.formats.legend_names import written
from snugfit.packing.model import Packing, PackingSolution
from snugfit.packing.pieces import Piece, Placement
from snugfit.pictures.colours import PALETTE, colour_of

_LEGEND_WIDTH = 30  # labels on a line
_LETTERS = string.ascii_uppercase + string.ascii_lowercase
_SHORT_NAME = re.compile(r"[A-Za-z][0-9]{0,2}")
_LEAST_SPARE_COLOURS = 6


def labels(pieces: Sequence[Piece], placements: Sequence[Placement], longest: int = 3) -> list[str]:
    """A different label for each placement. A piece that is used once shows a short name itself."""
    names = {piece.name for piece in pieces}
    copies = Counter(name for name, _ in placements)
    own = {
        piece.name: label
        for piece in pieces
        if copies[piece.name] == 1 and (label := _own_label(piece, names)) and len(label) <= longest
    }
    taken = {*names, *(name[0] for name in names), *own.values()} if len(names) > 1 else set()
    words = ("".join(word) for size in count(1) for word in product(_LETTERS, repeat=size))
    spare = (word for word in words if word not in taken)
    return [own.get(name) or next(spare) for name, _ in placements]


def labels_of_bodies(solution: PackingSolution) -> list[str]:
    """The labels of a solution's pieces, and then that of any container."""
    own = labels(solution.puzzle.pieces, solution.pieces)
    return [*own, "the container"] if solution.puzzle.container else own


def legend(pieces: Sequence[Piece], placements: Sequence[Placement]) -> Iterator[str]:
    """Lines such as `A B C = Y`, for the labels that are not names."""
    by_name = grouped(zip((p.name for p in placements), labels(pieces, placements), strict=True))
    if len(placements) > len(_LETTERS) and len(by_name) == 1 and _is_plain(pieces, placements[0]):
        return  # pages of labels would say nothing
    for name, copies in by_name.items():
        if copies != [name]:
            for first in range(0, len(copies), _LEGEND_WIDTH):
                yield f"{' '.join(copies[first : first + _LEGEND_WIDTH])} = {written(name)}"


def _is_plain(pieces: Sequence[Piece], placement: Placement) -> bool:
    """Whether its size alone says which piece it is."""
    return sum(len(placement.cells) in piece.sizes for piece in pieces) <= 1


def owners_of(placements: Sequence[Placement]) -> dict[Cube, int]:
    return {cell: index for index, (_, cells) in enumerate(placements) for cell in cells}


def own_paints(pieces: Sequence[Piece], placements: Sequence[Placement]) -> list[str]:
    """For each placement, the colour that its piece is shown in."""
    paints = {piece.name: paint_of(piece, number) for number, piece in enumerate(pieces)}
    return [paints.get(name, colour_of(len(pieces))) for name, _ in placements]


def paint_of(piece: Piece, number: int) -> str:
    return piece.paint or colour_of(number)


def paints(puzzle: Packing, placements: Sequence[Placement]) -> list[str]:
    """A colour for each placement. Later copies get spare ones, unlike those that they touch."""
    pieces, neighbours = puzzle.pieces, puzzle.wrapping.neighbours
    owners, chosen = owners_of(placements), own_paints(pieces, placements)
    spares = max(_LEAST_SPARE_COLOURS, len(PALETTE) - len(pieces))
    seen, turn = set(), 0
    for index, (name, cells) in enumerate(placements):
        if name in seen:
            beside = {owners.get(near, index) for cell in cells for near in neighbours(cell)}
            taken = {chosen[other] for other in beside if other < index}
            numbers = ((turn + step) % spares if step < spares else step for step in count())
            wishes = (colour_of(len(pieces) + number) for number in numbers)
            chosen[index] = next(wish for wish in wishes if wish not in taken)
            turn += 1
        seen.add(name)
    return chosen


def _own_label(piece: Piece, names: set[str]) -> str | None:
    # A bare letter means the pentomino. Beside L5, a tetromino named L is labelled L4.
    if f"{piece.name}5" in names and len(piece.name) == 1 and len(piece.cells) != 5:
        sized = f"{piece.name}{len(piece.cells)}"
        return None if sized in names else sized
    return piece.name if _SHORT_NAME.fullmatch(piece.name) else None
