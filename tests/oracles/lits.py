"""LITS: try every choice of one tetromino for each region."""

import functools
import itertools

from oracles import squares

LETTERS = squares.letters_by_shape({"L": "### #..", "I": "####", "T": "### .#.", "S": ".## ##."})


def regions(puzzle):
    """The cells of each region, in reading order."""
    cells_by_label = {}
    for y, row in enumerate(puzzle.regions):
        for x, label in enumerate(row):
            if label is not None:
                cells_by_label.setdefault(label, []).append((x, y))
    return list(cells_by_label.values())


@functools.cache
def letter_of(cells):
    return LETTERS.get(squares.at_origin(cells))


def tetrominoes(region, walls):
    for cells in itertools.combinations(region, 4):
        letter = letter_of(cells)
        if letter and not any(a in cells and b in cells for a, b in walls):
            yield letter, cells


def equal_letters_touch(chosen):
    for (letter, cells), (other_letter, other_cells) in itertools.combinations(chosen, 2):
        if letter == other_letter and squares.is_connected(cells + other_cells):
            return True
    return False


def solutions(puzzle):
    """Every solution, as rows of letters, sorted."""
    choices = [list(tetrominoes(region, puzzle.walls)) for region in regions(puzzle)]
    found = []
    for chosen in itertools.product(*choices):
        shaded = {cell: letter for letter, cells in chosen for cell in cells}
        if squares.has_full_2x2(shaded) or not squares.is_connected(shaded):
            continue
        if not equal_letters_touch(chosen):
            found.append(squares.lettered_rows(shaded, puzzle.width, puzzle.height))
    return sorted(found)
