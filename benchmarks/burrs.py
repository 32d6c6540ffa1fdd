"""Taking designers' puzzles apart, beside BurrTools' times on another machine."""

import json
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import snugfit
from benchmarks.common import agree, outside, table
from benchmarks.processes import TETRIS_CUBE_THERE

# BurrTools' seconds, the level, and how many times as fast snugfit aims to be.
BURRS = {
    "PelikanBurr": (0.15, "98", 1),
    "DraculasDentalDesaster": (0.16, "3", 1),
    "designers/gargamel": (1.37, "62", 5),
    "designers/save-the-gorilla": (10.3, "19", 10),
    "designers/moiras-cube": (15.6, "43", 10),
}
PROGRAM = """
import json, sys, time, snugfit
snugfit.load("soma").count(assemble=True)
puzzle, began = snugfit.load(sys.argv[1]), time.perf_counter()
count = puzzle.count(assemble=sys.argv[1] != "tetris-cube", threads=int(sys.argv[2]))
print(json.dumps([time.perf_counter() - began, count.levels]))
"""


def _run(puzzle: object, threads: int) -> tuple[float, dict[str, int]]:
    command = [sys.executable, "-c", PROGRAM, str(puzzle), str(threads)]
    seconds, levels = json.loads(subprocess.check_output(command))
    return seconds, levels


def beside_burrtools(record: bool) -> Iterator[str]:
    scale = statistics.median(_run("tetris-cube", 1)[0] for _ in range(3)) / TETRIS_CUBE_THERE
    rows = []
    for name, (theirs, level, target) in BURRS.items():
        path = outside(f"burrtools/{name}.xmpuzzle")
        rounds = [[_run(path, threads) for threads in (1, 2)] for _ in range(3)]
        agree(rounds[0][0][1], {level: 1}, name)
        one, two = (min(seconds for seconds, _ in runs) for runs in zip(*rounds, strict=True))
        rows.append([path.stem, one, theirs * scale, theirs * scale / one, target, one / two])
    head = [
        "Seconds",
        "snugfit",
        "BurrTools, scaled",
        "Times as fast",
        "Target",
        "Gain of two threads",
    ]
    yield from table(head, rows)


def turning(record: bool) -> Iterator[str]:
    rods = [outside(f"interlocking/rod-{what}-turn.toml") for what in ("can", "cannot")]
    burrs = [
        outside(f"burrtools/{name}.xmpuzzle") for name in ("PelikanBurr", "DraculasDentalDesaster")
    ]
    snugfit.load("soma").count(assemble=True)
    rows = []
    for name in ["soma", "interlock-5", "turning-cube", *rods, *burrs]:
        puzzle = snugfit.load(name)
        rows.append([Path(name).stem, *_assemblable(puzzle, False), *_assemblable(puzzle, True)])
    yield from table(["Puzzle", "Solutions by slides", "Seconds", "With turns", "Seconds"], rows)


def _assemblable(puzzle: snugfit.Puzzle[Any], turns: bool) -> tuple[int | str, float]:
    began = time.process_time()
    try:
        found = puzzle.count(assemble=True, turns=turns, threads=1, timeout=60).assemblable
    except snugfit.Stopped as why:
        found = str(why)
    return found, time.process_time() - began
