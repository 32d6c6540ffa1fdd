"""The checker's own geometry, held against the solver's and against an oracle."""

from collections import Counter
from contextlib import suppress
from itertools import product
from random import Random

import pytest
from oracles import turning as slow

from snugfit import InputError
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
