import logging
import re
import tomllib
from datetime import date
from pathlib import Path

import pytest
from hypothesis import given, settings
from oracles import packing as brute
from strategies.packing import doubtful_packings, packings
from using import changed

import snugfit
from snugfit import Packing, Piece
from snugfit.core.search import Search
from snugfit.cover.pipeline import counting
from snugfit.cover.pipeline import work as cover_work
from snugfit.geometry.polyforms import standard_set
from snugfit.kernels.cover import symmetry
from snugfit.kernels.cover.sweep.engine import Budget
from snugfit.kernels.cover.vector import engine as vector
from snugfit.packing.search import first_solutions
from snugfit.packing.search.encode import Encoding
from snugfit.packing.search.proofs import impossibility
from snugfit.runs import pools, schedule

COUNTS = tomllib.loads((Path(__file__).parents[2] / "data/packing_counts.toml").read_text())


def three(count):
    return [count.total, count.up_to_rotation, count.up_to_symmetry]


@pytest.mark.parametrize("name", sorted(COUNTS))
def test_known_counts(name):
    assert three(snugfit.load(name).count()) == COUNTS[name]


@pytest.mark.parametrize("name", [name for name in sorted(COUNTS) if not COUNTS[name][0]])
def test_a_built_in_puzzle_with_no_solution_says_so(name):
    assert "no solution" in snugfit.load(name).title


@pytest.fixture
def fidgety(monkeypatch):
    """Break symmetry as deep as it goes, and split jobs at every chance."""
    monkeypatch.setattr(symmetry, "_WORTH_BREAKING", 0)
    monkeypatch.setattr(cover_work, "SLICE", 100)
    monkeypatch.setattr(schedule, "_BATCH_SECONDS", 0)
    monkeypatch.setattr(pools, "_LEAST_SECONDS", 0)


def agrees_with_brute_force(puzzle, threads):
    every = brute.solutions(puzzle)
    if len(every) > 1500:
        return False
    classes = {
        "none": {solution: solution for solution in every},
        "rotation": brute.classes(puzzle, every, with_mirrors=False),
        "symmetry": brute.classes(puzzle, every, with_mirrors=True),
    }
    sizes = [len(set(each.values())) for each in classes.values()]
    assert three(puzzle.count(threads=threads)) == sizes
    for (up_to, class_of), size in zip(classes.items(), sizes, strict=True):
        listed = [brute.as_set(s.pieces) for s in puzzle.solutions(up_to=up_to, threads=threads)]
        assert len(listed) == len({class_of[solution] for solution in listed}) == size
    return bool(every)


def solvable_among(puzzles, examples, threads):
    """Hold each puzzle against the brute force, and count the different ones with solutions."""
    solvable = set()

    @settings(max_examples=examples)
    @given(puzzles)
    def agrees(puzzle):
        # Different draws often make the same puzzle, which need not pass twice.
        if puzzle not in solvable and agrees_with_brute_force(puzzle, threads):
            solvable.add(puzzle)

    agrees()
    return len(solvable)


def test_random_puzzles():
    assert solvable_among(packings(), examples=200, threads=1) > 60


def test_random_puzzles_split_over_threads(fidgety):
    assert solvable_among(packings(), examples=80, threads=3) > 30


def test_order_and_counts_survive_splitting(monkeypatch):
    puzzle = snugfit.load("pentominoes-4x15")
    calm = list(puzzle.solutions(threads=1))
    monkeypatch.setattr(cover_work, "SLICE", 20_000)
    monkeypatch.setattr(schedule, "_BATCH_SECONDS", 0)
    assert list(puzzle.solutions(threads=4)) == calm
    assert three(puzzle.count(threads=4)) == COUNTS["pentominoes-4x15"]


@given(packings())
def test_random_puzzles_survive_toml(puzzle):
    again = snugfit.loads(puzzle.dumps("toml"))
    assert brute.placements(again) == brute.placements(puzzle)
    assert changed(again, pieces=puzzle.pieces) == puzzle


def test_a_solid_piece_is_never_mirrored():
    screw, mirrored = "##\n#.\n\n.#\n..", "##\n.#\n\n#.\n.."
    assert Packing(screw, {"A": screw}).solve()
    assert Packing(mirrored, {"A": screw}).solve() is None


def test_finishing_from_drawn_pieces():
    puzzle = Packing("aa#\n###", [Piece("D", "1x2", 3)])
    assert puzzle.placed == (("D", ((0, 0, 0), (1, 0, 0))),)
    assert puzzle.count().total == 1


def test_chessboard_colours():
    piece = Piece("D", "2x1", 2, colours="BB")
    assert Packing("2x2", [piece], colours="chessboard").count().total == 0
    assert Packing("2x2", [piece], colours="chessboard", fits={"B": "BW"}).count().total == 2


@pytest.mark.parametrize(
    ("name", "size"),
    {
        "tetrominoes": 5,
        "one-sided-tetrominoes": 7,
        "one-sided-pentominoes": 18,
        "hexominoes": 35,
        "one-sided-hexominoes": 60,
        "tetracubes": 8,
        "pentacubes": 29,
    }.items(),
)
def test_standard_sets(name, size):
    assert len(standard_set(name)) == size


def test_calendar():
    assert snugfit.load("calendar:2026-05-01") == snugfit.load("calendar-may-1")
    assert snugfit.load("calendar:01-25") == snugfit.load("calendar-jan-25")
    assert snugfit.load("calendar") == snugfit.load(f"calendar:{date.today()}")


@pytest.mark.parametrize(
    ("phrase", "reason"),
    [
        ("24 Y in 5x5x5", "the volumes differ: the pieces have 120 cells, and 125 must be filled"),
        ("I, 4 I1 in 3x3", "piece I fits nowhere"),
        ("5 X in 5x5", "no piece can cover row 1, column 1"),
    ],
)
def test_reasons(phrase, reason):
    assert snugfit.load(phrase).unique().reason == reason


def test_too_many_placements_are_refused():
    with pytest.raises(snugfit.InputError, match="too many placements"):
        snugfit.load("50000 Y in 50x50x100").solve()


def test_progress_rises_to_one():
    seen = []
    snugfit.load("bedlam").count(progress=lambda progress: seen.append(progress.fraction))
    assert seen == sorted(seen)
    assert seen[-1] == 1


def test_progress_comes_while_counting_by_remembered_subproblems():
    seen = []
    assert snugfit.load("32 domino in 8x8").count(progress=seen.append).total == 12_988_816
    assert [(each.fraction, each.found) for each in (seen[0], seen[-1])] == [
        (0, 0),
        (1, 12_988_816),
    ]


L, J = [(0, 0), (1, 0), (2, 0), (0, 1)], [(0, 0), (1, 0), (2, 0), (2, 1)]
TOP, BOTTOM = [(0, 0), (1, 0)], [(0, 1), (1, 1)]
DOMINOES = [Piece("D", "2x1", (0, 3))]


@pytest.mark.parametrize(
    ("rule", "puzzle", "pieces"),
    [
        ("uncovered", Packing("2x2", DOMINOES), [("D", TOP)]),
        ("overlap", Packing("2x2", DOMINOES), [("D", TOP), ("D", BOTTOM), ("D", TOP)]),
        ("outside", Packing("2x1", DOMINOES), [("D", TOP), ("D", BOTTOM)]),
        ("shape", Packing("#.\n.#", DOMINOES), [("D", [(0, 0), (1, 1)])]),
        ("piece", Packing("2x1", DOMINOES), [("E", TOP)]),
        ("count", Packing("2x2", {"D": "2x1"}), [("D", TOP), ("D", BOTTOM)]),
        ("count", Packing("2x1", [Piece("D", "2x1", 2)]), [("D", TOP)]),
        ("flip", Packing(J, {"L": L}, flip=False), [("L", J)]),
        ("holes", Packing("##\n++", DOMINOES, max_holes=1), [("D", TOP)]),
        ("colour", Packing("2x1", [Piece("D", "2x1", 1, "BB")], colours="BW"), [("D", TOP)]),
        ("placed", Packing("aa\n##", DOMINOES), [("D", [(0, 0), (0, 1)]), ("D", [(1, 0), (1, 1)])]),
    ],
)
def test_each_rule_alone(rule, puzzle, pieces):
    solution = {"pieces": [{"name": name, "cells": cells} for name, cells in pieces]}
    assert [violation.rule for violation in puzzle.check(solution)] == [rule]


def test_a_wrong_answer_never_escapes(monkeypatch):
    monkeypatch.setattr(Encoding, "decode", lambda *_: ())
    with pytest.raises(snugfit.SnugfitError, match="this is a bug"):
        snugfit.load("soma").solve()


@pytest.fixture
def no_short_search(monkeypatch):
    monkeypatch.setattr(first_solutions, "_FEW_OPTIONS", -1)


@pytest.fixture
def no_sweep(monkeypatch, no_short_search):
    monkeypatch.setattr(counting, "sweep", lambda *_, **__: None)


@pytest.fixture
def check_method(fidgety, caplog):
    """Hold puzzles against the brute force. The log of each solvable one must match `says`."""
    caplog.set_level("INFO", "snugfit")

    def check(puzzles, says):
        solvable = set()

        @settings(max_examples=50)
        @given(puzzles)
        def agrees(puzzle):
            caplog.clear()
            if puzzle not in solvable and agrees_with_brute_force(puzzle, threads=2):
                assert re.search(says, caplog.text, re.DOTALL)
                solvable.add(puzzle)

        agrees()
        assert len(solvable) > 15

    return check


def counted_and_listed_by(method):
    return f"counting with {method}.*trying restarts with {method}"


def test_the_sweep_alone(check_method, monkeypatch):
    monkeypatch.setattr("snugfit.cover.pipeline.work.sweep_budget", lambda *_: Budget(1e18))
    monkeypatch.setattr(counting, "plain_sweep", lambda *_: None)
    check_method(packings(), says="counting with memoisation")


def suits_the_vector_kernel(puzzle):
    """Its masks cannot tell apart two pieces on the same cells, and it branches on needed cells."""
    places = [cells for _, cells in brute.placements(puzzle)]
    are_distinct = len(set(places)) == len(places)
    return are_distinct and all(cells - puzzle.optional for cells in places)


def test_the_vector_kernel_alone(check_method, no_sweep):
    puzzles = packings().filter(suits_the_vector_kernel)
    check_method(puzzles, says=counted_and_listed_by("the vector kernel"))


def test_the_support_kernel_alone(check_method, no_sweep, monkeypatch):
    """It cannot count the uses of an item, which copies and a limit on holes both need."""
    monkeypatch.setattr("snugfit.kernels.cover.select._WORTH_SUPPORTS", 0)
    puzzles = packings(copies=False, optional_cells=False)
    check_method(puzzles, says=counted_and_listed_by("the support kernel"))


def test_the_sparse_engine_alone(check_method, no_sweep, monkeypatch):
    monkeypatch.setattr(vector.Masks, "of", lambda _: None)
    check_method(packings(), says=counted_and_listed_by("the sparse engine"))


def test_listing_without_restarts(check_method, no_sweep, monkeypatch):
    def no_quick_solutions(*_):
        logging.getLogger("snugfit").info("skipping restarts")
        return iter(())

    monkeypatch.setattr(first_solutions.FirstSolutions, "_by_restarts", no_quick_solutions)
    check_method(packings(), says="skipping restarts")


def test_listing_as_if_large(check_method, no_sweep, monkeypatch):
    stackings = first_solutions.stackings

    def logged_stackings(*arguments):
        logging.getLogger("snugfit").info("stacking boxes")
        return stackings(*arguments)

    monkeypatch.setattr(first_solutions, "stackings", logged_stackings)
    monkeypatch.setattr(first_solutions, "_LARGE", 0)
    monkeypatch.setattr(first_solutions, "_MOST_QUICK", 5)
    for phrase in ("6 L3 in 6x3", "2 L4, 2 I2 in 6x2", "4 L3 in 2x2x3"):
        assert agrees_with_brute_force(snugfit.load(phrase), 1)
    check_method(packings(), says="stacking boxes")


def test_no_solvable_puzzle_is_refuted():
    refuted, spared = set(), set()

    @settings(max_examples=300)
    @given(doubtful_packings())
    def is_refuted_rightly(puzzle):
        if impossibility(Encoding(puzzle, Search()), Search()):
            assert not brute.solutions(puzzle)
            refuted.add(puzzle)
        else:
            spared.add(puzzle)

    is_refuted_rightly()
    assert len(refuted) > 30
    assert len(spared) > 30


@pytest.mark.parametrize(
    ("puzzle", "words"),
    [
        (
            snugfit.load("mutilated-chessboard"),
            "cover 31 shaded cells, but they would have to cover 30",
        ),
        (
            snugfit.load("hexominoes in 14x15"),
            "in steps of 2 shaded cells, but they would have to cover 105",
        ),
        (snugfit.load("25 I4 in 10x10"), "shade the cells"),
        (
            Packing("###.###", [Piece("D", "2x1", 3)]),
            "the region of 3 cells at row 1, column 1 is sealed off",
        ),
    ],
)
def test_proofs(puzzle, words):
    assert words in puzzle.unique().reason
    assert puzzle.count().total == 0


@pytest.mark.parametrize(
    ("name", "method"),
    [
        ("pentominoes-6x10", "vector kernel"),
        ("n-cube", "support kernel"),
        ("dominoes-8x8", "memoisation"),
    ],
)
def test_the_method_suits_the_puzzle(name, method, caplog):
    with caplog.at_level("INFO", "snugfit"):
        snugfit.load(name).count()
    assert method in caplog.text


def test_counts_beyond_64_bits():
    fibonacci = [1, 1]
    while len(fibonacci) <= 120:
        fibonacci.append(sum(fibonacci[-2:]))
    assert snugfit.load("120 I2 in 120x2").count().total == fibonacci[120] > 2**64


def test_large_boards():
    assert snugfit.load("200 Y in 10x10x10").unique().status == "multiple"
    holed = [(x, y) for x in range(32) for y in range(32)][1:]
    assert len(Packing(holed, [Piece("L", "L3", 341)]).solve().pieces) == 341
