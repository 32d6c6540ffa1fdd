"""Large packings, and classic exact-cover problems beside xcover."""

import random
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice, product
from typing import Any

import snugfit
from benchmarks.common import agree, apart, best_of, table

MUTILATED = (
    "snugfit.Packing([(x, y) for x in range(20) for y in range(20)][1:-1], "
    "[snugfit.Piece('D', '2x1', 199)])"
)
COUNT, SOLVE = "count(threads=1).total", "solve(threads=1) is not None"
CASES = {
    "Count dominoes in 12x12": ("load('72 I2 in 12x12')", COUNT, 53_060_477_521_960_000),
    "Count dominoes in 4x4x4": ("load('dominoes-4x4x4')", COUNT, 5_051_532_105),
    "Fill 10x10x10 with 200 Y": ("load('200 Y in 10x10x10')", SOLVE, True),
    "Fill 99x100 with 3,300 L trominoes": ("load('3300 L3 in 99x100')", SOLVE, True),
    "Place the hexominoes in 15x15 less 3x5": ("load('hexominoes-15x15')", SOLVE, True),
    "Refute dominoes on 20x20 less two corners": (MUTILATED, SOLVE, False),
    "Refute the hexominoes in 14x15": ("load('hexominoes in 14x15')", SOLVE, False),
}
Problem = dict[str, Any]


def packings(record: bool) -> Iterator[str]:
    rows = []
    for name, (puzzle, question, expected) in CASES.items():
        program = (
            "from snugfit import load\nfrom benchmarks.common import timed\n"
            f"result = timed(lambda: {puzzle}.{question})"
        )
        (seconds, answer), megabytes = min(apart(program), apart(program))
        agree(answer, expected, name)
        rows.append([name, seconds, megabytes])
    yield from table(["Task", "Seconds", "Peak MB"], rows)


def _queens(n: int) -> Problem:
    options = [[f"r{y}", f"c{x}", f"a{x + y}", f"b{x - y}"] for x, y in product(range(n), repeat=2)]
    return {"options": options, "primary": [f"{line}{at}" for line in "rc" for at in range(n)]}


def _langford(n: int) -> Problem:
    pairs = ((k, at) for k in range(1, n + 1) for at in range(2 * n - k - 1))
    return {"options": [[f"n{k}", f"s{at}", f"s{at + k + 1}"] for k, at in pairs]}


def _sudoku(seed: int, proper: bool = False) -> Problem:
    """A shuffled full grid with 30 random cells given, or as many more as make it unique."""
    rng, cells = random.Random(seed), list(product(range(9), repeat=2))
    digits, order = rng.sample(range(9), 9), rng.sample(cells, 81)
    for given in range(30, 82, 3):
        options = [
            [f"p{x}{y}", f"r{y}{digit}", f"c{x}{digit}", f"b{x // 3}{y // 3}{digit}"]
            for x, y in cells
            for digit in (
                [digits[(x + 3 * y + y // 3) % 9]] if (x, y) in order[:given] else range(9)
            )
        ]
        if not proper or len(list(islice(snugfit.covers(options), 2))) == 1:
            break
    return {"options": options}


def covers(record: bool) -> Iterator[str]:
    import xcover

    def solve(solver: Callable[..., Any], problems: list[Problem]) -> list[list[list[int]]]:
        return [list(solver(**problem)) for problem in problems]

    rows = []
    for name, problems in {
        "12 queens": [_queens(12)],
        "Langford pairs, n = 11": [_langford(11)],
        "100 sudokus with one solution": [_sudoku(seed, proper=True) for seed in range(100)],
        "100 sudokus with many": [_sudoku(seed) for seed in range(100)],
    }.items():
        ours, found = best_of(3, solve, partial(snugfit.covers, threads=1), problems)
        theirs, expected = best_of(3, solve, xcover.covers, problems)
        agree(list(map(sorted, found)), [sorted(map(sorted, each)) for each in expected], name)
        rows.append([name, sum(map(len, found)), ours, theirs, ours / theirs])
    yield from table(["Seconds", "Solutions", "snugfit", "xcover", "Ratio"], rows)
