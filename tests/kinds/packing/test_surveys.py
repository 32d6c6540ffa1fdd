"""Counts by pieces, uniform draws and symmetric solutions."""

import math
import re
from collections import Counter
from itertools import islice

import numpy as np
import pytest
from hypothesis import given, settings
from oracles import grids
from oracles import packing as brute
from running import run, run_json
from strategies.packing import packings

import snugfit
from snugfit import InputError, Packing, Piece, Stopped
from snugfit.core.search import Search
from snugfit.cover.pipeline import drawing, sorting
from snugfit.kernels.cover.sweep.anchoring import anchored
from snugfit.kernels.cover.sweep.diagram import Diagram
from snugfit.kernels.cover.sweep.engine import Budget
from snugfit.packing.search.encode import Encoding


def three(count):
    return [count.total, count.up_to_rotation, count.up_to_symmetry]


def sizes(puzzle, every):
    kinds = (brute.classes(puzzle, every, with_mirrors) for with_mirrors in (False, True))
    return [len(every), *(len(set(classes.values())) for classes in kinds)]


def on_small_puzzles(examples, test):
    """Run the test on each, with all its solutions. Many must have some."""
    solvable = set()

    @settings(max_examples=examples)
    @given(packings())
    def each(puzzle):
        if puzzle not in solvable and len(every := brute.solutions(puzzle)) < 400:
            test(puzzle, every)
            solvable.update([puzzle] * bool(every))

    each()
    assert len(solvable) > examples / 4


# By pieces


def sorts_as_brute_force(puzzle, every):
    expected = {}
    for solution in every:
        used = frozenset(Counter(name for name, _ in solution).items())
        expected.setdefault(used, set()).add(solution)
    count = puzzle.count(by="pieces", threads=1)
    found = {frozenset(group.pieces.items()): three(group) for group in count.groups}
    assert found == {used: sizes(puzzle, members) for used, members in expected.items()}
    assert three(count) == sizes(puzzle, every)


@pytest.mark.parametrize("method", ["plain", "sweep", "diagram", "list"])
def test_subsets_of_random_puzzles(method, monkeypatch):
    if method != "plain":
        monkeypatch.setattr(sorting, "QUICK_TRY", 0)
        monkeypatch.setattr(sorting, "_MANY_SUMS", 0)
        budget = Budget(1e12 * (method != "list"), has_no_alternative=method == "diagram")
        monkeypatch.setattr("snugfit.cover.pipeline.work.sweep_budget", lambda *_: budget)
    on_small_puzzles(30 if method == "plain" else 12, sorts_as_brute_force)


def test_five_pentominoes_make_a_square_in_45_subsets():
    status, (answer,) = run_json("count", "0-1 pentominoes in 5x5", "--by", "pieces")
    assert (status, len(answer["groups"]), answer["up_to_symmetry"]) == (0, 45, 107)
    assert {*answer["groups"][0]} == {"pieces", "total", "up_to_rotation", "up_to_symmetry"}


def test_mirror_twins_are_two_subsets_and_one_class():
    count = Packing("4x2", "0-2 L4, 0-2 J4", flip=False).count(by="pieces")
    assert [(g.pieces, g.image_of) for g in count.groups] == [
        ({"L4": 2}, None),
        ({"J4": 2}, {"L4": 2}),
    ]
    assert [three(count), *map(three, count.groups)] == [[2, 2, 1], [1, 1, 1], [1, 1, 1]]


def test_vast_counts_are_sorted_without_listing():
    count = snugfit.load("any I1, any I2 in 3x30").count(by="pieces", timeout=60)
    assert [group.pieces.get("I2", 0) for group in count.groups] == list(range(46))
    assert count.groups[-1].total == snugfit.load("45 I2 in 3x30").count().total


def test_each_subset_has_its_levels():
    puzzle = snugfit.load("0-2 A4, 0-2 B4, 0-2 P4, 0-2 O4 in 2x2x2")
    count, whole = puzzle.count(by="pieces", assemble=True), puzzle.count(assemble=True)
    assert (three(count), count.levels) == (three(whole), whole.levels)
    assert [group.levels for group in count.groups] == [{1: 1}] * 4
    assert "level: solutions" in "".join(count.remarks())


# At random


def test_the_ranks_give_each_solution_once(monkeypatch):
    monkeypatch.setattr(drawing, "_FEW", 3)

    def ranks_are_solutions(puzzle, every):
        encoding, search = Encoding(puzzle, Search()), Search(threads=1)
        cover, options = anchored(encoding.cover), encoding.cover.option_count
        numberings = [Diagram.of(cover, search, math.inf)]
        numberings += [drawing._Halves(cover, search)] if 0 < len(every) < 20 else []
        for numbering in numberings:
            ranked = map(numbering.at, range(numbering.total))
            found = [brute.as_set(encoding.decode(o for o in s if o < options)) for s in ranked]
            assert Counter(found) == Counter(every)

    on_small_puzzles(24, ranks_are_solutions)


def looks_uniform(draws, outcomes):
    """Chi-squared, within four standard deviations."""
    expected, counts = len(draws) / len(outcomes), Counter(draws)
    assert counts.keys() <= outcomes
    statistic = sum((counts[each] - expected) ** 2 / expected for each in outcomes)
    return statistic < len(outcomes) + 4 * math.sqrt(2 * len(outcomes))


def drawn(puzzle, number, **options):
    return [
        brute.as_set(s.pieces) for s in islice(puzzle.solutions(random=True, **options), number)
    ]


@pytest.mark.parametrize("method", ["diagram", "list", "halves"])
def test_draws_are_uniform(method, monkeypatch):
    if method != "diagram":
        monkeypatch.setattr(Diagram, "of", lambda *_: None)
    if method == "halves":
        monkeypatch.setattr(drawing, "_MOST_KEPT", 0)
        monkeypatch.setattr(drawing, "_FEW", 4)
    puzzle = snugfit.load("6 I2 in 4x3" if method == "halves" else "0-9 L3, 0-9 I3, 1 I1 in 4x4")
    every = brute.solutions(puzzle)
    assert looks_uniform(drawn(puzzle, 10 * len(every), seed=1, threads=1), every)
    assert drawn(puzzle, 5, seed=2, threads=1) == drawn(puzzle, 5, seed=2, threads=3)
    assert drawn(puzzle, 5, seed=2) != drawn(puzzle, 5, seed=3)


def test_choosing_among_branches_evenly_would_be_caught():
    puzzle, rng = snugfit.load("0-9 L3, 0-9 I3, 1 I1 in 4x4"), np.random.default_rng(1)
    every = brute.solutions(puzzle)
    tree = {}  # as a search that always fills the first free cell would branch
    for each in every:
        node = tree
        for name, cells in sorted(each, key=lambda piece: min(piece[1])):
            node = node.setdefault((name, tuple(sorted(cells))), {})

    def naive():
        node, taken = tree, []
        while node:
            taken.append(sorted(node)[rng.integers(len(node))])
            node = node[taken[-1]]
        return brute.as_set(taken)

    assert not looks_uniform([naive() for _ in range(10 * len(every))], every)


def test_up_to_draws_each_class_equally():
    puzzle = snugfit.load("8 I2 in 4x4")
    class_of = brute.classes(puzzle, brute.solutions(puzzle), with_mirrors=True)
    draws = drawn(puzzle, 400, seed=1, up_to="symmetry")
    assert looks_uniform([class_of[each] for each in draws], set(class_of.values()))


def test_a_vast_count_is_drawn_from_and_its_seed_repeats_it():
    phrase = "120 I2 in 8x30"  # far past 64 bits
    _, (answer,) = run_json("solve", phrase, "--random")
    again = snugfit.load(phrase).solve(random=True, seed=answer["seed"])
    assert answer["solutions"] == [again.to_json()]


# Symmetric


def fixed_by_a_motion(puzzle, every):
    target, partner = sorted(puzzle.target), brute.partners(puzzle)
    placed, found = brute.as_set(puzzle.placed), set()
    for matrix in brute.matrices(puzzle):
        turned = np.array(target) @ matrix
        turned += np.min(target, axis=0) - turned.min(axis=0)
        moved = dict(zip(target, map(tuple, turned.tolist()), strict=True))
        names = partner if brute.mirrors(matrix) else {p.name: p.name for p in puzzle.pieces}

        def fixes(pieces, moved=moved, names=names):
            return pieces == brute.as_set((names.get(n), map(moved.get, c)) for n, c in pieces)

        if (
            set(moved.values()) == puzzle.target
            and any(cell != image for cell, image in moved.items())
            and {moved[cell] for cell in puzzle.optional} == puzzle.optional
            and {moved[cell]: c for cell, c in puzzle.colours.items()} == puzzle.colours
            and fixes(placed)
        ):
            found.update(filter(fixes, every))
    return found


def test_symmetric_solutions_of_random_puzzles():
    some = []

    def agrees(puzzle, every):
        fixed = fixed_by_a_motion(puzzle, every)
        listed = list(puzzle.solutions(symmetric=True, up_to="none", threads=1))
        assert Counter(brute.as_set(each.pieces) for each in listed) == Counter(fixed)
        assert all(each.symmetries for each in listed)
        assert three(puzzle.count(symmetric=True, threads=1)) == sizes(puzzle, fixed)
        some.append(bool(fixed))

    on_small_puzzles(40, agrees)
    assert sum(some) > 5


@pytest.mark.parametrize(
    ("phrase", "names"),
    [
        ("2 L4 in 4x2", ["a half turn"]),
        ("L3, I1 in 2x2", ["the mirror in the line that (rises|falls) at 45 degrees"]),
        ("I3, 2 I1 in 5x1", ["a half turn|the left-right mirror"]),
        ("2 L3 in 3x2", ["a half turn"]),
    ],
)
def test_the_symmetries_are_named(phrase, names):
    (solution,) = snugfit.load(phrase).solutions(symmetric=True)
    assert len(solution.symmetries) == len(names)
    assert all(map(re.fullmatch, names, solution.symmetries))


def test_turning_a_strip_over_is_no_symmetry():
    status, (answer,) = run_json("solve", "I1, I2 in 3x1", "--symmetric")
    assert (status, answer["status"]) == (1, "unsolvable")
    assert "that a symmetry fixes" in answer["reason"]


# All three


@pytest.mark.parametrize("wrap", ["x", "xy"])
def test_shifts_across_seams_are_symmetries(wrap):
    puzzle = Packing("4x2", "any I2, 0-2 L3", wrap=wrap)
    assert three(puzzle.count(by="pieces")) == three(puzzle.count())
    names = {name for each in puzzle.solutions(symmetric=True) for name in each.symmetries}
    assert any(name.startswith("a shift that takes row 1, column 1 to") for name in names)


def test_a_turn_may_exchange_fixed_pieces():
    puzzle = Packing(
        "2x2", [Piece(n, s, (0, 2), rotate=False) for n, s in [("H", "2x1"), ("V", "1x2")]]
    )
    count = puzzle.count(by="pieces")
    assert three(count) == three(puzzle.count()) == [2, 1, 1]
    assert [group.image_of for group in count.groups] == [None, {"H": 2}]


def test_levels_follow_the_whole_puzzles_classes():
    pieces = [Piece("D", "2x1", (0, 2)), Piece("I", "3x1", (0, 1), rotate=False)]
    (group,) = Packing("2x2", pieces).count(by="pieces", assemble=True).groups
    assert (group.up_to_symmetry, group.levels) == (2, {1: 2})


@pytest.mark.parametrize(
    ("grid", "target", "pair"),
    [
        ("hex", "hexagon 2", [(0, 0), (1, 0)]),
        ("triangle", "hexagon 1", [(0, 0), (1, 0)]),
        ("sphere", "pyramid 2", [(0, 0, 0), (1, 1, 0)]),
    ],
)
def test_other_grids(grid, target, pair):
    pieces = [Piece("one", pair[:1], (0, 9), grid=grid), Piece("two", pair, (0, 9), grid=grid)]
    puzzle = Packing(target, pieces, grid=grid)
    count = puzzle.count(by="pieces")
    assert three(count) == grids.three_counts(puzzle)
    assert looks_uniform(
        drawn(puzzle, 3 * count.total, seed=0),
        {brute.as_set(each.pieces) for each in puzzle.solutions(up_to="none")},
    )
    assert all(each.symmetries for each in puzzle.solutions(symmetric=True))


@pytest.mark.parametrize("flags", [["--random"], ["--random", "--limit", 3], ["--symmetric"]])
def test_what_is_printed_can_be_checked(flags):
    for phrase in ("8 I2 in 4x4", "4 I2 in 2x2x2"):
        printed = run("solve", phrase, *flags).stdout
        assert run("check", phrase, "-", input=printed).exit_code == 0


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("solve soma --random --all", "--limit N"),
        ("solve soma --random --hardest", "'random' and 'hardest' do not go together"),
        ("solve soma --seed 0", "needs the option 'random'"),
        ("count soma --by colour", "pieces"),
        ("count hooks-11 --by pieces", "'by' does not apply to hooks"),
        ("solve hooks-11 --random", "'random' does not apply to hooks"),
        ("solve hooks-11 --symmetric", "'symmetric' does not apply to hooks"),
    ],
)
def test_refusals(words, message):
    result = run(*words.split())
    assert (result.exit_code, message in result.stderr) == (2, True)


def test_two_draws_do_not_decide_uniqueness():
    with pytest.raises(InputError):
        snugfit.load("soma").unique(random=True)


def test_stopping_is_not_having_no_solution():
    puzzle = snugfit.load("one-sided-pentominoes-9x10")
    with pytest.raises(Stopped):
        puzzle.solve(random=True, timeout=0.2)
    with pytest.raises(Stopped):
        puzzle.count(by="pieces", timeout=0.2)


@pytest.mark.parametrize("phrase", ["I1, I2 in 1x3", "I2 inside 1x3"])
def test_a_single_column_of_long_labels_is_read_back(phrase):
    puzzle = snugfit.load(phrase)
    assert puzzle.check(str(puzzle.solve(random=True, seed=1))) == []
