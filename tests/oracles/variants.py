"""Flat packings with fixed pieces and seams, by moving the cells' real centres about the plane."""

import cmath
import itertools
import math

H = math.sqrt(3) / 2
CENTRES = {
    "square": lambda x, y: complex(x, y),
    "hex": lambda x, y: complex(x + y / 2, y * H),
    "triangle": lambda x, y: complex(x / 2, (y + (1 if (x + y) % 2 else 2) / 3) * H),
}


def _key(point):
    return round(point.real * 1e3 + 0.123), round(point.imag * 1e3 + 0.123)


def _form(points):
    first = min(points, key=_key)
    return frozenset(_key(point - first) for point in points)


class Board:
    """The plane, with a copy of the target at each sum of the periods."""

    def __init__(self, puzzle, periods):
        self.centre = lambda cell: CENTRES[puzzle.grid](*cell[:2])
        self.target, self.periods = sorted(puzzle.target), periods
        sums = itertools.product(range(-12, 13), repeat=len(periods))
        shifts = [sum(n * p for n, p in zip(each, periods, strict=True)) for each in sums]
        self.shifts = set(map(_key, map(complex, shifts)))
        self.cell_at = {_key(self.centre(c) + s): c for c in self.target for s in shifts}
        self.sides = 4 if puzzle.grid == "square" else 6
        self.is_triangles = puzzle.grid == "triangle"

    def turns(self, mirrors):
        for step in range(self.sides):
            spin = cmath.exp(2j * math.pi * step / self.sides)
            yield lambda p, spin=spin: spin * (p.conjugate() if mirrors else p)

    def tips(self, cell):
        """Which way a triangle points, as the offsets of its corners."""
        up = (-1j if sum(cell) % 2 == 0 else 1j) * self.is_triangles
        return [up * cmath.exp(2j * math.pi * k / 3) for k in range(3)]

    def images(self, cells, turn):
        """Each way to lay the turned cells on different cells of the target."""
        arms = [turn(self.centre(cell) - self.centre(cells[0])) for cell in cells]
        tips = {_key(turn(tip)) for tip in self.tips(cells[0])}
        for anchor in self.target:
            image = [self.cell_at.get(_key(self.centre(anchor) + arm)) for arm in arms]
            is_apart = None not in image and len(set(image)) == len(image)
            if is_apart and tips == set(map(_key, self.tips(anchor))):
                yield image

    def form(self, cells, turn=lambda p: p):
        return _form([turn(self.centre(c) + tip / 9) for c in cells for tip in self.tips(c)])


def solutions_and_counts(puzzle, periods):
    """For pieces of different shapes. `periods` are complex numbers."""
    board = Board(puzzle, periods)
    spins, mirrors = list(board.turns(False)), list(board.turns(True))
    rotations = spins + mirrors if puzzle.flip else spins
    places = {
        (piece.name, frozenset(cells))
        for piece in puzzle.pieces
        for turn in (rotations if piece.rotate else spins[:1])
        for cells in board.images(piece.cells, turn)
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

    def becomes(piece, turn):
        form = board.form(piece.cells, turn)
        for other in puzzle.pieces:
            if piece.rotate and other.rotate:
                if any(board.form(other.cells, each) == form for each in rotations):
                    return other.name
            elif not piece.rotate and not other.rotate and board.form(other.cells) == form:
                return other.name if piece.copies == other.copies else None
        return None

    def symmetries(turns):
        for turn in turns:
            names = {piece.name: becomes(piece, turn) for piece in puzzle.pieces}
            keeps_seams = all(_key(turn(period)) in board.shifts for period in periods)
            if keeps_seams and all(piece.rotate or names[piece.name] for piece in puzzle.pieces):
                for image in board.images(board.target, turn):
                    moved = dict(zip(board.target, image, strict=True))
                    if set(map(moved.get, puzzle.optional)) == puzzle.optional:
                        yield names, moved

    every = set(extend(frozenset(), puzzle.target))

    def classes(turns):
        maps, left, count = list(symmetries(turns)), set(every), 0
        while left:
            solution, count = left.pop(), count + 1
            for names, moved in maps:
                left.discard(
                    frozenset((names[n], frozenset(map(moved.get, c))) for n, c in solution)
                )
        return count

    return every, [len(every), classes(rotations), classes(spins + mirrors)]
