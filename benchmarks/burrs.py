"""Taking designers' puzzles apart."""

import json
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import snugfit
from benchmarks.common import agree, outside, table

LEVELS = {
    "PelikanBurr": "98",
    "DraculasDentalDesaster": "3",
    "designers/gargamel": "62",
    "designers/save-the-gorilla": "19",
    "designers/moiras-cube": "43",
}
PROGRAM = """
import json, sys, time, snugfit
snugfit.load("soma").count(assemble=True)
puzzle, began = snugfit.load(sys.argv[1]), time.perf_counter()
count = puzzle.count(assemble=True, threads=int(sys.argv[2]))
print(json.dumps([time.perf_counter() - began, count.levels]))
"""


def _run(puzzle: object, threads: int) -> tuple[float, dict[str, int]]:
    command = [sys.executable, "-c", PROGRAM, str(puzzle), str(threads)]
    seconds, levels = json.loads(subprocess.check_output(command))
    return seconds, levels


def sliding(record: bool) -> Iterator[str]:
    rows = []
    for name, level in LEVELS.items():
        path = outside(f"burrtools/{name}.xmpuzzle")
        rounds = [[_run(path, threads) for threads in (1, 2)] for _ in range(3)]
        agree(rounds[0][0][1], {level: 1}, name)
        one, two = (min(seconds for seconds, _ in runs) for runs in zip(*rounds, strict=True))
        rows.append([path.stem, level, one, one / two])
    yield from table(["Puzzle", "Level", "Seconds", "Gain of two threads"], rows)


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
