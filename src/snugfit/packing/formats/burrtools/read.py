"""Reading .xmpuzzle files."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from snugfit.core.errors import InputError, located
from snugfit.geometry.cells import Cube, low_corner, shifted
from snugfit.geometry.grids import grid_named
from snugfit.geometry.grids.grid import Grid
from snugfit.packing import limits
from snugfit.packing.formats.burrtools import COLOURS
from snugfit.packing.formats.burrtools.grids import GRID_TYPES, exchanged, landed, rotations_of
from snugfit.packing.formats.burrtools.tree import XmlNode, parse
from snugfit.packing.model import Origin, Packing
from snugfit.packing.pieces import Piece, Placement
from snugfit.text.source import Source, whole_number
from snugfit.text.values import require_at_most

_MOST_CELLS = 1_000_000  # in all shapes, each counted once for every problem that uses it
_FARTHEST = 100_000


class _StoredShape(NamedTuple):
    name: str
    marks: dict[Cube, str]
    colours: dict[Cube, str]


def is_xml(source: Source) -> bool:
    return bool(re.match(r"\s*<(\?xml|puzzle|!(?!doctype html))", source.text, re.IGNORECASE))


def read(source: Source) -> list[Packing | InputError]:
    """Designers keep unfinished problems beside finished ones, so each may fail alone."""
    root = parse(source.text)
    if root.tag != "puzzle":
        raise source.error(f"this XML holds a <{root.tag}>, not a BurrTools <puzzle>", root.line)
    root.number("version", least=1, most=2)
    grid = grid_of(root)
    voxels, problems = root.nodes("shapes/voxel"), root.nodes("problems/problem")
    if not problems:
        raise source.error("this file has shapes, but no problem", root.line)
    uses = (problem.nodes("result") + problem.nodes("shapes/shape") for problem in problems)
    ids = [use.number("id") for own in uses for use in own]
    cells = sum(len(voxels[at].text or "") + 10 for at in ids if at < len(voxels))
    require_at_most(cells, _MOST_CELLS, "cells in all problems")
    shape_at = cache(lambda at: shape_of(voxels[at], at, grid) if at < len(voxels) else None)
    puzzles: list[Packing | InputError] = []
    for number, problem in enumerate(problems):
        try:
            with located(source.name, problem.line):
                puzzles.append(_packing(problem, shape_at, grid, Origin(source.text, number)))
        except InputError as error:
            puzzles.append(error)
    return puzzles


def stored_solutions(puzzle: Packing, source: Source) -> list[tuple[Placement, ...]]:
    """The solutions that the file stores for this puzzle, or for its only problem."""
    puzzles = read(source)
    equal = [number for number, each in enumerate(puzzles) if each == puzzle or len(puzzles) == 1]
    if not equal:
        raise source.error("none of its problems is this puzzle")
    is_own = puzzle.origin and puzzle.origin.problem in equal
    number = puzzle.origin.problem if puzzle.origin and is_own else equal[0]
    stored_for = puzzles[number]
    if isinstance(stored_for, InputError):
        raise stored_for
    root = parse(source.text)
    problem = root.nodes("problems/problem")[number]
    size, hotspots = size_and_hotspots(root, problem, stored_for.geometry)
    # A container is written as one more piece, in a target that takes it in.
    walls = puzzle.container if len(stored_for.target) > len(puzzle.target) else frozenset()
    offset = _offset(stored_for.target, puzzle.target | walls)
    solutions: list[list[Placement]] = []
    cells = 0
    for assembly in problem.nodes("solutions/solution/assembly"):
        with located(line=assembly.line):
            solutions.append([])
            for name, placed in _assembly(assembly.text or "", stored_for, hotspots, size):
                cells += len(placed)
                require_at_most(cells, 5 * _MOST_CELLS, "cells in stored solutions")
                if set(there := shifted(placed, offset)) != walls:
                    solutions[-1].append(Placement.of(name, there))
    return list(map(tuple, solutions))


def size_and_hotspots(root: XmlNode, problem: XmlNode, grid: Grid) -> tuple[Cube, list[Cube]]:
    """The size of a problem's result, and the hotspot of each of its pieces."""
    voxels = root.nodes("shapes/voxel")
    hotspots = [_hotspot(voxels[use.number("id")], grid) for use in problem.nodes("shapes/shape")]
    return _size(voxels[problem.nodes("result")[0].number("id")]), hotspots


def _offset(stored: frozenset[Cube], target: frozenset[Cube]) -> Cube:
    """A target with negative coordinates was slid to the origin when it was written."""
    if min(low_corner(target)) >= 0:
        return 0, 0, 0
    corners = zip(low_corner(target), low_corner(stored), strict=True)
    x, y, z = (ours - theirs for ours, theirs in corners)
    return x, y, z


def grid_of(root: XmlNode) -> Grid:
    for node in root.nodes("gridType"):
        if (number := node.number("type")) >= len(GRID_TYPES):
            raise InputError(f"the grid of type {number} is not known", line=node.line)
        return grid_named(GRID_TYPES[number])
    return grid_named("square")


def _size(voxel: XmlNode) -> Cube:
    width, height, depth = map(voxel.number, "xyz")
    return width, height, depth


def _hotspot(voxel: XmlNode, grid: Grid) -> Cube:
    x, y, z = (voxel.number(f"h{axis}", 0, -_FARTHEST, _FARTHEST) for axis in "xyz")
    return exchanged([(x, y, z)], _size(voxel), grid)[0]


def shape_of(voxel: XmlNode, number: int, grid: Grid) -> _StoredShape:
    with located(line=voxel.line):
        width, height, depth = size = _size(voxel)
        require_at_most(width * height * depth, limits.TARGET_CELLS, "cells in a shape")
        tokens = re.findall(r"([#+_])([0-9]*)", voxel.text or "")
        if len(tokens) != width * height * depth or re.search(r"[^#+_0-9\s]", voxel.text or ""):
            raise InputError(f"this shape must be {width * height * depth} of #, + and _")
        marks, colours = {}, {}
        for at, (mark, colour) in enumerate(tokens):
            if mark != "_":
                theirs = at % width, at // width % height, at // width // height
                (cell,) = exchanged([theirs], size, grid)
                marks[cell] = mark
                if index := whole_number(colour or "0", "colour", 0, len(COLOURS)):
                    colours[cell] = COLOURS[index - 1]
        name = " ".join(voxel.get("name", "").split())
        is_usable = name and name.isprintable()
        return _StoredShape(name if is_usable else f"S{number + 1}", marks, colours)


def _packing(
    problem: XmlNode, shape_at: Callable[[int], _StoredShape | None], grid: Grid, origin: Origin
) -> Packing:
    results = [shape_at(result.number("id")) for result in problem.nodes("result")]
    if not results or (target := results[0]) is None:
        raise InputError("this problem has no result shape")
    pieces: list[Piece] = []
    names: set[str] = set()
    require_at_most(len(problem.nodes("shapes/shape")), limits.PIECE_KINDS, "kinds of piece")
    for use in problem.nodes("shapes/shape"):
        with located(line=use.line):
            if (shape := shape_at(use.number("id"))) is None:
                raise InputError("there is no shape with this id")
            name, copy = shape.name, 1
            while name in names:
                copy += 1
                name = f"{shape.name} ({copy})"
            names.add(name)
            pieces.append(_piece(use, shape, name))
    fits: dict[str, set[str]] = {c: set() for piece in pieces for c in piece.colours if c}
    for pair in problem.nodes("bitmap/pair"):
        own, under = (pair.number(side, most=len(COLOURS) - 1) for side in ("piece", "result"))
        fits.get(COLOURS[own], set()).add(COLOURS[under])
    limits_holes = "maxHoles" in problem.attrib and any(p.least != p.most for p in pieces)
    return Packing(
        list(target.marks),
        pieces,
        optional=[cell for cell, mark in target.marks.items() if mark == "+"],
        max_holes=problem.number("maxHoles") if limits_holes else None,
        colours=target.colours,
        fits={colour: others for colour, others in fits.items() if others != {colour}},
        title=problem.get("name", ""),
        origin=origin,
        grid=grid.name,
    )


def _piece(use: XmlNode, shape: _StoredShape, name: str) -> Piece:
    if "+" in shape.marks.values():
        raise InputError(
            f"the piece {name} has variable cells, so it is a blank for `design` to cut"
        )
    if "count" not in use.attrib and {"min", "max"} <= use.attrib.keys():
        count = use.number("min"), use.number("max")
    else:
        count = (use.number("count", 1),) * 2
    groups = {use.number("group", 0): count[1]}
    groups |= {group.number("group"): group.number("count") for group in use.nodes("group")}
    used = {group: copies for group, copies in groups.items() if group and copies}
    return Piece(name, list(shape.marks), count, shape.colours, used)


def _assembly(
    text: str, puzzle: Packing, hotspots: list[Cube], size: Cube
) -> Iterator[tuple[str, list[Cube]]]:
    """Read an <assembly>. A piece has `most` slots, each an `x` or a position and a rotation."""
    words, grid = iter(text.split()), puzzle.geometry
    turns = rotations_of(grid)
    for piece, hotspot in zip(puzzle.pieces, hotspots, strict=True):
        for _ in range(piece.most):
            if (first := next(words, "")) != "x":
                position = [first, next(words, ""), next(words, "")]
                x, y, z = (whole_number(n, "a position", -_FARTHEST, _FARTHEST) for n in position)
                turn = turns[whole_number(next(words, ""), "a rotation", 0, len(turns) - 1)]
                (at,) = exchanged([(x, y, z)], size, grid)
                if not (cells := landed(piece.cells, hotspot, turn, at, grid)):
                    raise InputError(f"this rotation takes {piece.name} off the grid")
                yield piece.name, cells
    if next(words, None):
        raise InputError("this assembly has more entries than the problem has pieces")
