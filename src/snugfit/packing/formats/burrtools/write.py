"""Writing .xmpuzzle files."""

import gzip
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from math import prod
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, tostring

from snugfit.core.errors import InputError
from snugfit.core.search import log
from snugfit.geometry.cells import Cube, box, extent, low_corner, shifted
from snugfit.geometry.grids.grid import Grid
from snugfit.geometry.turns import Turn
from snugfit.interlock.moves import Move
from snugfit.packing import limits
from snugfit.packing.formats.burrtools import COLOURS, UNKNOWN, UNSOLVED
from snugfit.packing.formats.burrtools.grids import GRID_TYPES, exchanged, rotations_of
from snugfit.packing.formats.burrtools.separations import add_separation
from snugfit.packing.formats.burrtools.tree import parse
from snugfit.packing.model import Origin, Packing, PackingSolution, may_lie_on
from snugfit.packing.pieces import ANY, Piece, Placement
from snugfit.pictures.colours import colour_of
from snugfit.text.styled import printable
from snugfit.text.values import require_at_most

CONTAINER = "Container"  # the name of the piece that stands for one
_MOST_COPIES = 65_535  # of a piece: BurrTools keeps a count in 16 bits
_MOST_SLOTS = 100_000


class Frame(NamedTuple):
    """How a file's shapes lie, which the positions in its solutions depend on."""

    size: Cube  # of the target's shape
    offset: Cube  # from the puzzle's target to that shape
    pieces: Sequence[tuple[Sequence[Cube], Cube]]  # each one's cells and hotspot


def puzzle_file(puzzle: Packing) -> bytes:
    return _copied([puzzle.origin]) if puzzle.origin else xmpuzzle(puzzle)


def solution_file(solution: PackingSolution) -> bytes:
    return solutions_file([solution])


def solutions_file(solutions: Sequence[PackingSolution]) -> bytes:
    require_storable(list({id(each.puzzle): each.puzzle for each in solutions}.values()))
    return xmpuzzle(solutions[0].puzzle, solutions)


def require_storable(puzzles: Sequence[Packing]) -> None:
    """Refuse puzzles whose solutions could not go into one file."""
    if len(puzzles) > 1:
        cause = "a BurrTools file can be written with the solutions of just one puzzle"
        raise InputError(f"{cause}; choose one with --problem")
    for puzzle in puzzles:
        xmpuzzle(puzzle)
        copies = sum(_slots_of(piece, puzzle) for piece in puzzle.pieces)
        require_at_most(copies, _MOST_SLOTS, "copies for BurrTools")


def bundle(puzzles: Sequence[Packing], format: str) -> bytes | None:
    origins = [puzzle.origin for puzzle in puzzles if puzzle.origin]
    return _copied(origins) if format == "xmpuzzle" and len(origins) == len(puzzles) else None


def _copied(origins: Sequence[Origin]) -> bytes:
    """Problems from one file, with its comments, shapes and stored solutions as they were."""
    root, kept = parse(origins[0].text), {origin.problem for origin in origins}
    parents = root.findall("problems")
    pairs = [(parent, problem) for parent in parents for problem in parent.findall("problem")]
    for number, (parent, problem) in enumerate(pairs):
        if number not in kept:
            parent.remove(problem)
    return packed(root)


def xmpuzzle(puzzle: Packing, solutions: Sequence[PackingSolution] = ()) -> bytes:
    _refuse_losses(puzzle)
    if puzzle.container:
        puzzle, solutions = _with_container_as_a_piece(puzzle, solutions)
    used = {*puzzle.colours.values(), *(c for piece in puzzle.pieces for c in piece.colours if c)}
    require_at_most(len(used), len(COLOURS), "colours for BurrTools")
    numbers = {colour: number for number, colour in enumerate(sorted(used), 1)}

    root = Element("puzzle", version="2")
    grid, tokens = puzzle.geometry, {}
    SubElement(root, "gridType", type=str(GRID_TYPES.index(puzzle.grid)))
    palette, shapes, problems = (SubElement(root, tag) for tag in ("colors", "shapes", "problems"))
    for number in numbers.values():
        red, green, blue = map(str, bytes.fromhex(colour_of(number - 1)[1:]))
        SubElement(palette, "color", red=red, green=green, blue=blue)
    cells, offset = sorted(puzzle.target), _into_view(puzzle)
    for cell, moved in zip(cells, shifted(cells, offset), strict=True):
        mark = "+" if cell in puzzle.optional else "#"
        tokens[moved] = mark + str(numbers.get(puzzle.colours.get(cell, ""), ""))
    _add_voxel(shapes, "target", tokens, grid)
    outlines = [grid.at_origin(piece.cells) for piece in puzzle.pieces]
    for piece, outline in zip(puzzle.pieces, outlines, strict=True):
        pairs = zip(outline, piece.colours, strict=True)
        own_tokens = {cell: f"#{numbers.get(colour, '')}" for cell, colour in pairs}
        _add_voxel(shapes, piece.name, own_tokens, grid)

    problem = _add_problem(problems, puzzle, numbers)
    if solutions:
        problem.set("state", UNKNOWN)
        stored = SubElement(problem, "solutions")
        lying = [(cells, _hotspot(cells, grid)) for cells in outlines]
        frame = Frame(_size_of(tokens, grid), offset, lying)
        for solution in solutions:
            add_solution(SubElement(stored, "solution"), solution, frame)
    return packed(root)


def _add_problem(problems: Element, puzzle: Packing, numbers: Mapping[str, int]) -> Element:
    """Shape 0 is the target, and the pieces follow. `numbers` has each colour's, from 1."""
    problem = SubElement(problems, "problem", name=printable(puzzle.title), state=UNSOLVED)
    if puzzle.max_holes is not None:
        problem.set("maxHoles", str(puzzle.max_holes))
    uses = SubElement(problem, "shapes")
    for number, piece in enumerate(puzzle.pieces, 1):
        most = _slots_of(piece, puzzle)
        require_at_most(most, _MOST_COPIES, f"copies of {piece.name} for BurrTools")
        bounds = {"count": most} if piece.least == most else {"min": piece.least, "max": most}
        use = SubElement(uses, "shape", {k: str(n) for k, n in {"id": number, **bounds}.items()})
        for group, copies in piece.groups:
            SubElement(use, "group", group=str(group), count=str(copies))
    SubElement(problem, "result", id="0")
    bitmap = SubElement(problem, "bitmap")
    for own, number in numbers.items():
        for under in sorted(numbers.keys() & puzzle.fits.get(own, {own})):
            SubElement(bitmap, "pair", piece=str(number - 1), result=str(numbers[under] - 1))
    return problem


def _with_container_as_a_piece(
    puzzle: Packing, solutions: Sequence[PackingSolution]
) -> tuple[Packing, list[PackingSolution]]:
    """BurrTools has no containers. As a piece it fits only where it stands, so it does the same."""
    name, names = CONTAINER, {piece.name for piece in puzzle.pieces}
    while name in names:
        name += "'"
    pieces = [*puzzle.pieces, Piece(name, puzzle.geometry.at_origin(puzzle.container))]
    whole = puzzle.changed(target=puzzle.target | puzzle.container, pieces=pieces, opening=())
    placed = Placement.of(name, list(puzzle.container))
    return whole, [replace(s, puzzle=whole, pieces=(*s.pieces, placed)) for s in solutions]


def _slots_of(piece: Piece, puzzle: Packing) -> int:
    """BurrTools has no "any", so that becomes as many as there is room for."""
    room = len(puzzle.target) // len(piece.cells)
    return max(piece.least + 1, room) if piece.most == ANY else piece.most


def _refuse_losses(puzzle: Packing) -> None:
    volume = sum(piece.most * len(piece.cells) for piece in puzzle.pieces)
    is_exact = all(piece.least == piece.most for piece in puzzle.pieces)
    has_too_many = puzzle.max_holes is not None and puzzle.max_holes < len(puzzle.target) - volume
    losses = {
        "one-sided pieces": not puzzle.flip,
        "fixed pieces": not all(piece.turns_freely for piece in puzzle.pieces),
        "a piece with several shapes": any(len(piece.shapes) > 1 for piece in puzzle.pieces),
        "a target that wraps": bool(puzzle.wrap),
        "pieces already placed": bool(puzzle.placed),
        f"the {puzzle.grid} grid": puzzle.grid not in GRID_TYPES,
        "a limit on holes without a range of pieces": is_exact and has_too_many,
    }
    for what, applies in losses.items():
        if applies:
            raise InputError(f"a BurrTools file cannot hold {what}")


def _into_view(puzzle: Packing) -> Cube:
    """The shift that leaves the target no negative coordinate, if it has any."""
    x, y, z = puzzle.geometry.corner_of(puzzle.target)
    return (-x, -y, -z) if min(low_corner(puzzle.target)) < 0 else (0, 0, 0)


def _size_of(cells: Iterable[Cube], grid: Grid) -> Cube:
    width, height, depth = extent([(0, 0, 0), *cells])
    # Triangles are turned over within an odd number of rows, to keep which way each points.
    return width, height | (grid.name == "triangle"), depth


def _hotspot(cells: Sequence[Cube], grid: Grid) -> Cube:
    """A piece of balls has turns that keep only its own cells on the grid."""
    return (0, 0, 0) if grid.name == "square" else min(cells)


def _add_voxel(shapes: Element, name: str, tokens: Mapping[Cube, str], grid: Grid) -> None:
    size = _size_of(tokens, grid)
    what = "cells from the origin to a shape's far corner"
    require_at_most(prod(size), limits.TARGET_CELLS, what)
    sides = dict(zip("xyz", map(str, size), strict=True))
    (hotspot,) = exchanged([_hotspot(list(tokens), grid)], size, grid)
    sides |= {f"h{axis}": str(n) for axis, n in zip("xyz", hotspot, strict=True) if n}
    voxel = SubElement(shapes, "voxel", sides, name=name, type="0")
    voxel.text = "".join(tokens.get(cell, "_") for cell in exchanged(box(size), size, grid))


def add_solution(node: Element, solution: PackingSolution, frame: Frame) -> None:
    """Write a solution into a node. A piece has `most` slots, and an unused one holds an `x`."""
    puzzle, turns = solution.puzzle, rotations_of(solution.puzzle.geometry)

    def as_theirs(cells: list[Cube]) -> list[Cube]:
        return exchanged(shifted(cells, frame.offset), frame.size, puzzle.geometry)

    room = Counter({piece.name: _slots_of(piece, puzzle) for piece in puzzle.pieces})
    if extra := Counter(name for name, _ in solution.pieces) - room:
        raise InputError(f"the solution has more copies of {min(extra)} than the puzzle does")
    entries: list[str] = []
    slots, hotspots = {}, {}
    for piece, (own, hotspot) in zip(puzzle.pieces, frame.pieces, strict=True):
        used = [index for index, (name, _) in enumerate(solution.pieces) if name == piece.name]
        for index in used:
            cells = solution.pieces[index].cells
            hotspots[index], number = _slot(puzzle, piece, [hotspot, *own], cells, turns)
            slots[index] = len(entries)
            entries.append("{} {} {} {}".format(*as_theirs([hotspots[index]])[0], number))
        entries += ["x"] * (room[piece.name] - len(used))
    SubElement(node, "assembly").text = " ".join(entries)
    slides = [move for move in solution.moves or () if isinstance(move, Move)]
    if len(slides) < len(solution.moves or ()):
        log.warning("BurrTools cannot store turns, so the solution is written without its moves")
    elif slides:
        add_separation(node, slides, slots, hotspots, as_theirs)


def _slot(
    puzzle: Packing, piece: Piece, own: Sequence[Cube], cells: Sequence[Cube], turns: Sequence[Turn]
) -> tuple[Cube, int]:
    """Where the hotspot lands, and the number of the rotation. `own` is the hotspot and cells."""
    grid = puzzle.geometry
    for number, turn in enumerate(turns):
        if turned := grid.turned(own, turn):
            x, y, z = (a - b for a, b in zip(min(cells), min(turned[1:]), strict=True))
            at, *there = shifted(turned, (x, y, z))
            pairs = zip(piece.colours, there, strict=True)
            is_there = grid.is_shift((x, y, z)) and set(there) == set(cells)
            colours = ((colour, puzzle.colours.get(cell)) for colour, cell in pairs)
            if is_there and all(may_lie_on(puzzle, *both) for both in colours):
                return at, number
    raise InputError(f"no rotation puts {piece.name} where the solution has it")


def packed(root: Element) -> bytes:
    return gzip.compress(f'<?xml version="1.0"?>\n{tostring(root, "unicode")}\n'.encode(), mtime=0)
