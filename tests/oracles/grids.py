"""Packing on any grid, by moving the cells' real corners about. It knows no table of turns."""

import functools
import itertools
import math

import numpy as np

H = math.sqrt(3) / 2


def _prism(outline, z):
    return [(x, y, z + up) for x, y in outline for up in (0, 1)]


def _hexagon(x, y, z):
    angles = (math.radians(30 + 60 * k) for k in range(6))
    around = [(math.cos(a) / (2 * H), math.sin(a) / (2 * H)) for a in angles]
    # A layer's height is no length that occurs within one.
    return [(x + y / 2 + a, y * H + b, 1.37 * c) for a, b, c in _prism(around, z)]


def _triangle(x, y, z):
    tip, base = (y, y + 1) if (x + y) % 2 == 0 else (y + 1, y)
    return _prism([(x / 2, tip * H), ((x - 1) / 2, base * H), ((x + 1) / 2, base * H)], z)


def _rhombic(*cell):
    middle, off = np.array(cell) // 5 + 0.5, np.array(cell) % 5 - 2
    face, edge, along = (np.where(abs(off) == n, np.sign(off + 0.5) / 2, 0) for n in (2, 1, 0))
    return [middle, middle + face, middle + face + edge + along, middle + face + edge - along]


def _tetra_octa(*cell):
    corners = [np.array(cell) // 3 + each for each in itertools.product((0, 1), repeat=3)]
    if cell[0] % 3 == 1:
        return [corner for corner in corners if corner.sum() % 2 == 0]
    tip = np.array(cell) // 3 + np.array(cell) % 3 // 2
    return [corner for corner in corners if abs(corner - tip).sum() <= 1]


CORNERS = {
    "square": lambda x, y, z: _prism([(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)], z),
    "hex": _hexagon,
    "triangle": _triangle,
    "sphere": lambda *cell: [cell],
    "rhombic": _rhombic,
    "tetra-octa": _tetra_octa,
}


def _key(points):
    return frozenset(map(tuple, np.rint(np.asarray(points) * 1e4 + 0.123).astype(int).tolist()))


def _frame(a, b, c, handedness):
    normal = np.cross(b - a, c - a)
    return np.array([b - a, c - a, handedness * normal]) if normal @ normal > 1e-9 else None


def motions(grid, shape, target, mirrors=False):
    """Each way to lay a shape within a target, as the images of its cells in their order."""
    solids = [np.array(CORNERS[grid](*cell), float) for cell in shape]
    cell_of = {_key(CORNERS[grid](*cell)): cell for cell in target}
    if grid == "sphere":  # any three balls that are not in line fix a motion, and in line any do
        own, spots = np.concatenate(solids), [np.array(list(target), float)]
    else:
        own, spots = solids[0], [np.array(CORNERS[grid](*cell), float) for cell in target]
    triples = (t for t in itertools.permutations(own, 3) if _frame(*t, 1) is not None)
    if (anchor := next(triples, None)) is None:
        return _along_a_line(own, target)
    lengths, found = _lengths(*anchor), set()
    back = np.linalg.inv(_frame(*anchor, 1))
    for points in spots:
        for image in _triples_by_lengths(tuple(map(tuple, points.tolist()))).get(lengths, ()):
            matrix = back @ _frame(*image, -1 if mirrors else 1)
            cells = tuple(cell_of.get(_key((s - anchor[0]) @ matrix + image[0])) for s in solids)
            if None not in cells:
                found.add(cells)
    return found


def _lengths(a, b, c):
    return tuple(round(math.dist(*pair), 6) for pair in ((a, b), (b, c), (a, c)))


@functools.lru_cache(maxsize=256)
def _triples_by_lengths(points):
    found = {}
    for triple in itertools.permutations(points, 3):
        found.setdefault(_lengths(*triple), []).append(np.array(triple))
    return found


def _along_a_line(balls, target):
    def distances(points):
        return [round(math.dist(a, b), 6) for a, b in itertools.combinations(points, 2)]

    every = itertools.permutations(target, len(balls))
    return {cells for cells in every if distances(cells) == distances(balls)}


def three_counts(puzzle):
    """For pieces of different shapes, with optional cells, and no other rule."""
    grid, target = puzzle.grid, sorted(puzzle.target)
    places = {
        (piece.name, frozenset(cells))
        for piece in puzzle.pieces
        for cells in motions(grid, piece.cells, target)
    }
    partner = {
        piece.name: other.name
        for piece, other in itertools.product(puzzle.pieces, repeat=2)
        if len(piece.cells) == len(other.cells) and motions(grid, piece.cells, other.cells, True)
    }

    def extend(chosen, free):
        used = [name for name, _ in chosen]
        if not free:
            if all(used.count(piece.name) >= piece.least for piece in puzzle.pieces):
                yield chosen
            return
        cell, spare = min(free), {p.name for p in puzzle.pieces if used.count(p.name) < p.most}
        if cell in puzzle.optional:
            yield from extend(chosen, free - {cell})
        for name, cells in places:
            if cell in cells and cells <= free and name in spare:
                yield from extend(chosen | {(name, cells)}, free - cells)

    every = set(extend(frozenset(), puzzle.target))

    def images(solution, maps, mirrors):
        for moved in maps:
            yield frozenset(
                (partner.get(name) if mirrors else name, frozenset(map(moved.get, cells)))
                for name, cells in solution
            )

    def symmetries(mirrors):
        maps = (dict(zip(target, to, strict=True)) for to in motions(grid, target, target, mirrors))
        return [m for m in maps if set(map(m.get, puzzle.optional)) == puzzle.optional]

    turns, mirrors = symmetries(False), symmetries(True)
    rotated = {each: frozenset(images(each, turns, False)) for each in every}
    merged = {rotated[each] | every.intersection(images(each, mirrors, True)) for each in every}
    return [len(every), len(set(rotated.values())), len(merged)]
