"""No command loses a file: not its input, and not an output that was there before."""

import gzip
import os
import re
from pathlib import Path

import pytest
from running import run, run_json

import snugfit
from snugfit.core.errors import Failure
from snugfit.core.search import Search

OLD = b"what was here before\n"
BOARD = "1 1 2 2\n1 1 2 3\n1 2 2 3\n3 3 3 3\n"

# Every command that writes, each with the name of its output.
WRITERS = [
    (["solve", "soma"], "out.txt"),
    (["solve", "soma"], "out.svg"),
    (["solve", "soma"], "out.xmpuzzle"),
    (["solve", "soma", "--all"], "out.jsonl"),
    (["solve", "soma", "--all"], "out.txt"),
    (["solve", "soma", "lits-example"], "out.txt"),
    (["unique", "soma"], "out.txt"),
    (["check", "soma", "solution.txt"], "out.svg"),
    (["hint", "lits-example"], "out.txt"),
    (["explain", "lits-example"], "out.txt"),
    (["most", "any X inside 5x5"], "out.txt"),
    (["smallest", "L3"], "out.txt"),
    (["convert", "soma"], "out.toml"),
    (["convert", "soma"], "out.dlx"),
    (["convert", "soma", "lits-example"], "out.pdf"),
    (["generate", "lits", "--size", "6x6", "--seed", "1"], "out.txt"),
    (["sequence", "any I2 in 2xN"], "out.txt"),
    (["design", "3x3x3", "--into", "3", "--seed", "1", "--level", "1"], "out.toml"),
]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    snugfit.load("soma").solve().save("solution.txt")


def failing(*_, **__):
    raise Failure("injected")


def fail_before_the_work(monkeypatch):
    monkeypatch.setattr(Search, "__post_init__", failing)
    monkeypatch.setattr(snugfit.text.source.Source, "__init__", failing)


def fail_during_the_work(monkeypatch):
    """A solution that is being checked has been found, and is not yet written."""
    monkeypatch.setattr(Search, "stop_if_due", failing)
    for kind in ("Packing", "Lits"):
        monkeypatch.setattr(getattr(snugfit, kind), "dumps", failing)
    monkeypatch.setattr(snugfit.Solution, "dumps", failing)
    monkeypatch.setattr("snugfit.packing.check.rules.Checker.violations", failing)


def fail_as_it_is_written(monkeypatch):
    monkeypatch.setattr(os, "fsync", failing)
    monkeypatch.setattr(Path, "replace", failing)


def test_every_command_that_writes_is_listed():
    commands = run("--help").stdout
    names = [
        name for name in commands.split() if name.isalpha() and run(name, "--help").exit_code == 0
    ]
    writing = {name for name in names if "--output" in run(name, "--help").stdout}
    assert writing == {arguments[0] for arguments, _ in WRITERS}


@pytest.mark.parametrize(
    "fail", [fail_before_the_work, fail_during_the_work, fail_as_it_is_written]
)
@pytest.mark.parametrize(
    ("arguments", "name"),
    WRITERS,
    ids=lambda value: " ".join(value[:4]) if isinstance(value, list) else value,
)
def test_a_failure_leaves_the_old_file_whole(arguments, name, fail, monkeypatch):
    Path(name).write_bytes(OLD)
    before = set(Path().iterdir())
    fail(monkeypatch)
    assert run(*arguments, "-o", name).exit_code == 4
    assert Path(name).read_bytes() == OLD
    assert set(Path().iterdir()) == before


@pytest.mark.parametrize(
    "flags",
    [
        ["--cluster", "not-an-address:x:y"],
        ["--checkpoint", "no/such/folder/run.db"],
        ["--checkpoint", "solution.txt"],
        ["--checkpoint", "new.db"],
    ],
    ids=str,
)
def test_a_listing_that_cannot_begin_keeps_the_old_one(flags):
    Path("keep.jsonl").write_bytes(OLD)
    assert run("solve", "soma", "--all", "-o", "keep.jsonl", *flags).exit_code in (2, 4)
    assert Path("keep.jsonl").read_bytes() == OLD


def test_force_begins_a_listing_again():
    Path("keep.jsonl").write_bytes(OLD)
    assert not run(
        "solve", "soma", "--all", "-o", "keep.jsonl", "--checkpoint", "new.db", "--force"
    ).exit_code
    assert len(Path("keep.jsonl").read_text().splitlines()) == 240


@pytest.mark.parametrize("link", [None, os.link, os.symlink])
@pytest.mark.parametrize("command", ["solve", "unique", "hint", "explain", "convert"])
def test_an_input_is_not_replaced(command, link):
    Path("board.txt").write_text(BOARD)
    if link:
        link("board.txt", "other.txt")
    result = run(command, "board.txt", "-o", "other.txt" if link else "./board.txt")
    assert result.exit_code == 2 and "--force" in result.stderr
    assert Path("board.txt").read_text() == BOARD


@pytest.mark.parametrize(
    "arguments",
    [
        ["solve", "any I2 in target.txt"],
        ["most", "any I2 in target.txt"],
        ["hint", "soma", "target.txt"],
        ["generate", "packing", "--size", "target.txt"],
    ],
    ids=" ".join,
)
def test_nor_is_a_file_that_is_read_on_the_side(arguments):
    Path("target.txt").write_text("####\n####\n")
    result = run(*arguments, "-o", "target.txt")
    assert result.exit_code == 2 and "the command reads this file" in result.stderr


@pytest.mark.parametrize("make", [os.mkfifo, os.mkdir])
def test_only_a_file_is_replaced(make):
    make("out.txt")
    result = run("solve", "lits-example", "-o", "out.txt")
    assert result.exit_code == 2 and "not a file" in result.stderr
    with pytest.raises(snugfit.InputError, match="not a file"):
        snugfit.load("lits-example").save("out.txt")
    assert not Path("out.txt").is_file()


@pytest.mark.parametrize("flags", [[], ["--all"]])
def test_a_full_file_holds_the_first_solutions(flags, monkeypatch):
    monkeypatch.setattr("snugfit.questions.saving._MOST_PICTURES", {"svg": 2})
    result = run("solve", *["lits-example"] * 3, *flags, "--threads", 1, "-o", "out.svg")
    assert result.exit_code == 2 and "only the first 2" in result.stderr
    assert Path("out.svg").exists()


def test_a_format_may_be_named_in_capitals():
    assert not run("convert", "soma", "lits-example", "--to", "PDF", "-o", "out.pdf").exit_code


def test_force_replaces_an_input():
    Path("board.txt").write_text(BOARD)
    assert not run("solve", "board.txt", "-o", "board.txt", "--force").exit_code
    assert Path("board.txt").read_text() != BOARD


@pytest.mark.parametrize("name", ["soma", "hexiamonds-6x6", "kanoodle-pyramid"])
def test_solutions_go_back_into_a_burrtools_file(name):
    Path("mine.xmpuzzle").write_bytes(snugfit.load(name).dumps("xmpuzzle"))
    text = gzip.decompress(Path("mine.xmpuzzle").read_bytes()).decode()
    text = text.replace("</puzzle>", "<comment>Mine &amp; dear</comment></puzzle>")
    problem = re.search("<problem .*</problem>", text, re.DOTALL)[0]
    Path("mine.xmpuzzle").write_text(text.replace(problem, 2 * problem))
    before = snugfit.load_all("mine.xmpuzzle")
    solving = ["solve", "mine.xmpuzzle", "--problem", 0, "-o", "mine.xmpuzzle"]
    assert run(*solving).exit_code == 2
    assert run(*solving, "--force").exit_code == run(*solving, "--force").exit_code == 0
    assert snugfit.load_all("mine.xmpuzzle") == before and len(before) == 2
    assert b"Mine &amp; dear" in gzip.decompress(Path("mine.xmpuzzle").read_bytes())
    (stored,) = before[0].read_solutions(Path("mine.xmpuzzle"))
    assert not before[0].check(stored)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["solve", "any I2 in 4x4 torus", "--all", "-o", "t.xmpuzzle"], "wraps"),
        (["solve", "any I2 in 4x4 torus", "-o", "t.stl"], "wraps"),
        (["solve", "soma", "-o", "t.laser.svg"], "one layer"),
        (["solve", "soma", "--all", "-o", "t.stl"], "several solutions"),
        (["solve", "lits-example", "-o", "t.xmpuzzle"], "format"),
        (["most", "fixed tetrominoes inside 5x5", "-o", "t.xmpuzzle"], "fixed"),
        (["smallest", "one-sided pentominoes", "-o", "t.xmpuzzle"], "one-sided"),
        (["generate", "packing", "--like", "soma", "-o", "t.xmpuzzle"], "placed"),
        (["generate", "packing", "--size", "3x3x3", "-o", "t.laser.svg"], "one layer"),
        (["solve", "soma", "--unit", "20"], "--unit"),
        (["solve", "soma", "--clearance", "0.3"], "--clearance"),
        (["count", "lits-example", "--checkpoint", "run.db"], "checkpoint"),
    ],
    ids=lambda value: " ".join(value) if isinstance(value, list) else "",
)
def test_what_can_be_refused_is_refused_before_the_work(arguments, cause, monkeypatch):
    monkeypatch.setattr(Search, "stop_if_due", failing)
    result = run(*arguments)
    assert result.exit_code == 2 and cause in result.stderr
    assert list(Path().iterdir()) == [Path("solution.txt")]


def generated(rules, target="4x3"):
    Path("board.toml").write_text(f'target = "{target}"\npieces = "any I1"\n{rules}')
    return run_json("generate", "packing", "--size", "board.toml", "--seed", 1)


@pytest.mark.parametrize(
    ("rules", "target", "kept"),
    [
        ('wrap = "x"', "5x3", "wrap"),
        ("flip = false", "4x3", "flip"),
        ('opening = "top"', "3x2x2", "opening"),
        ('labels = "a b"', "4x3", "labels"),
    ],
)
def test_a_generated_packing_keeps_its_targets_rules(rules, target, kept):
    _, (answer,) = generated(rules, target)
    made = snugfit.loads(answer["puzzle"])
    assert getattr(made, kept) == getattr(snugfit.load("board.toml"), kept)
    assert made.unique()


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ("optional = [[0, 0]]", "optional cells"),
        ('colours = "chessboard"', "colours"),
        ("rotate = false", "fixed pieces"),
    ],
)
def test_or_else_refuses_them_by_name(rules, cause):
    generated(rules)
    result = run("generate", "packing", "--size", "board.toml")
    assert result.exit_code == 2 and cause in result.stderr


@pytest.mark.parametrize("command", [["generate", "packing", "--size"], ["design", "--into", 2]])
def test_a_target_is_not_taken_from_the_first_of_several_puzzles(command):
    Path("two.txt").write_text("any I1 in 3x3x3\nany I1 in 4x4x4\n")
    result = run(*command, "two.txt")
    assert result.exit_code == 2 and "2 puzzles" in result.stderr


def test_a_designs_voids_are_among_the_optional_cells():
    puzzle = snugfit.Packing("4x4x4", "I1", optional=[(2, 1, 2)])
    made = snugfit.design(puzzle, into=3, seed=1, level=1)
    filled = {cell for _, cells in made.solution.pieces for cell in cells}
    assert puzzle.target - filled == {(2, 1, 2)}
    with pytest.raises(snugfit.InputError, match="in view"):
        snugfit.design(puzzle.changed(optional=[(0, 0, 0)]), into=3)
