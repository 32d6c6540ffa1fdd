import tomllib
from datetime import date
from pathlib import Path

import brute_packing as brute
import pytest

import snugfit
from snugfit import Packing, Piece
from snugfit.core.search import Search
from snugfit.engines.cover import dense, symmetry
from snugfit.geometry.shapes import standard_set
from snugfit.kinds.packing import solve
from snugfit.kinds.packing.encode import Encoding
from snugfit.kinds.packing.proofs import impossibility
from snugfit.runs import counting, cover_work, pools, schedule

COUNTS = tomllib.loads((Path(__file__).parent / "data/packing_counts.toml").read_text())
SLOW = {"bedlam", "tetris-cube", "y-pentominoes-15x15", "conway-blocks-in-a-box"}


def three(count):
    return [count.total, count.up_to_rotation, count.up_to_symmetry]


@pytest.mark.parametrize("name", sorted(COUNTS.keys() - SLOW))
def test_known_counts(name):
    assert three(snugfit.load(name).count()) == COUNTS[name]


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


@pytest.mark.parametrize("first_seed", range(0, 200, 50))
def test_random_puzzles(first_seed):
    seeds = range(first_seed, first_seed + 50)
    assert sum(agrees_with_brute_force(brute.random_puzzle(seed), 1) for seed in seeds) > 25


def test_random_puzzles_split_over_threads(fidgety):
    assert (
        sum(agrees_with_brute_force(brute.random_puzzle(seed), 3) for seed in range(200, 260)) > 30
    )


def test_order_and_counts_survive_splitting(monkeypatch):
    puzzle = snugfit.load("pentominoes-4x15")
    calm = list(puzzle.solutions(threads=1))
    monkeypatch.setattr(cover_work, "SLICE", 20_000)
    monkeypatch.setattr(schedule, "_BATCH_SECONDS", 0)
    assert list(puzzle.solutions(threads=4)) == calm
    assert three(puzzle.count(threads=4)) == COUNTS["pentominoes-4x15"]


def test_random_puzzles_survive_toml():
    for seed in range(100):
        puzzle = brute.random_puzzle(seed)
        again = snugfit.loads(puzzle.dumps("toml"))
        assert brute.placements(again) == brute.placements(puzzle)
        assert again._changed(pieces=puzzle.pieces) == puzzle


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
        (None, 0),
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
    monkeypatch.setattr(Encoding, "decode", lambda self, options: ())
    with pytest.raises(snugfit.SnugfitError, match="this is a bug"):
        snugfit.load("soma").solve()


@pytest.mark.parametrize(
    "method", ["sweep", "vectors", "support", "sparse", "no restarts", "as if large"]
)
def test_each_method_alone(method, monkeypatch, fidgety):
    if method == "sweep":
        monkeypatch.setattr(counting, "sweep_effort", lambda *_: 1e18)
    else:
        monkeypatch.setattr(counting, "sweep", lambda *_: None)
    if method == "support":
        monkeypatch.setattr("snugfit.engines.cover.select._WORTH_SUPPORTS", 0)
    if method == "sparse":
        monkeypatch.setattr(dense.Layout, "of", lambda _: None)
    if method == "no restarts":
        monkeypatch.setattr(solve, "_quick_solutions", lambda *_: iter(()))
    if method == "as if large":
        monkeypatch.setattr(solve, "_LARGE", 0)
        monkeypatch.setattr(solve, "_MOST_QUICK", 5)
        for phrase in ("6 L3 in 6x3", "2 L4, 2 I2 in 6x2", "4 L3 in 2x2x3"):
            assert agrees_with_brute_force(snugfit.load(phrase), 1)
    assert (
        sum(agrees_with_brute_force(brute.random_puzzle(seed), 2) for seed in range(300, 330)) > 15
    )


def test_no_solvable_puzzle_is_refuted():
    refuted = 0
    for seed in range(300):
        puzzle = brute.random_puzzle(seed)
        cells = sorted(puzzle.target)
        puzzle = puzzle._changed(
            target=cells[seed % 2 :: 1 + seed % 3 // 2], optional=(), placed=(), colours=None
        )
        if impossibility(Encoding(puzzle, Search()), Search()):
            refuted += 1
            assert not brute.solutions(puzzle)
    assert 30 < refuted < 270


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
        ("dominoes-8x8", "remembered"),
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
