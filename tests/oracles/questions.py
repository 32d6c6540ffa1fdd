"""The answer to every question about a small packing, from all its solutions and moves."""

from collections import Counter
from functools import cache
from itertools import combinations, product

import numpy as np

from oracles import packing, variants

STEPS = [tuple(sign * (axis == k) for k in range(3)) for axis in range(3) for sign in (1, -1)]
FAR = 8  # cells, by which a slide is clear of any puzzle here


def walls(puzzle):
    """Round a box whose opening is in its top."""
    if not puzzle.opening:
        return frozenset()
    spans = [range(-1, max(axis) + 2) for axis in zip(*puzzle.target, strict=True)]
    gap = {(x, y, -1) for x, y, _ in puzzle.opening["top"]}
    return frozenset(product(*spans)) - puzzle.target - gap


def slid(cells, step, distance):
    a, b, c = (distance * n for n in step)
    return frozenset((x + a, y + b, z + c) for x, y, z in cells)


@cache
def level(bodies):
    """The fewest slides to the first split, or 0 if they do not come wholly apart."""
    positions, seen, moves = [bodies], {bodies}, 1
    while positions:
        following = []
        for position, size in product(positions, range(1, len(bodies))):
            for group, step in product(combinations(range(len(bodies) - 1), size), STEPS):
                moving = tuple(position[n] for n in group)
                others = tuple(body for n, body in enumerate(position) if n not in group)
                cells, still = frozenset().union(*moving), frozenset().union(*others)
                for distance in range(1, FAR):
                    if not still.isdisjoint(slid(cells, step, distance)):
                        break
                    pairs = enumerate(position)
                    moved = tuple(slid(b, step, distance * (n in group)) for n, b in pairs)
                    if moved not in seen:
                        seen.add(moved)
                        following.append(moved)
                else:
                    return moves * all(len(half) == 1 or level(half) for half in (moving, others))
        positions, moves = following, moves + 1
    return 0


class Truth:
    """`fillings` are all the solutions, whatever the moves."""

    def __init__(self, puzzle, periods=()):
        self.puzzle, self._walls = puzzle, walls(puzzle)
        if puzzle.grid == "square" and not periods:
            self.fillings = packing.solutions(puzzle)
            self._maps = list(self._maps_of_cubes())
        else:  # flat, with pieces that may be turned over
            self.fillings, _ = variants.solutions_and_counts(puzzle, periods)
            self._maps = list(self._maps_of_plane(variants.Board(puzzle, periods)))

    def level(self, solution):
        bodies = [cells for _, cells in sorted(solution, key=lambda piece: min(piece[1]))]
        if self.puzzle.grid != "square":  # flat pieces lift out
            return int(len(bodies) > 1)
        return level((*bodies, *[self._walls] * bool(self._walls))) if bodies else 0

    def solutions(self, moves="none", symmetric=False):
        kept = {each for each in self.fillings if not symmetric or self._is_symmetric(each)}
        return {each for each in kept if moves == "none" or self.level(each)}

    def class_of(self, solution, up_to="symmetry"):
        allowed = {"none": (), "rotation": (False,), "symmetry": (False, True)}[up_to]
        images = {self._image(solution, *each[1:]) for each in self._maps if each[0] in allowed}
        return frozenset({solution} | images & self.fillings)

    def classes(self, solutions, up_to="symmetry"):
        return {self.class_of(each, up_to) for each in solutions}

    def counts(self, solutions):
        return [len(self.classes(solutions, up_to)) for up_to in ("none", "rotation", "symmetry")]

    def levels(self, solutions):
        return Counter(self.level(min(each, key=hash)) for each in self.classes(solutions))

    def _is_symmetric(self, solution):
        moving = (each for each in self._maps if any(a != b for a, b in each[2].items()))
        return any(self._image(solution, names, moved) == solution for _, names, moved in moving)

    def _image(self, solution, names, moved):
        return packing.as_set((names.get(name), map(moved.get, cells)) for name, cells in solution)

    def _keeps_the_rules(self, names, moved):
        puzzle, placed = self.puzzle, packing.as_set(self.puzzle.placed)
        return (
            set(moved.values()) == puzzle.target
            and set(map(moved.get, puzzle.optional)) == puzzle.optional
            and {moved[cell]: colour for cell, colour in puzzle.colours.items()} == puzzle.colours
            and self._image(placed, names, moved) == placed
        )

    def _maps_of_cubes(self):
        puzzle = self.puzzle
        cells = [*sorted(puzzle.target), *self._walls]
        for matrix in packing.matrices(puzzle):
            turned = np.array(cells) @ matrix
            turned += np.min(cells, axis=0) - turned.min(axis=0)
            images = list(map(tuple, turned.tolist()))
            moved = dict(zip(sorted(puzzle.target), images, strict=False))
            mirrors = packing.mirrors(matrix)
            names = packing.partners(puzzle) if mirrors else {p.name: p.name for p in puzzle.pieces}
            if set(images) == set(cells) and self._keeps_the_rules(names, moved):
                yield mirrors, names, moved

    def _maps_of_plane(self, board):
        names = {piece.name: piece.name for piece in self.puzzle.pieces}
        for turn in [*board.turns(False), *board.turns(True)]:
            if all(variants._key(turn(period)) in board.shifts for period in board.periods):
                for image in board.images(board.target, turn):
                    moved = dict(zip(board.target, image, strict=True))
                    if self._keeps_the_rules(names, moved):
                        yield False, names, moved
