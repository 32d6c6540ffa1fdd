"""Tiles in place, however people describe them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from snugfit.core.errors import InputError
from snugfit.icosoku.ball import AREAS, Triple, turns_of
from snugfit.text.wording import listed


class Tile(NamedTuple):
    area: int
    piece: int | None  # None if the set has no tile with these dots
    orientation: int
    dots: Triple  # at the area's vertices

    def to_json(self) -> dict[str, Any]:
        vertices = map(str, AREAS[self.area])
        return self._asdict() | {"dots": dict(zip(vertices, self.dots, strict=True))}


def numbered(dotted: Iterable[tuple[int, Triple]], tiles: Sequence[Triple]) -> tuple[Tile, ...]:
    """Give each (area, dots) a piece, using a piece twice only if its copies have run out."""
    copies: dict[Triple, list[int]] = {}
    for piece, dots in enumerate(tiles):
        copies.setdefault(min(turns_of(dots)), []).append(piece)
    found = []
    for area, dots in dotted:
        if pieces := copies.get(min(turns_of(dots))):
            piece = pieces.pop(0) if len(pieces) > 1 else pieces[0]
            found.append(Tile(area, piece, turns_of(tiles[piece]).index(dots), dots))
        else:
            found.append(Tile(area, None, 0, dots))
    return tuple(found)


def peg_names(pegs: Sequence[int]) -> list[str]:
    """Each peg's number, with a letter to tell equal pegs apart."""
    seen: Counter[int] = Counter()
    names = []
    for peg in pegs:
        names.append(f"{peg}{'abcdefghijkl'[seen[peg]]}" if pegs.count(peg) > 1 else str(peg))
        seen[peg] += 1
    return names


def area_between(
    named: Sequence[str], dots: Sequence[int], pegs: Sequence[int]
) -> tuple[int, Triple]:
    """The area that has these three pegs, in any order, and the dots in its own order."""
    names, dots_by_peg = peg_names(pegs), dict(zip(named, dots, strict=True))
    for area, (a, b, c) in enumerate(AREAS):
        if {names[a], names[b], names[c]} == dots_by_peg.keys():
            return area, (dots_by_peg[names[a]], dots_by_peg[names[b]], dots_by_peg[names[c]])
    raise InputError(f"no face lies between the pegs {listed(named)}")


def from_java(piece: int, orientation: int, tiles: Sequence[Triple]) -> tuple[int, int]:
    """Our piece and orientation for a line of the Java program, which lays each tile mirrored.

    Its line puts `tiles[piece][orientation - k]` on an area's vertex k.
    """
    a, b, c = (tiles[piece][(orientation - k) % 3] for k in range(3))
    alike = [other for other, dots in enumerate(tiles) if dots in turns_of(tiles[piece])]
    mirrored = [other for other, dots in enumerate(tiles) if dots in turns_of((a, b, c))]
    if len(alike) != len(mirrored):
        raise InputError("the Java convention needs a set that holds each tile's mirror image")
    partner = mirrored[alike.index(piece)]
    return partner, turns_of(tiles[partner]).index((a, b, c))


def to_java(piece: int, orientation: int, tiles: Sequence[Triple]) -> tuple[int, int]:
    partner, _ = from_java(piece, 0, tiles)
    return partner, [from_java(partner, turns, tiles)[1] for turns in range(3)].index(orientation)
