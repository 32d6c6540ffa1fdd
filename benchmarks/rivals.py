"""Whole processes beside the best other program for each job, and what a second thread gains.

polycube and BurrTools are not run here. Each was once timed beside an earlier release of snugfit,
so that release is run instead, and its time is scaled by the ratio found then.
"""

import json
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np

import snugfit
from benchmarks.common import ROOT, agree, outside, table, timed
from benchmarks.processes import Command, command_for, in_turn, lits_commands
from snugfit.kernels.filling.annealer import Annealer
from snugfit.kernels.filling.problem import Filling, Supply

RELEASE = "b563fec"
THREAD_SECONDS = 60  # for each job: a short one needs many rounds to meet two quiet cores
# The work, its peer, the peer's seconds, the release's seconds then, and the speed to reach.
SCALED = [
    ("pentominoes in 6x10", "polycube", 0.17, 0.4, 1),
    ("bedlam", "polycube", 25.0, 2.67, 15),
    ("solid-pentominoes-3x4x5", "polycube", 6.9, 0.77, 15),
    ("designers/gargamel --assemble", "BurrTools", 1.3, 1.01, 5),
    ("designers/save-the-gorilla --assemble", "BurrTools", 13.4, 2.1, 15),
    ("designers/moiras-cube --assemble", "BurrTools", 23.5, 2.24, 15),
    ("PelikanBurr --assemble --turns", RELEASE, 1, 1, 20),
    ("DraculasDentalDesaster --assemble --turns", RELEASE, 1, 1, 20),
]
SWEPT = {"any tetrominoes in 9x12": "4 9 12", "any dominoes in 16x16": "2 16 16"}
CLIFFS = [
    ("solve", "../faults/dlx-thrash.dlx"),
    ("solve", "any I2 in 100x100"),
    ("solve", "any Y in 30x30"),
    ("count", "any I1 in 50x50 torus"),
]


def beside_the_best(record: bool) -> Iterator[str]:
    rows = [
        [f"`{work}`", peer, ours, theirs, theirs / ours, goal]
        for work, peer, ours, theirs, goal in (*_scaled(), *_swept(), _lits())
    ]
    yield from table(["Work", "Beside", "Seconds", "Its seconds", "Times its speed", "Goal"], rows)


def _scaled() -> Iterator[tuple[str, str, float, float, int]]:
    release = _release()
    for work, peer, peers_seconds, releases_seconds, goal in SCALED:
        puzzle, *flags = work.replace(" --", "|--").split("|")
        ours = command_for(
            "count", outside(f"burrtools/{puzzle}.xmpuzzle") if flags else puzzle, *flags
        )
        theirs = [release, *ours[1:]]
        # The release compiles its kernels on their first use, which the best of several leaves out.
        (seconds, answer), (scale, earlier) = in_turn(
            [ours, theirs], 2 if "--turns" in flags else 5
        )
        for key in ("total", "levels"):
            agree(json.loads(answer).get(key), json.loads(earlier).get(key), work)
        yield work.rpartition("/")[2], peer, seconds, scale * peers_seconds / releases_seconds, goal


def _release() -> Path:
    """The Python of an environment that has the release."""
    folder, uv = ROOT / "build" / RELEASE, Path(sys.executable).with_name("uv")
    if not folder.exists():
        subprocess.run([uv, "venv", "-q", "-p", sys.executable, folder], check=True)
        source = f"git+{ROOT.as_uri()}@{RELEASE}"
        subprocess.run(
            [uv, "pip", "install", "-q", "--compile-bytecode", "-p", folder, source], check=True
        )
    return folder / "bin/python"


def _swept() -> Iterator[tuple[str, str, float, float, int]]:
    """Start-up is left out: it is the time to count a puzzle of four cells."""
    with tempfile.TemporaryDirectory() as folder:
        program, source = Path(folder, "frontier"), outside("../spikes/frontier.cpp")
        subprocess.run(["g++", "-O3", "-march=native", "-o", program, source], check=True)
        for phrase, arguments in SWEPT.items():
            commands: list[Command] = [
                command_for("count", each) for each in (phrase, "any I2 in 2x2")
            ]
            runs = in_turn([*commands, [program, *arguments.split()]], 5)
            (ours, answer), (start, _), (theirs, total) = runs
            agree(json.loads(answer)["total"], int(total.split()[0]), phrase)
            yield phrase, "`frontier.cpp`, start-up aside", ours - start, theirs, 1


def _lits() -> tuple[str, str, float, float, int]:
    with tempfile.TemporaryDirectory() as folder:
        commands, boards = lits_commands(Path(folder))
        (ours, output), (theirs, _) = in_turn(commands, 3)
    agree(output.count('"status": "unique"'), boards, "the LITS corpus")
    return "unique", f"`lits_sat.py`, on {boards} published LITS", ours, theirs, 2


def cliffs(record: bool) -> Iterator[str]:
    rows = []
    for question, puzzle in CLIFFS:
        command = command_for(question, outside(puzzle) if "/" in puzzle else puzzle)
        seconds = min(timed(subprocess.run, command, capture_output=True)[0] for _ in range(3))
        rows.append([f"`{question} {Path(puzzle).name}`", seconds])
    yield from table(["Whole process", "Seconds"], rows)


def two_threads(record: bool) -> Iterator[str]:
    bedlam = snugfit.load("bedlam")
    gorilla = snugfit.load(outside("burrtools/designers/save-the-gorilla.xmpuzzle"))
    jobs = {
        "Counting Bedlam": lambda threads: bedlam.count(threads=threads),
        "Taking save-the-gorilla apart": lambda threads: gorilla.count(
            assemble=True, threads=threads
        ),
        "Annealing X pentominoes in 60x60": _anneal,
    }
    rows = []
    for name, job in jobs.items():
        rounds: list[list[float]] = []
        while sum(map(sum, rounds)) < THREAD_SECONDS:
            rounds.append([timed(job, threads)[0] for threads in (1, 2)])
        one, two = map(min, zip(*rounds, strict=True))
        usual = statistics.median(alone / shared for alone, shared in rounds)
        rows.append([name, len(rounds), one, two, one / two, usual])
    heads = ["Seconds, in process", "Rounds", "One thread", "Two", "Gain", "Median gain of a round"]
    yield from table(heads, rows)


def _anneal(threads: int, side: int = 60) -> None:
    centres = np.arange(side**2).reshape(side, side)[1:-1, 1:-1].reshape(-1, 1)
    places = centres + np.array([-side, -1, 0, 1, side])
    for _ in Annealer(Filling(side**2, [Supply(places, 1, side**2)])).cooling(
        10**9, side**2, threads
    ):
        pass
