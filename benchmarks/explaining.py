"""Explaining the published LITS boards by named rules."""

from collections import Counter
from collections.abc import Iterator
from statistics import median

from benchmarks.common import agree, table, timed
from benchmarks.grids import boards_in, lits_of
from snugfit.core.results import Step
from snugfit.core.search import Search
from snugfit.pencil.lits.board import Board
from snugfit.pencil.lits.model import Lits
from snugfit.pencil.lits.solve import LitsEncoding

_RULES = ("overlap", "2x2", "same-shape", "neighbour", "isolation", "what-if", "search")


def lits(record: bool) -> Iterator[str]:
    uses: Counter[str] = Counter()
    hardest: Counter[str] = Counter()
    seconds, hints = 0.0, []
    for board in boards_in("corpus"):
        puzzle = lits_of(board)
        took, explanation = timed(puzzle.explain, threads=1)
        seconds += took
        agree(explanation.status, "explained", board["id"])
        _confirm(puzzle, explanation.steps, board["id"])
        rules = [step.rule for step in explanation.steps]
        uses.update(rules)
        hardest[max(rules, key=_RULES.index)] += 1
        if (puzzle.width, puzzle.height) == (10, 10):
            hints.append(_hardest_hint(puzzle, explanation.steps))
    rows = ([f"`{rule}`", uses[rule], hardest[rule]] for rule in _RULES)
    yield from table(["Rule", "Steps", "Boards that need nothing harder"], rows)
    total = hardest.total()
    yield (
        f"\n{total - hardest['search']} of {total} boards need no `search` step. All are "
        f"explained in {seconds:.0f} s on one thread, and the SAT solver confirms every step. On "
        f"the {len(hints)} boards of 10x10, a hint at the hardest step takes a median of "
        f"{1000 * median(hints):.0f} ms, with {sum(each > 0.1 for each in hints)} over 100 ms and "
        f"the slowest {1000 * max(hints):.0f} ms."
    )


def _hardest_hint(puzzle: Lits, steps: tuple[Step, ...]) -> float:
    levels = [_RULES.index(step.rule) for step in steps]
    marks = dict(mark for step in steps[: levels.index(max(levels))] for mark in step.marks)
    return timed(Lits(puzzle.regions, puzzle.walls, marks=marks).hint)[0]


def _confirm(puzzle: Lits, steps: tuple[Step, ...], name: str) -> None:
    board = Board(puzzle, Search())
    encoding = LitsEncoding(board, Search())
    for step in steps:
        signs = [(board.number(cell), 1 if value == "shaded" else -1) for cell, value in step.marks]
        literals = [sign * encoding.shaded[cell] for cell, sign in signs]
        for literal in literals:
            agree(encoding.formula.solve([-literal]), None, f"a step of {name}")
        for literal in literals:
            encoding.formula.add([literal])
