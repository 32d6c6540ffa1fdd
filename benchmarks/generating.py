"""How long generating takes, and how its grades fall. Run as a module, it is the soak test."""

import statistics
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from functools import partial

import snugfit
from benchmarks.common import agree, figure, table, timed
from snugfit.core.search import Search
from snugfit.kinds.generation import GRADES
from snugfit.questions.generating import Generated, series

LIMIT_SECONDS = 120
TIMED = [
    ("lits", "10x10", 15),
    ("lits", "17x17", 5),
    ("hooks", "5", 15),
    ("hooks", "9", 11),
    ("packing", "4x4x4", 9),
    ("icosoku", None, 3),
]
GRADED = [
    ("lits", "10x10"),
    ("packing", "4x4x4"),
    ("icosoku", None),
]
SOAK = [
    ("lits", "10x10", 200),
    ("hooks", "5", 200),
    ("packing", "4x4x4", 200),
    ("hooks", "9", 20),
    ("icosoku", None, 200),
]


def _one(kind: str, size: str | None, seed: int, grade: str | None = None) -> Generated | None:
    """None if it is not done in time."""
    with suppress(snugfit.Stopped):
        return next(series(kind, size, seed, grade, None, None, 1, Search(LIMIT_SECONDS, 1)))
    return None


def times_and_grades(record: bool) -> Iterator[str]:
    rows, boards = [], []
    _one("packing", "3x3x3", 0)  # to load the kernels
    for kind, size, count in TIMED:
        runs = [timed(_one, kind, size, seed) for seed in range(count)]
        seconds, stopped = [each for each, _ in runs], sum(made is None for _, made in runs)
        rows.append(
            [f"{kind} {size or ''}", count, statistics.median(seconds), max(seconds), stopped]
        )
        boards += [made.solution.puzzle for _, made in runs if made and size == "10x10"]
    yield from table(
        ["Puzzle", "Seeds", "Median seconds", "Longest", f"Stopped at {LIMIT_SECONDS} s"], rows
    )

    def spread(kind: str, size: str | None, grade: str) -> str:
        measures = [
            float(made.measure) for seed in range(3) if (made := _one(kind, size, seed, grade))
        ]
        return " / ".join(map(figure, sorted(measures))) or "not reached"

    yield ""
    rows = [
        [f"{kind} {size or ''}", *(spread(kind, size, g) for g in GRADES)] for kind, size in GRADED
    ]
    yield from table(["The measure, over three seeds", *GRADES], rows)

    from benchmarks.grids import boards_in, lits_of

    published = [
        lits_of(board) for board in boards_in("corpus") if board["rows"] == board["cols"] == 10
    ]
    rows = []
    for name, group in (("Generated", boards), ("Published", published)):
        sizes = [len(cells) for board in group for cells in board.cells_by_region.values()]
        tenths = statistics.quantiles(sizes, n=10)
        rows.append([name, len(group), len(sizes) / len(group), tenths[0], tenths[4], tenths[8]])
    yield ""
    yield from table(
        ["10x10 LITS", "Boards", "Regions a board", "Size: 10th percentile", "Median", "90th"], rows
    )


def soak(cases: list[tuple[str, str | None, int]]) -> None:
    with ProcessPoolExecutor() as pool:
        for kind, size, count in cases:
            expected = "multiple" if kind == "icosoku" else "unique"
            for title, status in pool.map(partial(_proved, kind, size), range(count)):
                agree(status, expected, title)
            print(f"{kind} {size or ''}: all {count} are {expected}", flush=True)


def _proved(kind: str, size: str | None, seed: int) -> tuple[str, str]:
    puzzle = snugfit.generate(kind, size, seed, threads=1)
    return puzzle.title, puzzle.unique(threads=1).status


if __name__ == "__main__":
    soak(SOAK)
