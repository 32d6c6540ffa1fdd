"""Boxes of cubes with joined sides, filled with any number of copies of each piece."""

import itertools

import numpy as np

from oracles.packing import MATRICES, mirrors

ROTATIONS = [matrix for matrix in MATRICES if not mirrors(matrix)]


def counts(size, joined_axes, shapes):
    """In total, up to rotation and up to symmetry. The first `joined_axes` axes wrap."""
    target = list(itertools.product(*map(range, size)))

    def folded(cells):
        cells = np.array(cells)
        cells[:, :joined_axes] %= size[:joined_axes]
        return list(map(tuple, cells.tolist()))

    def images(cells, matrix):
        turned = np.array(cells) @ matrix
        for anchor in target:
            image = folded(turned - turned[0] + anchor)
            if len(set(image).intersection(target)) == len(cells):
                yield image

    places = {
        (name, frozenset(image))
        for name, cells in shapes.items()
        for matrix in ROTATIONS
        for image in images(cells, matrix)
    }

    def fillings(free):
        if not free:
            yield frozenset()
        for name, cells in places if free else ():
            if min(free) in cells and cells <= free:
                yield from (rest | {(name, cells)} for rest in fillings(free - cells))

    def mirrored(name):
        reflection = _form(-np.array(shapes[name]))
        for other, cells in shapes.items():
            if any(_form(np.array(cells) @ matrix) == reflection for matrix in ROTATIONS):
                return other
        return None

    def symmetries(matrices):
        periods = np.diag(size)[:joined_axes]
        for matrix in matrices:
            if not np.any(folded(periods @ matrix)):
                names = {name: mirrored(name) if mirrors(matrix) else name for name in shapes}
                for image in images(target, matrix):
                    yield names, dict(zip(target, image, strict=True))

    every = set(fillings(frozenset(target)))

    def classes(matrices):
        maps, left, found = list(symmetries(matrices)), set(every), 0
        while left:
            solution, found = left.pop(), found + 1
            for names, moved in maps:
                left.discard(
                    frozenset((names[n], frozenset(map(moved.get, c))) for n, c in solution)
                )
        return found

    return [len(every), classes(ROTATIONS), classes(MATRICES)]


def _form(cells):
    return set(map(tuple, (cells - cells.min(axis=0)).tolist()))
