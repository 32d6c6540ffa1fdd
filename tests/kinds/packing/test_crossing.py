"""Every question and option, with every feature of a puzzle, against a brute force."""

import json
from collections import Counter
from functools import cache
from itertools import count, islice, product
from pathlib import Path
from random import Random

import pytest
from distributed import Client
from oracles.packing import as_set
from oracles.questions import Truth

import snugfit
from snugfit import InputError, Packing, Piece
from snugfit.cover.pipeline import counting, sorting
from snugfit.interlock.assemble import first_number
from snugfit.packing.search import first_solutions

FEATURES = {
    "flat": lambda: ("4x2", "I2 I3 L3 L4", {}),
    "one-sided": lambda: ("4x2", "I1 L3 L4 J4 S4", {"flip": False}),
    "solid": lambda: ("2x2x2", "I2 L3 A4 B4 O4 I1", {}),
    "hex": lambda: ("hexagon 2", "monohexes dihexes trihexes", {"grid": "hex"}),
    "triangle": lambda: ("triangle 3", "moniamonds diamonds triamonds", {"grid": "triangle"}),
    "optional": lambda: ("+##+\n####", "I2 L3 T4 O4", {}),
    "colours": lambda: ("4x2", "I2 L3 I3 L4", {"colours": "chessboard"}),
    "placed": lambda: ("3x3", "I1 I2 L3 I3", {"placed": [("I1", [(1, 1)])]}),
    "wrap": lambda: ("4x2", "I2 I3 L3 O4", {"wrap": "x"}),
    "container": lambda: ("2x2x2", "I2 L3 O4 A4 I1", {"opening": {"top": "2x1"}}),
    "narrow container": lambda: ("3x1x2", "I1 I2 L3", {"opening": {"top": ".#"}}),
    "open container": lambda: ("3x2x1", "I1 I2 L3 I3", {"opening": {"top": "##.\n##."}}),
}
CELLS = list(product(FEATURES, ("none", "slides"), (False, True)))
# Jobs know nothing of a puzzle's features, so a few of those will do for the long runs.
LONG_RUNS = {
    "one-sided": ["checkpoint"],
    "solid": ["checkpoint"],
    "container": ["checkpoint", "cluster"],
}
every_cell = pytest.mark.parametrize(
    ("cell", "long_run"),
    [(cell, run) for cell in CELLS for run in ["plain", *LONG_RUNS.get(cell[0], ())]],
    indirect=True,
    ids=str,
)
every_feature = pytest.mark.parametrize(
    ("feature", "moves"), [cell[:2] for cell in CELLS if cell[2] and cell[:2] != ("wrap", "slides")]
)
every_run = pytest.mark.parametrize("long_run", ["plain", "checkpoint", "cluster"], indirect=True)


@cache
def truth_of(feature):
    """Of the first seeded choice of copies that has some solutions, but not too many to judge."""
    target, names, rules = FEATURES[feature]()
    grid = rules.get("grid", "square")
    kinds = Packing(target, names.replace(" ", ", "), grid=grid).pieces
    if "colours" in rules:
        kinds = [kinds[0], kinds[1].changed(colours={kinds[1].cells[0]: "B"}), *kinds[2:]]
    for seed in range(100):
        random = Random(f"{feature} {seed}")
        ranges = [(0, 2), (0, 1), (1, 2), (0, 4)]
        pieces = [piece.with_count(*random.choice(ranges)) for piece in kinds]
        puzzle = Packing(target, pieces, **rules)
        counts = puzzle.count()
        has_both_sorts = not puzzle.opening or 0 < counts.assemblable < counts.up_to_symmetry
        if 4 <= counts.total <= 100 and has_both_sorts and puzzle.solve(symmetric=True):
            return Truth(puzzle, [4] if puzzle.wrap else ())
    raise AssertionError(f"no choice of copies suits {feature}")


@pytest.fixture(scope="module")
def client():
    local = {"host": "127.0.0.1", "protocol": "tcp://", "dashboard_address": "127.0.0.1:0"}
    with Client(processes=False, n_workers=1, set_as_default=False, **local) as started:
        yield started


@pytest.fixture
def long_run(request, tmp_path, monkeypatch):
    """Options for a question. Small puzzles are kept from the shortcuts that need no jobs."""
    if request.param == "plain":
        return dict
    monkeypatch.setattr(first_solutions, "_FEW_OPTIONS", -1)
    monkeypatch.setattr(counting.Counting, "_counted", lambda *_: None)
    monkeypatch.setattr(sorting, "QUICK_TRY", 0)
    if request.param == "cluster":
        cluster = request.getfixturevalue("client")
        return lambda: {"cluster": cluster}
    numbers = count()
    return lambda: {"checkpoint": tmp_path / f"{next(numbers)}.db"}


@pytest.fixture
def cell(request):
    """The truth, and the options. A refusal must be one that the docs list."""
    feature, moves, symmetric = request.param
    truth = truth_of(feature)
    if feature == "wrap" and moves != "none":
        with pytest.raises(InputError, match="target that wraps"):
            truth.puzzle.count(moves=moves)
        assert (
            "target that wraps"
            in (Path(__file__).parents[3] / "docs/reference/questions.md").read_text()
        )
        moves = "none"
    return truth, {"moves": moves, "symmetric": symmetric}


def sets_of(solutions):
    return [as_set(each.pieces) for each in solutions]


def twice(ask, options):
    """With a checkpoint, the second answer comes from what the first has saved."""
    first = ask(**options)
    assert "checkpoint" not in options or ask(**options) == first
    return first


@every_cell
def test_counts(cell, long_run):
    truth, options = cell
    fillings, kept = truth.solutions(symmetric=options["symmetric"]), truth.solutions(**options)
    for by in (None, "pieces"):
        counts = twice(truth.puzzle.count, {"by": by, **options, **long_run()})
        assert [counts.total, counts.up_to_rotation, counts.up_to_symmetry] == truth.counts(
            fillings
        )
        if options["moves"] != "none":
            assembled = [
                counts.assemblable_total,
                counts.assemblable_up_to_rotation,
                counts.assemblable,
            ]
            assert (assembled, counts.levels) == (truth.counts(kept), truth.levels(kept))
    assert sum(row.total for row in counts.groups) == len(fillings)
    assert (
        sum(row.up_to_symmetry for row in counts.groups if not row.image_of)
        == counts.up_to_symmetry
    )
    for row in counts.groups:
        own = {each for each in fillings if Counter(name for name, _ in each) == row.pieces}
        assert [row.total, row.up_to_rotation, row.up_to_symmetry] == truth.counts(own)
        assert row.levels == (None if options["moves"] == "none" else truth.levels(own & kept))


@every_cell
def test_listings(cell, long_run, tmp_path):
    truth, options = cell
    kept, puzzle = truth.solutions(**options), truth.puzzle
    for up_to in ("none", "symmetry"):
        path = tmp_path / f"{up_to}.jsonl"
        puzzle.save_solutions(path, up_to=up_to, **options, **long_run())
        saved = [puzzle.solution_from_json(json.loads(line)["solution"]) for line in path.open()]
        more = long_run()
        list(islice(puzzle.solutions(up_to=up_to, **options, **more), 1))  # as with --limit
        for listed in (saved, puzzle.solutions(up_to=up_to, **options, **more)):
            found = Counter(truth.class_of(each, up_to) for each in sets_of(listed))
            assert found == Counter(truth.classes(kept, up_to))
    status = ["unsolvable", "unique", "multiple"][min(2, len(truth.classes(kept)))]
    assert puzzle.unique(**options, **long_run()).status == status
    if options["moves"] != "none":
        levels = list(map(first_number, puzzle.solutions(hardest=True, **options, **long_run())))
        assert levels == sorted(truth.levels(kept).elements(), reverse=True)


@every_cell
def test_estimates(cell, long_run):
    truth, options = cell
    estimate = truth.puzzle.estimate(**options, **long_run())
    assert estimate.total == len(truth.solutions(symmetric=options["symmetric"]))
    assembled = len(truth.classes(truth.solutions(**options)))
    assert estimate.assemblable == (None if options["moves"] == "none" else assembled)


@every_cell
def test_draws_are_solutions_and_follow_the_seed(cell, long_run):
    truth, options = cell

    def drawn(**more):
        return sets_of(islice(truth.puzzle.solutions(random=True, seed=1, **options, **more), 5))

    kept, first = truth.solutions(**options), twice(drawn, long_run())
    assert set(first) <= kept and len(first) == (5 if kept else 0)


@pytest.mark.parametrize("up_to", ["none", "symmetry"])
@pytest.mark.parametrize("symmetric", [False, True])
@pytest.mark.parametrize("is_sparse", [False, True])
def test_draws_that_assemble_are_uniform(up_to, symmetric, is_sparse, monkeypatch):
    if is_sparse:
        monkeypatch.setattr("snugfit.cover.pipeline.drawing.Diagram.of", lambda *_: None)
    truth = Truth(Packing("3x1x2", "0-2 I1, 0-3 I2, 0-1 L3", opening={"top": ".#"}))
    classes = truth.classes(truth.solutions("slides", symmetric), up_to)
    draws = truth.puzzle.solutions(random=True, seed=2, up_to=up_to, symmetric=symmetric)
    seen = Counter(
        truth.class_of(each, up_to) for each in sets_of(islice(draws, 60 * len(classes)))
    )
    assert set(seen) == classes and len(classes) > 1
    assert all(30 < times < 90 for times in seen.values())


@every_feature
def test_check(feature, moves):
    truth = truth_of(feature)
    kept = truth.solutions(moves)
    for filling in sorted(truth.fillings, key=lambda each: sorted(map(str, each)))[:40]:
        pieces = [{"name": name, "cells": list(cells)} for name, cells in filling]
        faults = truth.puzzle.check({"pieces": pieces}, moves=moves)
        assert (not faults) == (filling in kept or len(filling) == 1)


@every_feature
def test_hints(feature, moves):
    truth, random = truth_of(feature), Random(0)
    kept, placed = truth.solutions(moves), as_set(truth.puzzle.placed)
    for filling in random.sample(
        sorted(truth.fillings, key=lambda each: sorted(map(str, each))), 4
    ):
        own = sorted(filling - placed, key=str)
        position = {*placed, *random.sample(own, random.randint(0, len(own)))}
        pieces = [{"name": name, "cells": list(cells)} for name, cells in position]
        hint = truth.puzzle.hint(json.dumps({"pieces": pieces}), moves=moves)
        completions = [each for each in kept if position <= each]
        assert (hint.status != "unsolvable") == bool(completions)
        if hint:
            keeping = [each for each in completions if (hint.value, frozenset(hint.cells)) in each]
            assert keeping and hint.completions == len(completions)
            assert not hint.forced or keeping == completions


@pytest.mark.parametrize("cells", [False, True])
@every_feature
def test_most(feature, moves, cells, tmp_path):
    puzzle = truth_of(feature).puzzle
    pieces = [piece.with_count(0, 1) for piece in puzzle.pieces[:4]]
    puzzle = puzzle.changed(pieces=pieces, fill=False)
    truth = Truth(puzzle, [4] if puzzle.wrap else ())

    def worth(solution):
        return sum(len(own) if cells else 1 for _, own in solution)

    ranked = sorted(truth.fillings, key=worth, reverse=True)
    best = next(each for each in ranked if moves == "none" or not each or truth.level(each))
    options = {"cells": cells, "moves": moves, "checkpoint": tmp_path / "most.db"}
    for _ in range(2):
        found = puzzle.most(**options)
        assert worth(found.solution.pieces) == found.at_most == worth(best)


@every_run
def test_the_smallest_box_that_can_be_put_together(long_run):
    ring = "###\n#.#\n###"
    cage = Piece("C", f"{ring}\n\n###\n#.#\n###\n\n###\n###\n###")
    closed = cage.changed(shape=[*cage.cells, (1, 1, 0)])
    cubes = Piece("I", "I1", (1, 10))
    assert snugfit.smallest([closed, cubes], solid=True, **long_run()).box == "3x3x3"
    options = {"solid": True, "assemble": True}
    assert snugfit.smallest([cage, cubes], **options, **long_run()).box == "3x3x3"
    more = long_run()
    assert not snugfit.smallest([closed, cubes], **options, **more)
    assert not snugfit.smallest([closed, cubes], **options, **more)


@every_run
def test_an_exact_cover_is_drawn_from(long_run, monkeypatch):
    puzzle = snugfit.loads(snugfit.load("any I2 in 4x2").dumps("dlx"), "cover")
    every = {each.options for each in puzzle.solutions(**long_run())}
    for _ in ("dense", "sparse"):
        draws = islice(puzzle.solutions(random=True, seed=0, **long_run()), 500)
        seen = Counter(each.options for each in draws)
        assert set(seen) == every and all(70 < times < 130 for times in seen.values())
        monkeypatch.setattr("snugfit.cover.pipeline.drawing.Diagram.of", lambda *_: None)


@every_run
def test_the_most_in_a_long_run(long_run, monkeypatch):
    monkeypatch.setattr("snugfit.kernels.filling.optimiser._WORTH_SHORTCUT", 0)
    monkeypatch.setattr("snugfit.kernels.filling.optimiser.Optimiser._anneal", lambda *_: None)
    monkeypatch.setattr("snugfit.kernels.filling.optimiser.Optimiser._prove", lambda *_: None)
    # With those two gone, a tight packing, or else the cluster's annealing, must reach the bound.
    for phrase, pieces in [("any Y inside 10x5", 10), ("any L3 inside 5x5", 8)]:
        assert snugfit.load(phrase).most(**long_run()).pieces == pieces
    if "cluster" in (options := long_run()):
        monkeypatch.setattr("snugfit.packing.optimise.shortcuts._FEW_HOLES", -1)
        assert snugfit.load("any T4 inside 5x5").most(**options).pieces == 5
    monkeypatch.undo()
    assert truth_of("container").puzzle.most(cells=True, **long_run()).cells == 8
