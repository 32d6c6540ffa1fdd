"""A label or a colour never points to another piece."""

import pytest

import snugfit
from snugfit import Packing, Piece
from snugfit.kinds.writing import picture_of
from snugfit.packing.labels import labels, paints
from snugfit.pictures.colours import colour_of
from snugfit.pictures.picture import Label

PUZZLES = [
    Packing("5x2", [Piece("A", "I2", 4), Piece("B", "I1", 2)]),
    Packing("4x2", [Piece("A", "I2", 4), Piece("B", "I5", (0, 1))]),
    snugfit.load("tetrominoes, pentominoes in 8x10"),
    snugfit.load("pentominoes, tetrominoes in 8x10"),
]


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_labels_and_colours_are_no_other_pieces(puzzle):
    solution, names = puzzle.solve(), [piece.name for piece in puzzle.pieces]
    shown = labels(puzzle.pieces, solution.pieces)
    numbers = {colour_of(number): number for number in range(100)}
    colours = [numbers[paint] for paint in paints(puzzle, solution.pieces)]
    assert len(set(shown)) == len(shown)
    for (name, cells), label, colour in zip(solution.pieces, shown, colours, strict=True):
        assert label == name or label not in names
        assert colour == names.index(name) or colour >= len(names)
        assert label not in ("I", "L", "T") or len(cells) == 5
    assert puzzle.read_solutions(str(solution)) == [solution]


def test_names_in_json_stay_as_they_were():
    sizes = {name: len(cells) for name, cells in PUZZLES[2].solve().pieces}
    assert (sizes["L"], sizes["L5"]) == (4, 5)


def test_a_challenge_card_agrees_with_its_legend():
    puzzle = Packing("##C\n###", {"A": "I2", "B": "I3", "C": "I1"})
    shapes = picture_of(puzzle).shapes
    first_c = next(at for at, s in enumerate(shapes) if isinstance(s, Label) and s.text == "C")
    assert shapes[first_c - 1].fill == colour_of(2)
    assert [s.fill for s in shapes if not isinstance(s, Label) and s.fill][-1] == colour_of(2)
