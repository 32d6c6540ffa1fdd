"""Designing interlocking cubes, against the published records."""

import json
from collections.abc import Iterator
from typing import Any

import snugfit
from benchmarks.common import agree, outside, table, timed

_SECONDS, _SECONDS_FOR_SETS, _THREADS = 300, 120, 2
_GOALS: dict[str, tuple[dict[str, Any], int]] = {
    "six-piece-burr": ({"target": "six-piece-burr"}, 8),
    "six-piece-burr --length 8": ({"target": "six-piece-burr", "length": 8}, 10),
    "six-piece-burr --notchable": ({"target": "six-piece-burr", "notchable": True}, 5),
    "18-piece-burr": ({"target": "18-piece-burr"}, 10),
    "3x3x3 --into 3 --opening any": ({"target": "3x3x3", "into": 3, "opening": "any"}, 10),
}


def records(record: bool) -> Iterator[str]:
    published = json.loads(outside("interlocking/published.json").read_text())["records"]
    snugfit.design("4x4x4", 3, level=3, seed=0)  # so that no time below is for imports
    rows = []
    for side, levels in published.items():
        for pieces, level in levels.items():
            seconds, reached = timed(_level, f"{side}x{side}x{side}", int(pieces), level + 1, 1)
            verdict = "passed" if reached > level else "**stands**"
            rows.append([f"{side}x{side}x{side}", int(pieces), level, reached, seconds, verdict])
    yield from table(["Cube", "Pieces", "Published", "snugfit", "Seconds", "The record"], rows)
    times = [timed(_level, "5x5x5", 4, 10, seed)[0] for seed in range(1, 6)]
    seconds = ", ".join(f"{each:.1f}" for each in times)
    yield f"\nLevel 10 for four pieces in 5x5x5, from the seeds 1 to 5, takes {seconds} seconds."


def piece_sets(record: bool) -> Iterator[str]:
    box = outside("interlocking/box-3x3x2.toml")
    snugfit.design("4x4x4", 3, level=3, seed=0)
    seconds, made = timed(lambda: snugfit.design(box, 3, from_="pentacubes", threads=_THREADS))
    agree((made.sets, made.unique_sets, made.level), (1381, 62, 3), "the sets of pentacubes")
    rows = []
    for name, (request, goal) in _GOALS.items():
        times = [_seconds_to(goal, seed, request) for seed in (1, 2, 3)]
        rows.append([f"`{name}`", goal, ", ".join(times)])
    yield from table(["`snugfit design`", "Level", "Seconds, from the seeds 1 to 3"], rows)
    yield f"\nEvery set of three pentacubes is tried in a 3x3x2 box in {seconds:.2f} seconds."


def _seconds_to(goal: int, seed: int, request: dict[str, Any]) -> str:
    options = {"level": goal, "seed": seed, "timeout": _SECONDS_FOR_SETS, "threads": _THREADS}
    try:
        seconds, made = timed(lambda: snugfit.design(**request, **options))
    except snugfit.Stopped:
        return f"over {_SECONDS_FOR_SETS}"
    puzzle = snugfit.loads(str(made.puzzle))
    agree(puzzle.count(assemble=True).levels, {made.level: 1}, made.puzzle.title)
    return f"{seconds:.1f}"


def _level(target: str, pieces: int, goal: int, seed: int) -> int:
    found = []
    try:
        options = {"timeout": _SECONDS, "threads": _THREADS, "on_better": found.append}
        snugfit.design(target, pieces, level=goal, seed=seed, **options)
    except snugfit.Stopped:
        if not found:
            return 0
    puzzle = snugfit.loads(str(found[-1].puzzle))
    agree(puzzle.count(assemble=True).levels, {found[-1].level: 1}, f"a design in {target}")
    sizes = [len(piece.cells) for piece in puzzle.pieces]
    mean = sum(sizes) / pieces
    agree(all(abs(size - mean) <= mean / 4 for size in sizes), True, "even pieces")
    return found[-1].level
