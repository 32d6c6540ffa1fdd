"""Pieces that lie as one of several shapes, turn only by halves, or differ only in name."""

from itertools import combinations
from random import Random

import pytest
from oracles import packing as oracle
from running import run, run_json

import snugfit
from snugfit import InputError, Packing, Piece

FLAT = ["I1", "I2", "I3", "L3", "L4", "S4", "T4", "O4"]
SCREW = [(0, 0, 0), (1, 0, 0), (1, 1, 0), (1, 1, 1)]


def random_puzzle(seed, rotations=(True, True, False, "half")):
    random = Random(seed)
    target = random.choice(["3x2", "4x2", "3x3", "2x2x2"])
    is_flat = target.count("x") == 1
    shapes = FLAT if is_flat else ["I1", "I2", "L3", SCREW, [(x, y, 1 - z) for x, y, z in SCREW]]
    pieces = [
        Piece(
            name,
            shapes=random.sample(shapes, random.randint(1, 3)),
            count=random.choice([1, 1, 2, (0, 1), (0, 2), (1, 3)]),
            rotate=random.choice(rotations),
        )
        for name in "ABC"[: random.randint(1, 3)]
    ]
    optional = random.choice([(), (), [(0, 0, 0), (1, 1, 0)]])
    return Packing(target, pieces, flip=random.random() < 0.7 or not is_flat, optional=optional)


@pytest.mark.parametrize("seed", range(60))
def test_solutions_agree_with_a_brute_force(seed):
    puzzle = random_puzzle(seed)
    every = oracle.solutions(puzzle)
    listed = [oracle.as_set(each.pieces) for each in puzzle.solutions(up_to="none")]
    assert (len(listed), set(listed)) == (len(every), every)
    assert puzzle.count().total == len(every)
    assert bool(puzzle.hint()) == bool(every)
    assert snugfit.loads(str(puzzle)) == puzzle


@pytest.mark.parametrize("seed", range(40))
def test_classes_agree_with_a_brute_force(seed):
    puzzle = random_puzzle(seed, rotations=[True])
    every, count = oracle.solutions(puzzle), puzzle.count()
    classes = [len(set(oracle.classes(puzzle, every, each).values())) for each in (False, True)]
    assert [count.up_to_rotation, count.up_to_symmetry] == classes


@pytest.mark.parametrize("seed", range(25))
@pytest.mark.parametrize("cells", [False, True])
def test_the_most_agrees_with_a_brute_force(seed, cells):
    puzzle = random_puzzle(seed)
    loose = puzzle.changed(pieces=[p.with_count(0, p.most) for p in puzzle.pieces], fill=False)
    worth = [sum(len(own) if cells else 1 for _, own in each) for each in oracle.solutions(loose)]
    best = puzzle.most(cells=cells)
    assert (best.cells if cells else best.pieces) == max(worth) == best.at_most


def test_the_smallest_box_may_need_a_larger_shape():
    assert snugfit.smallest([Piece("A", shapes=["L3", "O4"]), Piece("B", "I2")]).box == "3x2"


def test_the_checker_knows_each_shape_and_no_other():
    puzzle = Packing("3x2", [Piece("A", shapes=["L3", "I2"], rotate="half")], fill=False)
    allowed = {cells for _, cells in oracle.placements(puzzle)}
    for size in (1, 2, 3):
        for cells in combinations(sorted(puzzle.target), size):
            faults = puzzle.check({"pieces": [{"name": "A", "cells": cells}]})
            assert (not faults) == (frozenset(cells) in allowed)


@pytest.mark.parametrize("grid", ["hex", "triangle", "sphere"])
def test_a_half_turn_on_other_grids(grid):
    shape = {"hex": "# #\n #", "triangle": "^v^", "sphere": "L3"}[grid]

    def placements(rotate):
        piece = Piece("A", shape, grid=grid, rotate=rotate)
        return len(list(Packing("3x3", [piece], grid=grid, fill=False).solutions(up_to="none")))

    assert placements("half") == 2 * placements(False) > 0


def test_each_shape_has_its_own_colours():
    piece = Piece("A", shapes=["#", "##"], colours=["B", "WB"])
    puzzle = Packing("3x1", [piece], colours="chessboard", fill=False)
    assert puzzle.count().total == 4
    assert snugfit.loads(str(puzzle)) == puzzle


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ('shape = "I2"\nshapes = ["I2"]', "not both"),
        ("shapes = []", "at least one"),
        ('shapes = "I2"', "'shapes' must be a list"),
        ('shape = "I2"\nrotate = "quarter"', "or 'half'"),
        ('shapes = ["I2", "I1"]\ncolours = ["BW"]', "one entry for each"),
    ],
)
def test_a_bad_piece_is_refused(table, cause):
    with pytest.raises(InputError, match=cause):
        snugfit.loads(f'target = "2x1"\n[pieces.A]\n{table}')


@pytest.mark.parametrize("format", ["xmpuzzle", "stl"])
def test_formats_that_have_one_shape_for_a_piece_refuse_several(format):
    with pytest.raises(InputError, match="several shapes"):
        Packing("3x2", [Piece("A", shapes=["L3", "I2"], count=2)]).dumps(format)


BLOCKS = 'target = "3x3x3"\n[pieces]\n' + "".join(
    f'{name} = "{shape}"\n'
    for name, shape in zip("ABCDEFabc", ["2x2x1", "1x2x2", "2x1x2"] * 2 + ["1x1"] * 3, strict=True)
)


def test_equal_pieces_listed_one_by_one_are_said_to_be_alike():
    status, (answer,) = run_json("unique", "-", input=BLOCKS)
    assert (status, answer["status"], answer["merged"]) == (1, "multiple", {"status": "unique"})
    assert answer["alike"] == [list("ABCDEF"), list("abc")]
    words = run("unique", "-", input=BLOCKS).stdout
    assert "are alike" in words and "the puzzle is unique" in words


def test_their_count_gives_the_merged_one_too():
    count = snugfit.loads(BLOCKS).count()
    assert (count.total, count.merged.total, count.merged.up_to_symmetry) == (8 * 720 * 6, 8, 1)
    assert "Taken as interchangeable:\n8 in total" in run("count", "-", input=BLOCKS).stdout


@pytest.mark.parametrize(
    "other",
    [{"paint": "#ff0000"}, {"rotate": False}, {"colours": "BW"}, {"groups": {1: 1}}],
    ids=str,
)
def test_paint_and_rules_tell_pieces_apart(other):
    assert not Packing("2x2", [Piece("A", "I2"), Piece("B", "I2", **other)]).alike()


def test_a_placed_piece_keeps_its_place_when_merged():
    puzzle = Packing("2x2", {"A": "I2", "B": "I2"}, placed=[("B", [(0, 0), (1, 0)])])
    assert puzzle.merged().placed[0].name == "A" and puzzle.merged().unique()
