"""Battleships, Statue Park and Norinori: try every set of cells of the right size."""

from functools import cache
from itertools import combinations, product

SIDES = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}
PARTS = {"o": "", "^": "S", "v": "N", "<": "E", ">": "W"}
PARTS |= {"nw": "ES", "ne": "SW", "sw": "NE", "se": "NW"}


def groups(cells, steps=((0, 1), (1, 0), (0, -1), (-1, 0))):
    found = []
    for x, y in cells:
        near = {(x + i, y + j) for i, j in steps}
        joined = [group for group in found if group & near]
        found = [group for group in found if not group & near] + [{(x, y)}.union(*joined)]
    return found


def free_shape(cells):
    return _least_image(frozenset(cells))


@cache
def _least_image(cells):
    images = []
    for swap, a, b in product((False, True), (1, -1), (1, -1)):
        image = [(a * y, b * x) if swap else (a * x, b * y) for x, y in cells]
        left, top = min(x for x, _ in image), min(y for _, y in image)
        images.append(sorted((x - left, y - top) for x, y in image))
    return min(images)


def is_bank(puzzle, shaded):
    return sorted(map(free_shape, groups(shaded))) == sorted(map(free_shape, puzzle.bank))


def clues(puzzle):
    return {(x, y): clue for y, row in enumerate(puzzle.clues) for x, clue in enumerate(row)}


def part_at(x, y, shaded):
    if (x, y) not in shaded:
        return "~"
    sides = "".join(side for side, (i, j) in SIDES.items() if (x + i, y + j) in shaded)
    return next((part for part, own in PARTS.items() if own == sides), "+")


def is_battleship(puzzle, shaded):
    for axis, counts in enumerate((puzzle.columns, puzzle.rows)):
        for line, count in enumerate(counts):
            if count not in (None, sum(cell[axis] == line for cell in shaded)):
                return False
    for cell, clue in clues(puzzle).items():
        if clue not in (".", "x" if cell in shaded else ".", part_at(*cell, shaded)):
            return False
    touching = groups(shaded, list(product((-1, 0, 1), repeat=2)))
    return len(touching) == len(puzzle.bank) and is_bank(puzzle, shaded)


def is_statuepark(puzzle, shaded):
    if any(clue == "ox"[cell not in shaded] for cell, clue in clues(puzzle).items()):
        return False
    return is_bank(puzzle, shaded) and len(groups(clues(puzzle).keys() - shaded)) <= 1


def solutions(puzzle):
    """Every solution, as rows of # and ., sorted."""
    cells = list(product(range(puzzle.width), range(puzzle.height)))
    if puzzle.kind == "norinori":
        labels = {label for row in puzzle.regions for label in row if label}
        regions = [[(x, y) for x, y in cells if puzzle.regions[y][x] == each] for each in labels]
        choices = (set().union(*pairs) for pairs in product(*(combinations(r, 2) for r in regions)))
        found = [each for each in choices if all(len(group) == 2 for group in groups(each))]
    else:
        holds = is_battleship if puzzle.kind == "battleship" else is_statuepark
        choices = map(set, combinations(cells, sum(map(len, puzzle.bank))))
        found = [each for each in choices if holds(puzzle, each)]
    return sorted(rows_of(puzzle, each) for each in found)


def rows_of(puzzle, shaded):
    rows, columns = range(puzzle.height), range(puzzle.width)
    return tuple("".join(".#"[(x, y) in shaded] for x in columns) for y in rows)
