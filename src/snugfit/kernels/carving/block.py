"""What is to be cut, and into what."""

from typing import NamedTuple

from snugfit.geometry.cells import Cube

# Of each free cell: a piece's number, or VOID. Until a piece takes it, a fixed body may own it.
Owners = tuple[int, ...]
VOID = -1
Family = tuple[tuple[tuple[Cube, ...], int], ...]  # shapes, each with the most copies to use


class Blank(NamedTuple):
    """What a piece may be cut from."""

    kept: frozenset[Cube]
    optional: frozenset[Cube]


class Block(NamedTuple):
    free: tuple[Cube, ...]
    hidden: frozenset[Cube]  # where voids may be
    fixed: tuple[tuple[Cube, ...], ...]  # bodies that take part, but are not cut
    pieces: int
    sizes: tuple[int, int]  # the least and the most cells in a piece
    voids: tuple[int, int]  # the least and the most
    needs_turns: bool = False  # whether slides should leave some pieces stuck, but loosely
    blanks: tuple[Blank, ...] = ()  # where each piece lies, if that is given
    is_coloured: bool = False  # whether each blank's kept cells have a colour, that says its place
    family: Family = ()  # what the pieces are chosen from, if they are
