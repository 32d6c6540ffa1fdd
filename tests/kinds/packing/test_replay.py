"""The checker's own geometry, held against the solver's and against an oracle."""

from collections import Counter
from contextlib import suppress
from itertools import product
from random import Random

import pytest
from oracles import turning as slow

from snugfit import InputError, Packing, Piece
from snugfit.geometry.cells import box, shifted
from snugfit.geometry.grids import GRID_NAMES, grid_named
from snugfit.geometry.wrapping import Wrapping
from snugfit.interlock.containers import SIDES, container_of
from snugfit.interlock.replay import _walls
from snugfit.interlock.sweeping import collides
from snugfit.packing.check.seams import periods_of


@pytest.mark.parametrize("name", GRID_NAMES)
def test_the_checker_finds_the_seams_that_the_solver_does(name):
    grid, random, compared = grid_named(name), Random(0), 0
    cells = [cell for cell in shifted(box((12, 12, 3)), (-5, -4, 0)) if grid.holds(cell)]
    for wrap, size, _ in product(("x", "xy"), (1, 2, 4, 9), range(40)):
        target = random.sample(cells, size)
        with suppress(InputError):  # its edges do not match
            assert tuple(periods_of(wrap, target, name)) == Wrapping(grid, target, wrap).periods
            compared += 1
    assert compared > 50


@pytest.mark.parametrize("side", SIDES)
def test_the_checker_finds_the_walls_that_the_solver_does(side):
    target = frozenset(shifted(box((3, 4, 5))[2:], (2, -1, 7)))
    opening = {side: frozenset({(0, 0, 0), (2, 1, 0), (1, 3, 0)})}
    assert set(_walls(target, tuple(opening.items()))) == container_of(opening, target)


def test_squares_collide_just_where_a_corner_enters_one():
    verdicts = Counter()
    for across, down, i, j in product(range(-3, 4), range(3), range(-8, 9), range(-8, 9)):
        for quarters in (1, -1) if i % 2 == j % 2 and (across or down) else ():
            is_hit = collides([(0, 0, 0)], [(across, down, 0)], 2, (i / 2, j / 2, 0), quarters)
            assert is_hit == slow.hits(across, down, i / 2, j / 2, quarters), (across, down, i, j)
            verdicts[is_hit] += 1
    assert min(verdicts[True], verdicts[False]) > 1_000


def test_a_turn_far_from_its_pivot_is_checked_as_quickly():
    far = 500_000
    assert collides([(far, 0, 0)], [(0, far, 0)], 2, (0.5, 0.5, 0), 1)
    assert not collides([(far, 0, 0)], [(0, far, 0)], 2, (0.5, 0.5, 0), -1)
    assert not collides([(far, 0, 0)], [(0, far, 1)], 2, (0.5, 0.5, 0), 1)


def moved(puzzle, *moves, **claims):
    """The rules broken by these moves, in a row of single cubes that are named A, B, C."""
    pieces = [{"name": piece.name, "cells": [[x, 0, 0]]} for x, piece in enumerate(puzzle.pieces)]
    return [found.rule for found in puzzle.check({"pieces": pieces, "moves": moves, **claims})]


def dropped(*pieces, by=1):
    return {"pieces": pieces, "by": [0, 0, by], "joins": True}


ROW = Packing("3x1", dict.fromkeys("ABC", "#"))
TURN = {"axis": "x", "through": [0, 0.5, 0.5], "quarters": 1}
SPIN = {"pieces": [0], "by": [0, 0, 0], "joins": False, "turn": TURN}


@pytest.mark.parametrize(
    ("moves", "claims", "rules"),
    [
        ([dropped(1), dropped(0)], {"level": "1"}, []),
        ([dropped(1), dropped(0)], {"level": "2"}, ["level"]),
        ([dropped(1), dropped(0), SPIN], {"turns": 1}, []),
        ([dropped(1), dropped(0), SPIN], {"turns": 2}, ["level"]),
        ([dropped(0)], {}, ["unassembled"]),
        ([], {}, ["unassembled"]),
        ([dropped(0, 1, 2)], {}, ["move"]),
        ([dropped(0, 1), dropped(0)], {}, ["move"]),
        ([dropped(1) | {"by": [0, 1, 0]}, dropped(0, 1) | {"by": [1, 0, 0]}], {}, []),
        ([dropped(0), dropped(1) | {"by": [5, 0, 0]}], {}, ["collision"]),
    ],
)
def test_each_rule_of_the_moves(moves, claims, rules):
    assert moved(ROW, *moves, **claims) == rules


def test_a_piece_must_come_from_clear_outside():
    pieces = [{"name": "A", "cells": [[0, 0, 0]]}, {"name": "B", "cells": [[1, 0, 0], [1, 0, 1]]}]
    puzzle = Packing([(0, 0, 0), (1, 0, 0), (1, 0, 1)], {"A": "#", "B": "##"})
    assert puzzle.check({"pieces": pieces, "moves": [dropped(0, by=-2)]}) == []
    (found,) = puzzle.check({"pieces": pieces, "moves": [dropped(0, by=-1)]})
    assert "does not start clear" in found.message


def test_a_turn_is_refused_where_only_slides_are_allowed():
    assert moved(ROW.with_moves("slides"), dropped(1), dropped(0), SPIN) == ["move"]


def test_only_the_pieces_of_one_group_may_stay_together():
    grouped = [Piece(name, "#", groups={1: 1}) for name in "BC"]
    puzzle = Packing("3x1", [Piece("A", "#"), *grouped])
    assert moved(puzzle, dropped(0)) == []
    assert moved(puzzle, dropped(2)) == ["unassembled"]


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ("Slide A 1 sideways", "expected a step like"),
        ("Slide Q 1 up", "no piece in the grid is labelled"),
        ("Slide A 0 up", "goes some way"),
        ("Turn A clockwise seen from above, about row 1 and layer 1", "about a row and a column"),
    ],
)
def test_steps_that_cannot_be_read(step, cause):
    with pytest.raises(InputError, match=cause):
        ROW.check(f"ABC\n\nStep 1: {step}.")
