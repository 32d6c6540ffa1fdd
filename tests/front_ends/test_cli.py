import json
import os
import pty
import signal
import subprocess
import sys
import threading

import numpy as np
import pigeonholes
import pytest
from running import COMMAND, let_work, run, run_json, spawn

import snugfit
from snugfit import catalog

ONE_OF_EACH = ["soma", "lits-example", "hooks-11-example", "numbers1"]
LOOSE_LITS = "\n".join(" ".join(str(x // 4 + 3 * (y // 4)) for x in range(12)) for y in range(12))
ENDLESS = {
    "kernel": ("count", "one-sided-pentominoes-5x18", ""),
    "sweep": ("count", "one-sided-pentominoes-9x10", ""),
    "one SAT call": ("solve", "hooks-11-example", ""),  # with pigeonholes
    "many SAT calls": ("count", "-", LOOSE_LITS),
    "icosoku": ("solve --all -o out.txt", "numbers1", ""),
}


@pytest.mark.parametrize("name", ONE_OF_EACH)
@pytest.mark.parametrize("flags", [[], ["--json"], ["--limit", "3"], ["--limit", "3", "--json"]])
def test_check_reads_what_solve_prints(name, flags):
    solved = run("solve", name, *flags)
    assert (solved.exit_code, run("check", name, "-", input=solved.stdout).exit_code) == (0, 0)


def test_batches_keep_their_order_and_return_the_gravest_status():
    sources = ["hooks-11", "no-such-thing", "lits-example", "3 X in 5x3", "numbers1"]
    with spawn("solve", "--json", "--threads", 2, *sources) as process:
        lines = [json.loads(line) for line in process.stdout]
        process.wait()
    assert [line["source"] for line in lines] == sources
    assert [line["status"] for line in lines] == [
        "solved",
        "error",
        "solved",
        "unsolvable",
        "solved",
    ]
    assert process.returncode == 2


def test_json_of_count_and_unique():
    code, (line,) = run_json("count", "soma")
    assert (code, line["kind"], line["status"]) == (0, "packing", "complete")
    assert (line["total"], line["up_to_rotation"], line["up_to_symmetry"]) == (11520, 480, 240)
    code, (line,) = run_json("unique", "soma")
    assert (code, line["status"], len(line["solutions"])) == (1, "multiple", 2)
    assert run("unique", "slothouber-graatsma").exit_code == 0
    assert run("unique", "slothouber-graatsma", "--up-to", "none").exit_code == 1
    assert run("count", "3 X in 5x3").exit_code == 0


@pytest.mark.parametrize("command", ["solve", "unique", "most"])
def test_json_lays_out_no_text(command, monkeypatch):
    monkeypatch.delattr("snugfit.packing.formats.solution_text.rows")
    assert run(command, "slothouber-graatsma", "--json").exit_code == 0


def test_streaming():
    code, lines = run_json("solve", "pentominoes-3x20", "--all", "--up-to", "none")
    assert (code, len(lines), lines[-1]["found"]) == (0, 9, 8)
    assert all(line.keys() == {"solution"} for line in lines[:-1])


def test_output_files(tmp_path):
    path = tmp_path / "all.jsonl"
    assert run("solve", "pentominoes-3x20", "--all", "-o", path).exit_code == 0
    assert len(path.read_text().splitlines()) == 2
    assert run("solve", "3 X in 5x3", "-o", path).exit_code == 1
    assert run("solve", "soma", "-o", tmp_path / "soma.doc").exit_code == 2
    assert run("solve", "soma", "-o", tmp_path / "nowhere/soma.txt").exit_code == 2
    assert len(path.read_text().splitlines()) == 2
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    ("arguments", "text"),
    [
        ("generate norinori --seed 1 --like PIPE", "? ? ? ? ? ?\n" * 6),
        ("smallest PIPE -o out.txt", 'target = "2x3"\npieces = "2 L3"\n'),
        ("hint two.txt PIPE", "? ? ? ?\n" * 4),
        ("explain two.txt PIPE", "? ? ? ?\n" * 4),
    ],
    ids=["generate", "smallest", "hint", "explain"],
)
def test_a_pipe_is_read_only_once(arguments, text, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "two.txt").write_text("https://puzz.link/p?lits/4/4/9q02jg\n" * 2)
    reading, writing = os.pipe()
    with os.fdopen(writing, "w") as stream:
        stream.write(text)
    with os.fdopen(reading):
        result = run(*arguments.replace("PIPE", f"/dev/fd/{reading}").split())
    assert (result.exit_code, result.stderr) == (0, "")


def test_list():
    code, lines = run_json("list")
    assert (code, [line["name"] for line in lines]) == (0, catalog.names())
    assert all(line["title"] for line in lines)
    rows = zip(run("list").stdout.splitlines(), lines, strict=True)
    assert len({row.rindex(line["title"]) for row, line in rows}) == 1


def test_a_seed_may_be_one_of_numpys_integers():
    soma = snugfit.load("soma")
    first, second = (soma.solve(random=True, seed=seed).dumps("json") for seed in (3, np.int64(3)))
    assert first == second


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["solve", "y-cub"], "did you mean 'y-cube'"),
        (["solve", "soma", "--minutes", "nan"], "--minutes"),
        (["solve", "soma", "--up-to", "rotations"], "did you mean 'rotation'"),
        (["solve", "numbers1", "--up-to", "none"], "does not apply to icosoku"),
        (["census", "lits"], "no such census"),
    ],
)
def test_bad_usage(arguments, message):
    result = run(*arguments)
    assert result.exit_code == 2
    assert message in result.stderr


def test_a_bug_is_status_4(monkeypatch):
    monkeypatch.setattr("snugfit.pencil.lits.solve.solutions", lambda *_: 1 / 0)
    assert run_json("solve", "lits-example")[0] == 4


@pytest.mark.parametrize("case", ENDLESS)
def test_time_limit(case, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pigeonholes.use_for_hooks(monkeypatch)
    command, puzzle, text = ENDLESS[case]
    code, lines = run_json(*command.split(), puzzle, "--minutes", 0.005, input=text)
    assert (code, lines[-1]["status"]) == (3, "stopped")
    assert "total" not in lines[-1]


@pytest.mark.parametrize("case", ENDLESS)
def test_ctrl_c(case, tmp_path):
    command, puzzle, text = ENDLESS[case]
    options = {"program": [sys.executable, pigeonholes.__file__], "stdin": subprocess.PIPE}
    with spawn(*command.split(), puzzle, cwd=tmp_path, **options) as process:
        process.stdin.write(text)
        process.stdin.close()
        let_work(process, seconds=2)
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130
        assert "Traceback" not in process.stderr.read()
    assert not list(tmp_path.iterdir())


def test_cancelling_is_never_taken_for_no_solution():
    cancel = threading.Event()
    solutions = snugfit.load("soma").solutions(cancel=cancel)
    next(solutions)
    cancel.set()
    for _ in range(2):
        with pytest.raises(snugfit.Stopped):
            next(solutions)


def test_a_closed_pipe_ends_quietly():
    with spawn("solve", "numbers1", "--all") as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.wait(60), process.stderr.read()) == (141, "")


@pytest.mark.parametrize(("no_color", "is_colourful"), [("", True), ("1", False)])
def test_colour_only_on_a_terminal_that_wants_it(no_color, is_colourful):
    ours, theirs = pty.openpty()
    env = os.environ | {"TERM": "xterm-256color", "NO_COLOR": no_color}
    subprocess.run([*COMMAND, "solve", "lits-example"], stdout=theirs, env=env, check=True)
    assert (b"\x1b[" in os.read(ours, 10_000)) == is_colourful


def test_users_text_cannot_steer_the_terminal():
    assert "\x1b" not in run("solve", "\x1b[2Jgone.txt", "lits-example", "--threads", 1).output


def test_numpy_is_imported_only_when_needed():
    program = (
        "import sys, snugfit, snugfit.cli.commands\n"
        "for name in ('lits-example', 'hooks-11-example', 'numbers1'): snugfit.load(name).solve()\n"
        "sys.exit(bool({'numpy', 'pydyf'} & sys.modules.keys()))"
    )
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0
