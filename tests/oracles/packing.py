"""Packing done the slow and obvious way."""

import functools
import itertools
from collections import Counter

import numpy as np

MATRICES = [
    np.eye(3, dtype=int)[list(order)] * signs
    for order in itertools.permutations(range(3))
    for signs in itertools.product((1, -1), repeat=3)
]


def mirrors(matrix):
    return np.linalg.det(matrix) < 0


def matrices(puzzle):
    return [m for m in MATRICES if puzzle.flip or m[2, 2] == 1]


def forms(puzzle, piece, mirrored=False):
    return _forms(piece, puzzle.flip, mirrored)


@functools.cache
def _forms(piece, flip, mirrored):
    turns = [m for m in MATRICES if (flip or m[2, 2] == 1) and mirrors(m) == mirrored]
    if piece.rotate is not True:
        turns = [np.eye(3, dtype=int), np.diag([-1, -1, 1])][: 2 if piece.rotate else 1]
    return frozenset(form(shape, matrix) for shape in piece.shapes for matrix in turns)


def form(shape, matrix):
    cells = np.array(shape.cells) @ matrix
    moved = map(tuple, (cells - cells[np.lexsort(cells.T)[0]]).tolist())
    return frozenset(zip(moved, shape.colours, strict=True))


def placements(puzzle):
    found = set()
    for piece in puzzle.pieces:
        for lying, (a, b, c) in itertools.product(forms(puzzle, piece), puzzle.target):
            cells = {(x + a, y + b, z + c): colour for (x, y, z), colour in lying}
            if all(
                cell in puzzle.target and colour in ("", puzzle.colours.get(cell, colour))
                for cell, colour in cells.items()
            ):
                found.add((piece.name, frozenset(cells)))
    return found


def as_set(pieces):
    return frozenset((name, frozenset(cells)) for name, cells in pieces)


def solutions(puzzle):
    options, most = placements(puzzle), {piece.name: piece.most for piece in puzzle.pieces}

    def extend(chosen, free, holes):
        used = Counter(name for name, _ in chosen)
        if not free:
            if all(used[piece.name] >= piece.least for piece in puzzle.pieces):
                yield chosen
            return
        cell = min(free)
        if cell in puzzle.optional and holes != puzzle.max_holes:
            yield from extend(chosen, free - {cell}, holes + 1)
        for name, cells in options:
            if cell in cells and cells <= free and used[name] < most[name]:
                yield from extend(chosen | {(name, cells)}, free - cells, holes)

    placed = as_set(puzzle.placed)
    return set(extend(placed, puzzle.target.difference(*(cells for _, cells in placed)), 0))


def partners(puzzle):
    own = {piece.name: forms(puzzle, piece) for piece in puzzle.pieces}
    image = {piece.name: forms(puzzle, piece, mirrored=True) for piece in puzzle.pieces}
    found = {name: name for name in own if own[name] == image[name]}
    for strict in (True, False):
        for a, b in itertools.combinations(puzzle.pieces, 2):
            fits = image[a.name] == own[b.name] and not {a.name, b.name} & found.keys()
            if fits and (not strict or (a.least, a.most) == (b.least, b.most)):
                found |= {a.name: b.name, b.name: a.name}
    return found


def classes(puzzle, every, with_mirrors):
    """For each solution, the set of those that count as the same."""
    target, maps, partner = sorted(puzzle.target), [], partners(puzzle)

    def image(solution, moved, names):
        return as_set((names.get(name), map(moved.get, cells)) for name, cells in solution)

    for matrix in matrices(puzzle):
        turned = np.array(target) @ matrix
        turned += np.min(target, axis=0) - turned.min(axis=0)
        moved = dict(zip(target, map(tuple, turned.tolist()), strict=True))
        names = partner if mirrors(matrix) else {p.name: p.name for p in puzzle.pieces}
        if (
            (with_mirrors or not mirrors(matrix))
            and set(moved.values()) == puzzle.target
            and {moved[cell] for cell in puzzle.optional} == puzzle.optional
            and {moved[cell]: c for cell, c in puzzle.colours.items()} == puzzle.colours
            and image(as_set(puzzle.placed), moved, names) == as_set(puzzle.placed)
        ):
            maps.append((moved, names))
    found = {}
    for solution in every:
        if solution not in found:
            members = frozenset({image(solution, *each) for each in maps} & every)
            found |= dict.fromkeys(members, members)
    return found
