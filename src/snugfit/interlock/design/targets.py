"""The shape that a design fills, however it is given."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from snugfit.core.errors import InputError, located
from snugfit.geometry.cells import Cube, extent, patches
from snugfit.interlock.containers import OpeningLike
from snugfit.kernels.carving.block import Blank, Family
from snugfit.kernels.carving.state import LONGEST_SIDE
from snugfit.packing.formats import read
from snugfit.packing.formats.blanks import read_blanks
from snugfit.packing.formats.burrtools.write import CONTAINER
from snugfit.packing.model import Packing
from snugfit.packing.shapes import ShapeLike, marks_of
from snugfit.text.source import Source
from snugfit.text.values import integer
from snugfit.text.wording import place


class Target(NamedTuple):
    marks: Mapping[Cube, str]  # if any are "+", only those may be voids
    opening: OpeningLike = ()
    max_holes: int | None = None
    blanks: tuple[Blank, ...] = ()  # one for each piece, lying anywhere
    family: Family = ()  # what they may be cut into
    is_coloured: bool = False  # as for a Block
    name: str = ""


TargetLike = ShapeLike | Source | Packing | Path | Target


def target_of(given: TargetLike, size: int | None = None) -> Target:
    """A Path is a mesh, which is made `size` cubes long."""
    if isinstance(given, Path):
        if size is None:
            raise InputError("a mesh needs a size: the number of cubes along its longest side")
        from snugfit.fabricate.voxels import cubes_of_mesh  # trimesh

        cells = cubes_of_mesh(given, integer(size, "the size", 2, LONGEST_SIDE))
        return Target(dict.fromkeys(cells, "#"))
    if size is not None:
        raise InputError("only a mesh takes a size")
    if isinstance(given, Source):
        with located(given.name):
            return _in_file(given)
    if isinstance(given, Packing):
        return of_packing(given)
    return given if isinstance(given, Target) else Target(marks_of(given, True))


def of_packing(puzzle: Packing) -> Target:
    if puzzle.grid != "square":
        raise InputError(f"designs are made of cubes, not on the {puzzle.grid} grid")
    if puzzle.wrap:
        raise InputError("a target that wraps cannot be designed: its pieces would have to bend")
    if puzzle.colours:
        raise InputError("a target to cut into pieces cannot have colours")
    for piece in puzzle.pieces:
        if piece.name == CONTAINER and extent(piece.cells) == extent(puzzle.target):
            raise InputError(
                "its container is a piece, as in any .xmpuzzle, and would be cut up too; "
                "give a TOML file with an opening"
            )
    marks = {c: "+" if puzzle.fill and c in puzzle.optional else "#" for c in puzzle.target}
    return Target(marks, puzzle.opening, puzzle.max_holes)


def _in_file(source: Source) -> Target:
    if not read.recognises(source):
        return Target(marks_of(source.text, True))
    if found := read_blanks(source):
        return Target(found.target, found.opening, blanks=tuple(map(_blank, found.pieces)))
    return of_packing(read.one_packing(source))


def _blank(marks: Mapping[Cube, str]) -> Blank:
    optional = frozenset(cell for cell, mark in marks.items() if mark == "+")
    return Blank(frozenset(marks) - optional, optional)


def frame_of(frame: TargetLike, cells: set[Cube]) -> set[Cube]:
    """The word "edges" stands for the cells on the twelve edges of the target's box."""
    if isinstance(frame, str) and frame.strip().lower() == "edges":
        ends = [(min(axis), max(axis)) for axis in zip(*cells, strict=True)]
        framed = {c for c in cells if sum(n in end for n, end in zip(c, ends, strict=True)) > 1}
    else:
        framed = set(target_of(frame).marks)
    if outside := framed - cells:
        raise InputError(f"the frame leaves the target at {place(min(outside))}")
    if len(patches(framed)) != 1:
        raise InputError("the frame must be in one part, joined by faces")
    if len(patches(cells - framed)) != 1:
        raise InputError("the frame must leave one space, joined by faces, to cut the pieces from")
    return framed
