"""Designing interlocking cubes, against the published records."""

import json
from collections.abc import Iterator

import snugfit
from benchmarks.common import agree, outside, table, timed

_SECONDS, _THREADS = 300, 2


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
