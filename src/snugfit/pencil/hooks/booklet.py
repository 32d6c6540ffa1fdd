"""A Hooks puzzle's own rules for someone who has never met them, and small grids that show them."""

from collections.abc import Iterator, Mapping
from random import Random

from snugfit.core.search import Search
from snugfit.geometry.shapes import PENTOMINOES
from snugfit.kinds.generation import Request
from snugfit.kinds.protocols import Rules
from snugfit.pencil.hooks.clues import FIRST_PENTOMINO, CellClue, Clue, OutsideClue
from snugfit.pencil.hooks.generate import generate
from snugfit.pencil.hooks.model import Hooks, corners_fitting
from snugfit.pencil.hooks.words import measure_words, signs_of
from snugfit.pictures.colours import BLANK
from snugfit.pictures.picture import Picture, beside

_EXAMPLE_SIZE = "5"
_EXAMPLE_SEEDS = range(10**9, 10**9 + 20)  # beyond those that `generate` draws for itself

_ANSWERS = {
    "EMPTY-AREA-PRODUCT": "count the cells in each group of empty cells that are joined along "
    "their edges, and multiply those counts",
    "CHECKERBOARD-SUM": "colour the grid like a chessboard, and add up the numbers on the colour "
    "of the top left cell",
    "MAX-ROOK-PRODUCT": "find the largest product of numbers of which no two share a row or a "
    "column",
}


def rules_in_words(puzzle: Hooks) -> Rules:
    rules = [_partition(puzzle), _labels(puzzle)]
    if puzzle.connected:
        rules.append("All the filled cells join up along their edges into one group.")
    if puzzle.no_2x2:
        rules.append("No 2\u00d72 block of cells is completely filled.")
    if puzzle.pentominoes:
        rules.append(
            "The filled cells split into pentominoes: the shapes of five cells that are shown "
            "below, which may be turned or mirrored. No shape is used twice, and the numbers in "
            "each add up to a multiple of 5."
        )
    rules.append(f"To get the answer, {_ANSWERS[puzzle.answer]}.")
    signs = signs_of(puzzle)
    meanings = sorted({_meaning(clue, signs) for clue in puzzle.clues})
    return Rules(rules, meanings, _pentominoes() if puzzle.pentominoes else None)


def examples(puzzle: Hooks) -> Iterator[Hooks]:
    """Generate small puzzles with the same rules and kinds of clue as this one."""
    for seed in _EXAMPLE_SEEDS:
        request = Request(Random(seed), size=_EXAMPLE_SIZE, like=puzzle)
        example = generate(request, Search()).puzzle
        assert isinstance(example, Hooks)
        if puzzle.corners and not example.corners and (solution := example.solve()):
            example = example.changed(corners=next(corners_fitting(solution.digits)))
        yield example


def _pentominoes() -> Picture:
    pictures = []
    for letter, shape in PENTOMINOES.items():
        cells = [(cell[0], cell[1]) for cell in shape]
        picture = Picture(0, 0)
        for cell in cells:
            picture.cell(cell, BLANK)
        picture.borders(dict.fromkeys(cells))
        pictures.append(picture.cropped().captioned(letter, 0.9, bold=True))
    return beside(pictures, 1.2)


def _partition(puzzle: Hooks) -> str:
    if puzzle.corners:
        return (
            "Bold lines divide the grid into L-shaped hooks, each inside the last, down to a "
            "single cell."
        )
    return (
        "Divide the grid into L-shaped hooks. The largest runs along two whole sides of the grid, "
        "and bends at any corner. The next does the same in the square that is left, and so on, "
        "down to a single cell."
    )


def _labels(puzzle: Hooks) -> str:
    if puzzle.label_equals_hook_size:
        return (
            "Write one 1 in the smallest hook, two 2s in the next, three 3s in the next, and so "
            "on up to the largest. The other cells stay empty."
        )
    return (
        "Write one 1 in one of the hooks, two 2s in another, three 3s in another, and so on, "
        "until every hook has its own number. Which hook gets which is for you to find. The other "
        "cells stay empty."
    )


def _meaning(clue: Clue, signs: Mapping[str, str]) -> str:
    if isinstance(clue, OutsideClue):
        if clue.measure == FIRST_PENTOMINO:
            return "A letter outside the grid names the first pentomino met from that side."
        if clue.measure == "FIRST-DIGIT":
            return "A plain number outside the grid is the first number met from that side."
        sign = signs[clue.measure]
        which = f"A number with {sign}" if sign else "A plain number outside the grid"
        return f"{which} is {measure_words(clue.measure).in_booklet}."
    if not isinstance(clue, CellClue):
        return "Blue lines divide the grid into regions, whose numbers all have the same sum."
    if clue.measure != "DIGIT":
        return (
            "A cell with a circle stays empty. Its number is the sum of the numbers directly "
            "above, below, left and right of it."
        )
    if clue.value:
        return "A bold number in the grid is already filled in for you."
    return "A cell with a cross stays empty."
