"""Whole processes, as a user would time them."""

import json
import platform
import shlex
import subprocess
import sys
import tempfile
import venv
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from benchmarks.common import ROOT, agree, apart, outside, table, timed

STARTS = (
    "solve lits-example",
    "solve y-cube",
    "count 'pentominoes in 6x10'",
    "hint kanoodle",
    "count gargamel --assemble",
)
VAST = {
    "0-25 tetrominoes in 10x10": "4 10 10",
    "0-16 pentominoes in 8x10": "5 8 10",
}
Command = Sequence[str | Path]


def command_for(*arguments: str | Path) -> Command:
    return [sys.executable, "-m", "snugfit", *arguments, "--threads", "1", "--json"]


def in_turn(commands: Sequence[Command], rounds: int) -> list[tuple[float, str]]:
    """Each command's best time, with its output. They take turns, as the machine drifts."""
    runs = [
        [timed(subprocess.check_output, command, text=True) for command in commands]
        for _ in range(rounds)
    ]
    return [min(each) for each in zip(*runs, strict=True)]


def starts(record: bool) -> Iterator[str]:
    """A new environment for each command, so that its first run is the first of all."""
    burr = outside("burrtools/designers/gargamel.xmpuzzle")
    (wheel,) = ROOT.glob(f"dist/*manylinux*{platform.machine()}.whl")
    rows = []
    for words in STARTS:
        with tempfile.TemporaryDirectory() as folder:
            venv.create(folder, with_pip=True)
            subprocess.run([f"{folder}/bin/pip", "install", "-q", wheel], check=True)
            arguments = [burr if word == "gargamel" else word for word in shlex.split(words)]
            run = partial(subprocess.check_output, env={"HOME": f"{folder}/home"})
            command = [f"{folder}/bin/snugfit", *arguments, "--threads", "1"]
            first, second, *later = (timed(run, command)[0] for _ in range(10))
        rows.append([f"`{words}`", first, second, first / second, min(later)])
    yield from table(["Seconds", "First run", "Second run", "Ratio", "Best of later runs"], rows)


def lits_commands(folder: Path) -> tuple[list[Command], int]:
    """Our command and the reference's for proving the corpus unique, and its number of boards."""
    corpus = [json.loads(line) for line in outside("lits/corpus.jsonl").read_text().splitlines()]
    boards = [board for board in corpus if "walls" not in board]
    listed, files = folder / "boards.jsonl", []
    listed.write_text("".join(json.dumps(board) + "\n" for board in boards))
    for number, board in enumerate(boards):
        rows = (" ".join(str(label or "@") for label in row) for row in board["regions"])
        files.append(folder / f"{number}.txt")
        files[-1].write_text("\n".join(rows))
    reference = [sys.executable, outside("../spikes/lits_sat.py"), listed]
    return [command_for("unique", *files), reference], len(boards)


def vast(record: bool) -> Iterator[str]:
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        program, source = Path(folder, "frontier"), outside("../spikes/frontier.cpp")
        subprocess.run(["g++", "-O3", "-march=native", "-o", program, source], check=True)
        for phrase, arguments in VAST.items():
            commands = [command_for("count", phrase), [program, *arguments.split()]]
            (ours, answer), (theirs, total) = in_turn(commands, 2)
            agree(json.loads(answer)["total"], int(total.split()[0]), phrase)
            two, megabytes = apart(
                "from benchmarks.common import timed\n"
                f"result = timed(snugfit.load({phrase!r}).count, threads=2)[0]"
            )
            rows.append([f"`{phrase}`", ours, theirs, ours / theirs, two, megabytes])
    head = ["Seconds", "snugfit", "`frontier.cpp`", "Ratio", "Two threads, in process", "Peak MB"]
    yield from table(head, rows)
    seconds, megabytes = apart(
        "from benchmarks.common import timed\n"
        "from snugfit.core.search import Search\n"
        "from snugfit.core.questions import Count\n"
        "from snugfit.packing.planning import Pipeline, plan_for\n"
        "puzzle, search = snugfit.load('one-sided-pentominoes-9x10'), Search(threads=1)\n"
        "counting = Pipeline(puzzle, plan_for(puzzle, Count()), search).counting\n"
        "result = timed(counting.plan, search, None)[0]"
    )
    cost = f"{seconds:.2f} s and {megabytes} MB"
    yield f"\nOne-sided pentominoes in 9x10 take {cost} before their search starts."
