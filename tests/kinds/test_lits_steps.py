import json
from collections import Counter

import pytest
from hypothesis import given, settings
from oracles import lits as brute
from running import run, run_json
from strategies.grids import lits_boards

import snugfit
from snugfit import Lits
from snugfit.core.search import Search
from snugfit.pencil.lits.board import Board
from snugfit.pencil.lits.solve import LitsEncoding
from snugfit.pencil.lits.tutor import tutor

EXAMPLE = snugfit.load("lits-example")


def assert_each_step_is_forced(puzzle, steps):
    board, search = Board(puzzle, Search()), Search()
    encoding = LitsEncoding(board, search)
    for step in steps:
        shaded = [(encoding.shaded[board.number(cell)], value) for cell, value in step.marks]
        literals = [literal if value == "shaded" else -literal for literal, value in shaded]
        assert literals
        for literal in literals:
            assert encoding.formula.solve([-literal]) is None, step
        for literal in literals:
            encoding.formula.add([literal])


def grid_of(puzzle, marks):
    symbols = {"shaded": "#", "unshaded": ".", None: "?"}
    rows = range(puzzle.height)
    return "\n".join(
        " ".join(symbols[marks.get((x, y))] for x in range(puzzle.width)) for y in rows
    )


def test_steps_decide_just_what_all_solutions_agree_on():
    statuses = Counter()

    @settings(max_examples=120)
    @given(lits_boards())
    def agrees(puzzle):
        grids, explanation = brute.solutions(puzzle), puzzle.explain()
        statuses[explanation.status] += 1
        assert explanation.status == ["unsolvable", "explained", "multiple"][min(len(grids), 2)]
        cells = [cell for cells in puzzle.cells_by_region.values() for cell in cells]
        seen = {
            (x, y): {"unshaded" if g[y][x] == "." else "shaded" for g in grids} for x, y in cells
        }
        marks = [mark for step in explanation.steps for mark in step.marks]
        assert sorted(marks) == sorted((c, *seen[c]) for c in cells if len(seen[c]) == 1)
        if grids:
            assert_each_step_is_forced(puzzle, explanation.steps)

    agrees()
    assert min(statuses["multiple"], statuses["unsolvable"]) > 3


@pytest.mark.parametrize("seed", range(6))
def test_larger_boards_that_may_be_ambiguous(seed):
    made = snugfit.generate("lits", "7x7", seed)
    solution = made.solve()
    # Handing an unshaded cell to the region on its left keeps this solution, and may add others.
    rows = [list(row) for row in made.regions]
    for y in range(seed % 2, 7, 2):
        for x in range(1, 7):
            if solution.grid[y][x] == ".":
                rows[y][x] = rows[y][x - 1]
    puzzle = Lits(rows)
    explanation = puzzle.explain()
    assert bool(explanation) == bool(puzzle.unique())
    assert_each_step_is_forced(puzzle, explanation.steps)


def test_a_sample_of_the_corpus(data):
    rules = set()
    for line in (data / "lits/corpus.jsonl").read_text().splitlines()[3::10]:
        entry = json.loads(line)
        regions = [[label or None for label in row] for row in entry["regions"]]
        puzzle = Lits(regions, [[cell[::-1] for cell in wall] for wall in entry.get("walls", ())])
        explanation = puzzle.explain()
        assert explanation.status == "explained"
        assert_each_step_is_forced(puzzle, explanation.steps)
        rules |= {step.rule for step in explanation.steps}
    assert rules == {"overlap", "2x2", "same-shape", "neighbour", "isolation", "what-if"}


@pytest.mark.parametrize(
    ("regions", "grid", "rule", "message"),
    [
        (["aaaaa"], None, "overlap", "2 ways, and in all of them r1c2, r1c3 and r1c4 are shaded"),
        (EXAMPLE.regions, "##????\n#?????\n#????#\n?????#\n###??#\n#????#", "2x2", "Shading r2c2"),
    ],
)
def test_the_words_of_a_rule(regions, grid, rule, message):
    step = Lits(regions).hint(grid).step
    assert step.rule == rule
    assert message in step.message


@pytest.mark.parametrize("grade", ["easy", "medium", "hard"])
def test_a_generated_board_needs_the_rules_of_its_grade(grade):
    puzzle = snugfit.generate("lits", "6x6", 1, grade)
    explanation = puzzle.explain()
    assert explanation.grade == grade
    assert any(step.rule in ("what-if", "search") for step in explanation.steps) == (
        grade == "hard"
    )


def test_a_hint_is_the_next_step_from_any_marks():
    puzzle, marks = snugfit.generate("lits", "6x6", 1, "hard"), {}
    for step in puzzle.explain().steps:
        grid = grid_of(puzzle, marks)
        hint = puzzle.hint(grid)
        assert hint.step == puzzle.explain(grid).steps[0]
        assert hint.step.rule == step.rule
        assert ((*hint.cells, hint.value)) == hint.step.marks[0]
        marks |= dict(step.marks)
    assert puzzle.hint(grid_of(puzzle, marks)).status == "none"


def test_a_what_if_is_told_link_by_link():
    steps = snugfit.generate("lits", "6x6", 1, "hard").explain().steps
    step = next(step for step in steps if step.rule == "what-if")
    first, *links, last = step.message.splitlines()
    assert first.startswith("What if r") and last.startswith("That is a dead end, so")
    assert links == [f"({n}) {link.message}" for n, link in enumerate(step.chain, 1)]


def test_the_solver_speaks_where_no_rule_does(monkeypatch):
    monkeypatch.setattr(tutor, "LARGEST_REGION", 0)
    explanation = EXAMPLE.explain()
    assert ({step.rule for step in explanation.steps}, explanation.grade) == ({"search"}, "hard")
    assert "the solver finds that r1c1 is shaded" in explanation.steps[0].message
    assert_each_step_is_forced(EXAMPLE, explanation.steps)


def test_a_wrong_mark_is_named():
    hint = EXAMPLE.hint("L.????\n" + "??????\n" * 5)
    assert (hint.status, hint.wrong) == ("unsolvable", ((1, 0),))
    assert "row 1, column 2 cannot be unshaded" in hint.message
    assert EXAMPLE.explain("L.????\n" + "??????\n" * 5).wrong == ((1, 0),)


def test_dots_for_undecided_cells_are_explained():
    assert "In a grid, ? is undecided" in EXAMPLE.hint("##....\n" + "......\n" * 5).message
    assert EXAMPLE.hint("\u25a0_____\n" + "______\n" * 5).start == {(0, 0): "shaded"}


def test_a_conclusion_goes_through_the_fewer_tetrominoes():
    puzzle = Lits(["112222", "311112", "334111", "434445", "444555", "444445"])
    words = " ".join(step.message for step in puzzle.explain().steps)
    assert "That rules out every tetromino on r3c3, so r3c3 is unshaded." in words
    assert "22 ways" not in words


def test_printed_hints_read_back_until_the_board_is_solved():
    text, hints = "??????\n" * 6, 0
    while (result := run("hint", "lits-example", "-", input=text)).exit_code == 0:
        text, hints = result.stdout, hints + 1
    assert hints == len(EXAMPLE.explain().steps)
    assert run("check", "lits-example", "-", input=text).exit_code == 0


@pytest.mark.parametrize("walls", [[], [[(4, 0), (5, 0)]]], ids=["3.0", "3.1"])
def test_marks_saved_in_a_pzprv3_file(walls, tmp_path):
    marks = dict(EXAMPLE.explain().steps[0].marks) | {(1, 1): "unshaded"}
    saved = tmp_path / "saved.pzprv3"
    Lits(EXAMPLE.regions, walls, marks=marks).save(saved)
    assert snugfit.load(saved).marks == marks
    _, (report,) = run_json("explain", saved)
    assert sum(len(step["marks"]) for step in report["steps"]) == 36 - len(marks)
    assert run("check", "--partial", saved).exit_code == 0
    if not walls:
        (again,) = run_json("explain", "lits-example", saved)[1]
        assert [s["marks"] for s in again["steps"]] == [s["marks"] for s in report["steps"]]
    else:
        assert "on another board" in run("hint", "lits-example", saved).stderr


@pytest.mark.parametrize(
    "damage",
    [
        lambda rows: [row.replace(" ", "") for row in rows],
        lambda rows: [row.replace("#", "x") for row in rows],
        lambda rows: [f"{row} # mine" for row in rows],
        lambda rows: [rows[1], *rows],
    ],
    ids=["no spaces", "crosses", "comments", "a row too many"],
)
def test_damaged_marks_are_left_out_with_a_warning(damage, caplog):
    marks = dict(EXAMPLE.explain().steps[0].marks)
    lines = Lits(EXAMPLE.regions, marks=marks).dumps("pzprv3").decode().splitlines()
    assert not snugfit.loads("\n".join(lines[:-6] + damage(lines[-6:]))).marks
    assert "the marks do not fit the board" in caplog.text


def test_files_of_advice(tmp_path):
    for command, name, start in [
        ("explain", "steps.pdf", b"%PDF"),
        ("explain", "steps.json", b'{"status": "explained"'),
        ("explain", "steps.txt", b" 1. [overlap]"),
        ("hint", "hint.png", b"\x89PNG"),
    ]:
        assert run(command, "lits-example", "-o", tmp_path / name).exit_code == 0
        assert (tmp_path / name).read_bytes().startswith(start)
    assert run("explain", "lits-example", "-o", tmp_path / "steps.png").exit_code == 2
    assert "have no explanations" in run("explain", "soma").stderr


def test_a_stopped_explanation_is_not_a_verdict():
    status, (report,) = run_json("explain", "lits-example", "--minutes", 0)
    assert (status, report["status"]) == (3, "stopped")
