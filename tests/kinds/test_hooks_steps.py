"""Hints and explanations for Hooks. The SAT solver judges every step."""

import random
import re

import pytest

import snugfit
from snugfit import Hooks
from snugfit.core.errors import Stopped
from snugfit.core.search import Search
from snugfit.geometry.cells import squares
from snugfit.pencil import FILLED
from snugfit.pencil.hooks.clues import FIRST_PENTOMINO, MEASURE_NAMES, REGIONS, name_of
from snugfit.pencil.hooks.generate import true_clues
from snugfit.pencil.hooks.measures import printed_cells
from snugfit.pencil.hooks.solution_text import rows_showing
from snugfit.pencil.hooks.solve import HooksEncoding
from snugfit.pencil.hooks.tutor.board import blank_board
from snugfit.pencil.hooks.tutor.tutor import HooksTutor, known_hooks, rules_for
from snugfit.pencil.hooks.views import HooksView
from snugfit.pencil.tutor import reasoner
from snugfit.pencil.tutor.arguments import ArgumentSearch, Propagator
from snugfit.text.styled import plain

EXAMPLES = [f"hooks-{number}-example" for number in range(2, 12)]
KINDS = [*MEASURE_NAMES, FIRST_PENTOMINO, "DIGIT", "NEIGHBOUR-SUM", REGIONS]


def assert_forced(puzzle, steps, start):
    """Each step follows from the marks before it and the clues that it names."""
    encoding = HooksEncoding(puzzle, Search())
    premises = {name_of(clue): encoding.formula.new() for clue in puzzle.clues}
    for clue in puzzle.clues:
        encoding.add(clue, premises[name_of(clue)])
    digit, marks = encoding.grid.digit, dict(start)
    for step in steps:
        given = [-digit[c][0] if m == FILLED else digit[c][m] for c, m in marks.items()]
        given += [premises[name] for name in step.because]
        assert step.marks
        assert not re.search("OUTSIDE|CELL|impossible", step.message)
        for cell, value in step.marks:
            assert marks.get(cell, FILLED) == FILLED
            assert cell not in printed_cells(puzzle)
            assert encoding.formula.solve([*given, -digit[cell][value]]) is None, step.message
        marks |= dict(step.marks)


def random_case(seed):
    """A small puzzle, often with several solutions, and a few true marks."""
    rng = random.Random(seed)
    solution = None
    while solution is None:
        size = rng.choice([1, 2, 3, 4, 4, 4, 5, 5, 5])
        switches = ("label_equals_hook_size", "connected", "no_2x2", "pentominoes")
        rules = {name: rng.random() < 0.6 for name in switches}
        corners = [rng.choice(["TL", "TR", "BL", "BR"]) for _ in range(size - 1)]
        solution = Hooks(size, corners=corners, **rules).solve()
    clues = true_clues(solution, set(rng.sample(KINDS, 4)), rng)
    clues = rng.sample(clues, min(len(clues), rng.randint(2, 3 * size)))
    puzzle = Hooks(size, clues, corners=corners if rng.random() < 0.2 else None, **rules)
    cells = rng.sample(squares(size, size), rng.randint(0, size))
    marks = {(x, y): solution.digits[y][x] for x, y in cells}
    return puzzle, {c: FILLED if m and rng.random() < 0.4 else m for c, m in marks.items()}


@pytest.mark.parametrize("name", [*EXAMPLES, "hooks-1"])
def test_every_step_of_the_catalogue_is_forced(name):
    puzzle = snugfit.load(name)
    explanation = puzzle.explain()
    assert explanation.status == "explained"
    assert sum(step.rule == "search" for step in explanation.steps) <= 1
    assert_forced(puzzle, explanation.steps, {})


@pytest.mark.parametrize("seed", range(30))
def test_every_step_of_a_random_puzzle_is_forced(seed):
    puzzle, marks = random_case(seed)
    explanation = puzzle.explain(plain(rows_showing(puzzle, marks)))
    assert explanation.start == marks
    assert_forced(puzzle, explanation.steps, marks)


def test_hints_alone_solve_a_puzzle_without_recalling_anything():
    puzzle, grid = snugfit.load("hooks-10-example"), None
    while hint := puzzle.hint(grid):
        assert all(part.rule != "known" for part in hint.step.chain)
        assert_forced(puzzle, [hint.step], hint.start)
        grid = plain(HooksView().hint_rows(puzzle, hint))
    assert hint.message == "No hint: every cell is marked."
    assert puzzle.read_solutions(grid) == [puzzle.solve()]


SIZED = {"label_equals_hook_size": True, "corners": "TL"}
# By rule: the puzzle's settings, the marks on a 4x4 grid, and something that the rule says.
CASES = {
    "2x2": ({}, "44?? 4??? ???? ????", "r2c2 is empty"),
    "full-hook": (SIZED, "4444 ???? ???? ????", "r2c1, r3c1 and r4c1 are empty"),
    "exhausted-hook": (SIZED, "???? .??? .??? .???", "r1c1, r1c2, r1c3 and r1c4 are 4"),
    "in-hook": (SIZED, "???? ???? ???? ????", "r4c4 is 1 or empty"),
    "clue": ({"clues": ["OUTSIDE LEFT 1 SUM 7"]}, "4..? ???? ???? ????", "r1c4 is 3"),
    "label-done": ({}, "22?? ???? ???? ????", "r4c4 are not 2"),
    "cut-off": ({}, "?.4? .??? ???? ????", "r1c1 is empty"),
    "one-hook": ({}, "???4 ???? ???? 44??", "the 4x4 hook bends at r4c4 (bottom right)"),
    "label-once": ({}, "???? ???? ???? ????", "1x1 hooks cannot have the label 4"),
    "label": ({"corners": "TL"}, "3??? ???? ???? ????", "the 4x4 hook has the label 3"),
    "bend": ({}, "4??3 ???? ???? ????", "bends at r4c1 (bottom left) or r4c4 (bottom right)"),
    "hook-size": ({}, "???? ???? ???? ????", "the 2x2 hook has the label 2 or 3"),
    "connection": ({}, "4?4? .??? ???? ????", "r1c2 is filled"),
    "label-pair": ({}, "???? ???? ???? ????", "4x4 and 1x1 hooks has the label 1 or 4"),
    "reach": ({}, "4??4 ???? ???? ????", "are not 4"),
    "few-ways": ({"clues": ["OUTSIDE LEFT 1 SUM 14"]}, "4??? ???? ???? ????", "r1c2 and r1c3"),
    "pentomino-clue": ({"clues": ["OUTSIDE LEFT 4 L"]}, ".... .... 4... ????", "r4c4"),
    "pentomino": ({}, "??.? ..?? ???? ????", "r1c1 is empty"),
}


@pytest.mark.parametrize("name", [rule.name for rule in HooksTutor.rule_classes])
def test_an_example_of_each_rule(name):
    settings, rows, expected = CASES[name]
    puzzle, rows = Hooks(4, **settings), rows.replace(".", "0").split()
    marks = {(x, y): int(rows[y][x]) for x, y in squares(4, 4) if rows[y][x] != "?"}
    board = blank_board(puzzle).marked(marks)
    if name == "label-once":
        board = board.replaced(board.grid.label_of(4), 1 << 4)
    if name == "label-pair":
        for side in 2, 3:
            board = board.replaced(board.grid.label_of(side), 1 << 2 | 1 << 3)
    said = []
    for rule in (rule for rule in rules_for(puzzle) if rule.name == name):
        removed = {u: ~left for u, left in rule.allows(board).items() if board.options[u] & ~left}
        if removed:
            assert rule.reason(board, removed).words
            said.append(board.without(removed.items()).describe(removed))
    assert any(expected in words for words in said), said


def test_what_if_is_told_from_supposition_to_contradiction():
    step = snugfit.load("hooks-9-example").hint().step
    assert step.rule == "what-if"
    assert re.search(r"Suppose that (r\dc\d) is (?s:.*) That cannot be, so \1 is", step.message)
    nudge, *parts = step.message.splitlines()
    assert nudge == "Look at r4c4."
    assert parts == [f"({n}) {part.message}" for n, part in enumerate(step.chain, 1)]


def test_a_hint_takes_no_detours():
    chain = snugfit.load("hooks-11").hint().step.chain
    rules = ["one-hook", "hook-size", "label", "label-pair", "clue", "in-hook"]
    assert sorted(part.rule for part in chain) == sorted(rules)
    assert "cannot reach the 4 at r2c4 or the 5 at r1c5" in " ".join(p.message for p in chain)


def test_dots_for_undecided_cells_are_explained():
    puzzle = snugfit.load("hooks-11-example")
    assert "In a grid, ? is undecided" in puzzle.hint("....4\n..3..\n32.5.\n..1..\n....4").message
    assert puzzle.hint("____4\n__3__\n32.5_\n_\u25a01__\n____4").start[1, 3] == FILLED


def test_one_step_gives_all_the_cells_that_its_reason_decides():
    step = Hooks(4, ["OUTSIDE LEFT 1 CONCAT-PRODUCT 4321"], pentominoes=False).hint().step
    assert dict(step.marks) == {(0, 0): 4, (1, 0): 3, (2, 0): 2, (3, 0): 1}


def test_the_solver_s_steps_are_forced_and_do_not_depend_on_the_clock(monkeypatch):
    monkeypatch.setattr(HooksTutor, "_step_by_rules", lambda *_: None)
    puzzle = snugfit.load("hooks-11-example")
    steps = puzzle.explain().steps
    assert_forced(puzzle, steps, {})
    monkeypatch.setattr(reasoner, "SIDE_SECONDS", 0)
    assert puzzle.explain().steps == steps


@pytest.mark.parametrize(
    ("name", "grade"),
    [
        ("hooks-10-example", "medium"),
        ("hooks-9-example", "medium"),
        ("hooks-6-example", "easy"),
        ("hooks-2-example", "hard"),
    ],
)
def test_grades(name, grade):
    assert snugfit.load(name).explain().grade == grade


def test_a_picture_shows_the_hooks_that_are_known():
    puzzle = snugfit.load("hooks-10-example")
    solution, hint = puzzle.solve(), puzzle.hint()
    marks = {(x, y): solution.digits[y][x] for x, y in squares(5, 5)}
    assert known_hooks(puzzle, {}) == {}
    assert known_hooks(puzzle, marks) == {(x, y): solution.hooks[y][x] for x, y in marks}
    assert HooksView().hint_picture(puzzle, hint).shapes


def test_the_tutor_gives_up_on_a_large_blank_grid_and_stops_on_time():
    puzzle = Hooks(20, ["OUTSIDE LEFT 3 SUM-OF-RUN-PRODUCTS 123456"], pentominoes=False)
    rules, board = list(rules_for(puzzle)), blank_board(puzzle)
    truth = dict.fromkeys(board.grid.cells, 0)
    assert ArgumentSearch(rules, Propagator(Search()), board, (), truth).shortest() is None
    with pytest.raises(Stopped):
        ArgumentSearch(rules, Propagator(Search(timeout=0)), board, (), truth).shortest()
