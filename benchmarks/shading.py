"""Battleships, Statue Park and Norinori: published puzzles, and generating from themes."""

import json
from collections import Counter
from collections.abc import Iterator
from random import Random
from statistics import median
from typing import Any

import snugfit
from benchmarks.common import agree, outside, table, timed
from benchmarks.grids import boards_in, lits_of
from snugfit.core.grouping import grouped

_SEEDS, _THEMES, _GOAL_SECONDS, _MOST_SECONDS = 20, 100, 5, 20


def corpus(record: bool) -> Iterator[str]:
    lines = map(json.loads, outside("pencil/corpus.jsonl").read_text().splitlines())
    published = grouped((each["genre"], (snugfit.load(each["url"]), each)) for each in lines)
    made = snugfit.generate("statuepark", "10x10", 1, "hard", count=_SEEDS)
    published["statuepark, generated"] = [(puzzle, None) for puzzle in made]
    rows = [[name, len(cases), *_measured(cases)] for name, cases in published.items()]
    head = ["Genre", "Puzzles", "10x10 proved unique, median ms", "Slowest ms"]
    yield from table(
        [*head, "Easy", "Medium", "Hard", "Need `search`", "Slowest `explain`, s"], rows
    )


def _measured(cases: list[tuple[Any, Any]]) -> list[object]:
    proofs, explaining, grades = [], [], Counter[str]()
    for puzzle, known in cases:
        seconds, verdict = timed(puzzle.unique)
        agree(verdict.status, "unique", str(puzzle))
        if known:
            agree(list(verdict.solutions[0].grid), known["shaded"], known["id"])
        proofs.append((1000 * seconds, puzzle.width == puzzle.height == 10))
        seconds, explanation = timed(puzzle.explain)
        explaining.append(seconds)
        grades[explanation.grade] += 1
        grades["search"] += any(step.rule == "search" for step in explanation.steps)
    usual = median(ms for ms, is_usual in proofs if is_usual)
    counts = [grades[name] for name in ("easy", "medium", "hard", "search")]
    return [usual, max(proofs)[0], *counts, max(explaining)]


def setting(record: bool) -> Iterator[str]:
    boards = [lits_of(board) for board in boards_in("corpus")]
    boards = [each for each in boards if each.width == each.height == 10]
    rows = []
    for kind in "battleship", "statuepark", "norinori", "lits":
        rows.append(_row(f"`{kind}`", [{"kind": kind}] * _SEEDS))
        rows.append(_row(f"`{kind} --symmetric`", [{"kind": kind, "symmetric": True}] * _SEEDS))
    themes = [_two_regions_of(boards, Random(seed)) for seed in range(_THEMES)]
    rows.append(
        _row("`lits --like`, two regions", [{"kind": "lits", "like": each} for each in themes])
    )
    yield from table(["10x10", "Median s", "Slowest s", f"Within {_GOAL_SECONDS} s"], rows)


def _two_regions_of(boards: list[snugfit.Lits], random: Random) -> snugfit.Lits:
    board = random.choice(boards)
    kept = random.sample(sorted(board.cells_by_region), 2)
    return snugfit.Lits(
        [[label if label in kept else "?" for label in row] for row in board.regions]
    )


def _row(name: str, requests: list[dict[str, Any]]) -> list[object]:
    times = []
    for seed, request in enumerate(requests):
        try:
            times.append(timed(snugfit.generate, seed=seed, timeout=_MOST_SECONDS, **request)[0])
        except snugfit.Stopped:
            times.append(float(_MOST_SECONDS))
    slowest = f"over {_MOST_SECONDS}" if max(times) == _MOST_SECONDS else max(times)
    in_time = sum(each <= _GOAL_SECONDS for each in times)
    return [name, median(times), slowest, f"{in_time} of {len(times)}"]
