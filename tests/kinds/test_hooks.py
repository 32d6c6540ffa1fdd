import itertools
import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from oracles import hooks as brute
from running import run
from strategies.grids import hooks_puzzles
from using import changed

import snugfit
from snugfit import Hooks
from snugfit.pencil.hooks.check import VALUE_OF_LINE
from snugfit.pencil.hooks.clues import MEASURE_NAMES
from snugfit.pencil.hooks.measures import MEASURES
from snugfit.pencil.hooks.model import partition

ANSWERS = [158, 17418240, 20736, 6000, 78125, 10000, 2200, 680, 15552, 8400, 1620]
EXAMPLES = [None, 72, 4, 4, 6, 6, 16, 12, 18, 6, 12]
SERIES = {f"hooks-{n}": answer for n, answer in enumerate(ANSWERS, 1)} | {
    f"hooks-{n}-example": answer for n, answer in enumerate(EXAMPLES, 1) if answer
}
LOOSE = {"connected": False, "no_2x2": False, "pentominoes": False}


@pytest.mark.parametrize(("name", "answer"), SERIES.items())
def test_series(name, answer):
    puzzle = snugfit.load(name)
    verdict = puzzle.unique()
    assert verdict
    assert verdict.solutions[0].answer == answer
    assert snugfit.loads(puzzle.dumps()) == puzzle


@pytest.mark.parametrize("name", ["g5_a", "g5_b", "g9_a", "g9_b", "g9_d", "g9_g"])
def test_generated(data, name):
    answers = json.loads((data / "hooks/generated/answers.json").read_text())["puzzles"]
    expected = next(each for each in answers if each["name"] == name)
    solution = snugfit.load(data / f"hooks/generated/{name}.txt").solve()
    assert (solution.answer, list(solution.pentominoes)) == (
        expected["answer"],
        expected["pentominoes"],
    )


@pytest.mark.parametrize("name", MEASURE_NAMES)
@pytest.mark.parametrize(("size", "length"), [(4, 4), (12, 2)])
def test_automaton_agrees_with_evaluator(name, size, length):
    kind, lines = MEASURES[name], list(itertools.product(range(size + 1), repeat=length))
    assert [VALUE_OF_LINE[name](line) for line in lines] == [
        brute.measures(line)[name] for line in lines
    ]
    values = sorted({VALUE_OF_LINE[name](line) for line in lines})
    for target in {*values[:12], *values[:: len(values) // 10 + 1], values[-1] + 1}:
        measure = kind(target, size)
        for line in lines:
            state = measure.start
            for at, digit in enumerate((*line, 0)):
                state = None if state is None else measure.step(state, digit, length - at)
            if VALUE_OF_LINE[name](line) == target:
                assert state is not None, (target, line)
            elif not kind.is_loose:
                assert state is None, (target, line)


def listed(puzzle):
    return sorted((each.digits, each.hooks, each.pentominoes) for each in puzzle.solutions())


@pytest.mark.parametrize("measure", MEASURES)
def test_solution_sets_equal_brute_force(measure):
    solvable = set()

    @settings(max_examples=20)
    @given(hooks_puzzles(measure))
    def agrees(puzzle):
        expected = brute.solutions(puzzle)
        assert listed(puzzle) == expected
        if expected and puzzle.clues:
            solvable.add(puzzle)

    agrees()
    assert len(solvable) >= 3


def test_pentomino_tilings_equal_brute_force():
    puzzle = Hooks(4, no_2x2=False, connected=False, corners="TL")
    expected = brute.solutions(puzzle)
    assert listed(puzzle) == expected
    assert puzzle.count().total == len(expected) > 0


def test_corners_fix_the_partition():
    free = snugfit.load("hooks-11")
    assert changed(free, corners="CENTRE").count().total == 0
    assert changed(free, corners="BR BR BR TR TL TL TL BL").solve().answer == 1620
    assert partition(Hooks(corners="CENTRE").corners)[4][4] == 9


GOOD = snugfit.load("hooks-11-example").solve()
TWO = {"hooks": [[1, 1], [1, 2]]}
THREE = {"hooks": [[1, 1, 1], [1, 2, 2], [1, 2, 3]], "digits": [[2, 0, 2], [0, 3, 3], [0, 3, 1]]}


def relettered(solution, old, new):
    return replace(
        solution, pentominoes=tuple(row.replace(old, new) for row in solution.pentominoes)
    )


@pytest.mark.parametrize(
    ("rule", "puzzle", "solution"),
    [
        ("partition", Hooks(2, **LOOSE), {"hooks": [[1, 1], [2, 2]], "digits": [[2, 2], [0, 1]]}),
        ("corners", Hooks(2, corners="BR", **LOOSE), TWO | {"digits": [[2, 2], [0, 1]]}),
        ("label", Hooks(2, **LOOSE), TWO | {"digits": [[2, 1], [0, 1]]}),
        ("label-count", Hooks(2, **LOOSE), TWO | {"digits": [[2, 0], [0, 1]]}),
        ("label-repeated", Hooks(2, **LOOSE), TWO | {"digits": [[1, 0], [0, 1]]}),
        ("label-size", Hooks(3, label_equals_hook_size=True, **LOOSE), THREE),
        ("connected", Hooks(3, **LOOSE | {"connected": True}), THREE),
        ("2x2", Hooks(3, **LOOSE | {"no_2x2": True}), THREE),
        ("pentomino-cover", Hooks(5), relettered(GOOD, "U", ".")),
        ("pentomino", Hooks(5), relettered(GOOD, "U", "V")),
        ("clue", Hooks(5, ["CELL 1 1 DIGIT 4"]), GOOD),
        ("clue", Hooks(5, ["OUTSIDE TOP 3 F"]), GOOD),
        ("areas", Hooks(5), replace(GOOD, areas=(10,))),
        ("answer", Hooks(5), replace(GOOD, answer=13)),
        (
            "pentomino-sum",
            Hooks(4),
            {
                "hooks": [[1, 1, 1, 1], [1, 2, 2, 2], [1, 2, 3, 3], [1, 2, 3, 4]],
                "digits": [[4, 4, 4, 4], [0, 3, 0, 0], [0, 3, 2, 2], [0, 3, 0, 1]],
                "pentominoes": ["YYYY", ".Y..", ".UUU", ".U.U"],
            },
        ),
    ],
)
def test_each_rule_alone(rule, puzzle, solution):
    assert {found.rule for found in puzzle.check(solution)} == {rule}


def test_a_typing_mistake_is_found():
    text = snugfit.load("hooks-11").dumps().decode() + "CELL 2 2 DIGIT 1\n"
    reason = snugfit.loads(text).unique().reason
    assert "CELL 2 2 DIGIT 1 (line 18)" in reason
    assert reason.count("(line") <= 4


def test_impossible_area():
    assert "21, is no multiple of 5" in Hooks(6).unique().reason


def test_agreed_cells():
    puzzle = Hooks(5, GOOD.puzzle.clues[3:8])
    grids = [solution.digits for solution in puzzle.solutions()]
    agreed = {(x, y) for x in range(5) for y in range(5) if len({g[y][x] for g in grids}) == 1}
    assert set(puzzle.unique().agreed) == agreed


def test_partial_work_and_hints():
    puzzle = GOOD.puzzle
    assert puzzle.check_partial("..4.4\n" + "?????\n" * 4) == []
    assert [v.cells for v in puzzle.check_partial("5.4.4\n" + "?????\n" * 4)] == [((0, 0),)]
    hint = puzzle.hint()
    ((x, y),) = hint.cells
    assert hint.value == GOOD.digits[y][x]
    named = [clue for clue in puzzle.clues if any(n.startswith(f"{clue} ") for n in hint.because)]
    cell = ("CELL", y + 1, x + 1, "DIGIT", hint.value % 5 + 1)
    assert Hooks(5, [*named, cell]).solve() is None


def test_the_hooks_command():
    result = run("hooks", "--promising", "--verbose")
    lines = result.stdout.splitlines()
    headings = ["Region -> Label", "Filled Grid", "Pentomino Placements", "Empty-region areas"]
    assert [line for line in lines if line in headings] == headings
    assert lines[-2:] == ["Answer (product)", "1620"]
    assert "promising candidate 1" in result.stderr
    assert "conflicts" in result.stderr


@pytest.mark.parametrize(("size", "cause"), [("5x9", "is square"), ("5x5x5", "whole number")])
def test_only_a_square_grid_is_generated(size, cause):
    with pytest.raises(snugfit.InputError, match=cause):
        snugfit.generate("hooks", size=size)


def test_an_answer_is_not_read_as_its_first_digits():
    text = str(GOOD).rstrip().removesuffix("12")
    for answer in "12.", "12.0", "12 = 2 x 2 x 3", "12 (2 x 2 x 3)":
        assert GOOD.puzzle.check(text + answer) == []
    for answer in "12.5", "12 x 7", "2 * 2 * 3 = 12":
        with pytest.raises(snugfit.InputError, match="the answer must be a number"):
            GOOD.puzzle.check(text + answer)


def test_regions_that_cannot_share_the_total():
    halves = "EQUAL-REGION-SUMS" + " AAAAABBBB" * 9
    reason = Hooks(9, [halves]).unique(timeout=10).reason
    assert reason == f"the labels add up to 285, which 2 regions cannot share equally: {halves}"
