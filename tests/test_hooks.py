import itertools
import json
import random
from dataclasses import replace

import pytest
from running import run

import snugfit
from snugfit import Hooks
from snugfit.kinds.hooks import check
from snugfit.kinds.hooks.measures import MEASURES
from snugfit.kinds.hooks.partitions import CORNERS, partition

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


@pytest.mark.parametrize("name", MEASURES)
@pytest.mark.parametrize(("size", "length"), [(4, 4), (12, 2)])
def test_automaton_agrees_with_evaluator(name, size, length):
    kind, lines = MEASURES[name], list(itertools.product(range(size + 1), repeat=length))
    values = sorted({kind.of(line) for line in lines})
    for target in {*values[:12], *values[:: len(values) // 10 + 1], values[-1] + 1}:
        measure = kind(target, size)
        for line in lines:
            state = measure.start
            for at, digit in enumerate((*line, 0)):
                state = None if state is None else measure.step(state, digit, length - at)
            if kind.of(line) == target:
                assert state is not None, (target, line)
            elif not kind.is_loose:
                assert state is None, (target, line)


def every_grid(size):
    cells = list(itertools.product(range(size), repeat=2))
    for hooks in map(partition, itertools.product(CORNERS, repeat=size - 1)):
        members = [[(x, y) for x, y in cells if hooks[y][x] == n] for n in range(1, size + 1)]
        for labels in itertools.permutations(range(1, size + 1)):
            for chosen in itertools.product(*map(itertools.combinations, members, labels)):
                filled = {cell: len(each) for each in chosen for cell in each}
                yield (
                    tuple(tuple(filled.get((x, y), 0) for x in range(size)) for y in range(size)),
                    hooks,
                )


@pytest.mark.parametrize("seed", range(24))
def test_solution_sets_equal_brute_force(seed):
    rng, size = random.Random(seed), 3 + (seed % 4 == 0)
    rules = {name: rng.random() < 0.5 for name in ("connected", "no_2x2", "label_equals_hook_size")}
    corners = rng.choices(CORNERS, k=size - 1) if size == 4 or rng.random() < 0.2 else None
    grids = [each for each in every_grid(size) if not corners or each[1] == partition(corners)]
    digits, _ = rng.choice(grids)
    name, row = list(MEASURES)[seed % len(MEASURES)], rng.randrange(size)
    value = MEASURES[name].of(digits[row][::-1])
    clues = [("OUTSIDE", "RIGHT", row + 1, name, value)] * bool(value)
    puzzle = Hooks(size, clues, corners=corners, pentominoes=False, **rules)
    candidates = (puzzle._solution(*each, ["." * size] * size) for each in grids)
    expected = [(s.digits, s.hooks) for s in candidates if not any(check.violations(puzzle, s))]
    assert sorted((s.digits, s.hooks) for s in puzzle.solutions()) == sorted(expected)


def test_pentomino_tilings_equal_brute_force():
    puzzle, expected = Hooks(4, no_2x2=False, connected=False, corners="TL"), set()
    for digits, hooks in (each for each in every_grid(4) if each[1] == partition(puzzle.corners)):
        filled = [(x, y) for y in range(4) for x in range(4) if digits[y][x]]
        for rest in itertools.combinations(filled[1:], 4):
            halves = [filled[0], *rest], [cell for cell in filled[1:] if cell not in rest]
            if sum(digits[y][x] for x, y in halves[0]) % 5 == 0:
                outlines = [check._outline(half) for half in halves]
                names = [c for o in outlines for c in "FILNPTUVWXYZ" if o in check._outlines(c)]
                if len(set(names)) == 2:
                    expected.add((digits, hooks, frozenset(halves[0])))
    assert puzzle.count().total == len(expected) > 0


def test_corners_fix_the_partition():
    free = snugfit.load("hooks-11")
    assert free._changed(corners="CENTRE").solve() is None
    assert free._changed(corners="BR BR BR TR TL TL TL BL").solve() == free.solve()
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
