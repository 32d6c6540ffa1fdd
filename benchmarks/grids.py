"""LITS and Hooks, beside the reference programs and puzzlekit."""

import contextlib
import io
import itertools
import json
import random
from collections.abc import Iterator
from typing import Any

import snugfit
from benchmarks.common import agree, apart, best_of, outside, spike, table, timed
from snugfit.core.search import Search
from snugfit.geometry.cells import neighbours, squares
from snugfit.kinds.asking import checked
from snugfit.pencil.lits.check import checker
from snugfit.pencil.lits.planting import plant
from snugfit.pencil.lits.solve import solutions
from snugfit.pencil.regions.planting import Ground


def boards_in(name: str) -> list[dict[str, Any]]:
    return [json.loads(line) for line in outside(f"lits/{name}.jsonl").read_text().splitlines()]


def lits_of(board: dict[str, Any]) -> snugfit.Lits:
    regions = [[label or None for label in row] for row in board["regions"]]
    return snugfit.Lits(regions, [[cell[::-1] for cell in wall] for wall in board.get("walls", ())])


def _up_to_two(board: dict[str, Any]) -> int:
    """Like the reference program, this leaves out explaining the result."""
    puzzle = lits_of(board)
    found = itertools.islice(solutions(puzzle, Search()), 2)
    return len([checked(solution, checker(puzzle)) for solution in found])


def lits(record: bool) -> Iterator[str]:
    import puzzlekit

    reference, corpus = spike("lits_sat"), boards_in("corpus")
    ours, theirs = [], 0.0
    for board in corpus:
        seconds, verdict = best_of(3, lambda board: lits_of(board).unique(), board)
        shading = [[int(cell != ".") for cell in row] for row in verdict.solutions[0].grid]
        agree(
            (verdict.status, shading),
            ("unique", board.get("shaded") or board["computed_shaded"]),
            board["id"],
        )
        ours.append(seconds)
        theirs += min(
            reference.timed(board["regions"], walls=board.get("walls", ()))["total"]
            for _ in range(3)
        )
    rows = [
        [f"{len(corpus)} published boards, proved unique", sum(ours), theirs, sum(ours) / theirs]
    ]

    hard, reference_total, undecided = 0.0, 0.0, 0
    for board in boards_in("hard"):
        seconds, found = timed(_up_to_two, board)
        result = reference.timed(board["regions"], limit=60)
        hard += seconds
        if result["count"] is None:
            undecided += 1
        else:
            agree(found, result["count"], board["id"])
            reference_total += result["total"]
    rows.append(["12 large random boards", hard, reference_total, hard / reference_total])
    yield from table(["Seconds", "snugfit", "`lits_sat.py`", "Ratio"], rows)
    yield f"\nThe reference program's total leaves out {undecided} that it did not decide in 60 s."

    sample = [
        at for at, b in enumerate(corpus) if "url" in b and "walls" not in b and b["rows"] <= 12
    ][::8]
    total = 0.0
    for board in map(corpus.__getitem__, sample):
        text = f"{board['rows']} {board['cols']}\n" + "\n".join(
            " ".join(map(str, row)) for row in board["regions"]
        )
        total += timed(puzzlekit.solve, text, "lits")[0]
    mine = sum(ours[at] for at in sample)
    yield (
        f"On {len(sample)} of the smaller boards, puzzlekit takes {total:.1f} s to solve, "
        f"and snugfit {mine:.2f} s to solve and prove unique."
    )


def planted(side: int) -> snugfit.Lits:
    """A solvable board: a random valid shading, with a region grown round each tetromino."""
    cells = set(squares(side, side))
    ground = Ground({}, set(cells), random.Random(side), lambda piece: [piece])
    plant(ground)
    owner = {cell: region for region, piece in enumerate(ground.regions) for cell in piece}
    frontier = list(owner)
    for cell in frontier:
        for near in cells.intersection(neighbours(cell)).difference(owner):
            owner[near] = owner[cell]
            frontier.append(near)
    return snugfit.Lits([[owner[x, y] for x in range(side)] for y in range(side)])


def lits_sizes(record: bool) -> Iterator[str]:
    rows = []
    for side in (10, 20, 30, 50, 70, 100):
        program = (
            "from benchmarks.grids import planted, timed\n"
            f"board = planted({side})\n"
            "seconds, solution = timed(board.solve)\n"
            "result = len(board.cells_by_region), seconds, bool(solution)"
        )
        (regions, seconds, solved), megabytes = apart(program)
        agree(solved, True, "a planted board")
        rows.append([f"{side}x{side}", regions, seconds, megabytes])
    yield from table(["Board", "Regions", "Seconds to solve", "Peak MB"], rows)


def hooks(record: bool) -> Iterator[str]:
    series, reference = spike("hooks_series"), spike("hooks_sat")
    rows = []

    def prove(names: list[str]) -> list[int]:
        verdicts = [snugfit.load(name).unique() for name in names]
        return [verdict.solutions[0].answer for verdict in verdicts if verdict]

    for puzzle in json.loads(outside("hooks/series.json").read_text())["puzzles"]:
        name, cases = (
            f"hooks-{puzzle['number']}",
            list(filter(None, [puzzle, puzzle.get("example")])),
        )
        ours, answers = timed(prove, [name, f"{name}-example"][: len(cases)])
        with contextlib.redirect_stdout(io.StringIO()):
            theirs = sum(timed(series.run, puzzle, case)[0] for case in cases)
        agree(answers, [answer for case in cases for answer in case["model"]["answers"]], name)
        rows.append([f"{name}{' and its example' * (len(cases) > 1)}", ours, theirs])
    rows.append(["**All**", *(sum(row[column] for row in rows) for column in (1, 2))])
    text = outside("hooks/hooks11.txt").read_text()
    theirs, _ = best_of(3, lambda: list(reference.solutions(*reference.parse(text))))
    rows.append(
        ["Hooks 11 alone, against `hooks_sat.py`", best_of(3, prove, ["hooks-11"])[0], theirs]
    )
    head = ["Seconds to solve and prove unique", "snugfit", "`hooks_series.py`", "Ratio"]
    yield from table(head, ([*row, row[1] / row[2]] for row in rows))
    seconds, count = timed(snugfit.Hooks(5).count)
    agree(count.total, 17_584, "the clue-free 5x5")
    yield f"\nThe {count.total:,} solutions of a clue-free 5x5 are counted in {seconds:.0f} s."
