"""What the command needs of a system: signals, files, pipes and a console."""

import json
import os
import signal
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "emscripten", reason="a browser has no processes")
# Under an emulator, a new process needs the emulator too.
COMMAND = [*os.environ.get("SNUGFIT_TEST_EMULATOR", "").split(), sys.executable, "-m", "snugfit"]
ON_WINDOWS = sys.platform == "win32"
PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "stdin": subprocess.DEVNULL}

# Wine has no console from which to send Ctrl-C, so the process raises the signal in itself.
INTERRUPTING = """
import os, signal, sys, threading, time
from snugfit.cli import main

def interrupt(number, file):
    while not (os.path.exists(file) and os.path.getsize(file)):
        time.sleep(0.01)
    signal.raise_signal(number)

signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Thread(target=interrupt, args=(int(sys.argv.pop(1)), sys.argv[-1]), daemon=True).start()
main()
"""


def run(*arguments, command=COMMAND, **options):
    done = subprocess.run([*command, *map(str, arguments)], timeout=120, **PIPES, **options)
    return done.returncode, done.stdout.decode(), done.stderr.decode()


def test_a_puzzle_of_each_kind():
    code, output, _ = run(
        "solve", "y-cube", "lits-example", "hooks-11", "numbers1", "--json", "--threads", 1
    )
    answers = [json.loads(line) for line in output.splitlines()]
    assert (code, [each["status"] for each in answers]) == (0, ["solved"] * 4)
    assert answers[2]["solutions"][0]["answer"] == 1620


@pytest.mark.skipif(COMMAND[0] != sys.executable, reason="this emulator cannot start workers")
def test_several_puzzles_in_several_processes():
    code, output, _ = run("unique", "lits-example", "hooks-2", "--threads", 2)
    assert (code, output.count("Unique")) == (0, 2)


@pytest.mark.parametrize(
    ("number", "code"),
    [(signal.SIGINT, 130), (signal.SIGBREAK if ON_WINDOWS else signal.SIGTERM, 143)],
)
def test_an_interrupted_count_resumes(number, code, tmp_path):
    count = "count", "solid-pentominoes-3x4x5", "--checkpoint", tmp_path / "count.db"
    ended, _, complaint = run(int(number), *count, command=[*COMMAND[:-2], "-c", INTERRUPTING])
    assert (ended, "to resume" in complaint) == (code, True)
    _, output, notices = run(*count, "--verbose")
    assert ("31,520 in total" in output, "resuming" in notices) == (True, True)
    assert [path.name for path in tmp_path.iterdir()] == ["count.db"]


def test_a_picture_replaces_an_older_one(tmp_path):
    (picture := tmp_path / "żółw.png").write_text("older")
    assert run("solve", "soma", "-o", picture)[0] == 0
    assert picture.read_bytes().startswith(b"\x89PNG")
    assert list(tmp_path.iterdir()) == [picture]


def test_redirected_output_is_utf8_whatever_the_code_page(tmp_path):
    puzzle, solution = tmp_path / "puzzle.toml", tmp_path / "solution.txt"
    puzzle.write_text('target = "3x2"\n[pieces]\n"Ł" = "L3"\n"Ж" = "L3"\n', "utf-8")
    _, output, _ = run("solve", puzzle, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert {"Ł", "Ж"} < set(output)
    solution.write_bytes(output.encode())
    assert run("check", puzzle, solution)[0] == 0


def test_a_closed_pipe_ends_it_quietly():
    with subprocess.Popen([*COMMAND, "solve", "dominoes-8x8", "--all"], **PIPES) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


def test_a_name_that_cannot_be_written_is_refused_before_the_search(tmp_path):
    name = "what?.json" if ON_WINDOWS else f"{'long' * 80}.json"
    code, output, complaint = run("solve", "soma", "-o", tmp_path / name)
    assert (code, output, "cannot write it" in complaint) == (2, "", True)
    assert not list(tmp_path.iterdir())


@pytest.mark.skipif(not ON_WINDOWS, reason="elsewhere, an open file can be replaced")
def test_a_file_that_is_in_use_is_refused_before_the_search(tmp_path):
    with (tmp_path / "soma.json").open("w") as held:
        code, output, complaint = run("solve", "soma", "-o", held.name)
    assert (code, output, "cannot write it" in complaint) == (2, "", True)
