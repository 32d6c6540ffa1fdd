"""The commands for someone who is stuck."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Annotated, Any

import typer

from snugfit.cli import batch
from snugfit.cli.app import command, read_argument
from snugfit.cli.convert import BookletPaper, refuse_booklet_flags
from snugfit.cli.flags import Choice, Json, Limits, Output, PuzzleArgument
from snugfit.cli.protection import protect_inputs
from snugfit.core.errors import InputError
from snugfit.core.files import format_of
from snugfit.core.questions import Question
from snugfit.core.search import Search
from snugfit.kinds.puzzle import Puzzle
from snugfit.questions import advising
from snugfit.questions.reports import Report
from snugfit.questions.saving import ADVICE_FORMATS, require_format, save_advice
from snugfit.text.source import Source

GridArgument = Annotated[
    str | None,
    typer.Argument(
        metavar="[GRID]",
        help="Your work so far, as a file or -: a grid with ? on undecided cells, a pzprv3 file, "
        "or a packing's picture with letters for the pieces that you have placed.",
    ),
]
Advice = Callable[[Puzzle[Any], Search, Question, Source | None], Report]


@command()
def hint(
    puzzle: PuzzleArgument,
    question: Question,
    limits: Limits,
    choice: Choice,
    output: Output,
    grid: GridArgument = None,
    as_json: Json = False,
) -> int:
    """Reveal the next step, and the reason for it."""
    if path := protect_inputs(output, [puzzle, grid]):
        require_format(path, ADVICE_FORMATS["hint"])
    return _advise(advising.hint, puzzle, choice, grid, question, limits, as_json, path)


@command()
def explain(
    puzzle: PuzzleArgument,
    limits: Limits,
    choice: Choice,
    output: Output,
    grid: GridArgument = None,
    paper: BookletPaper = None,
    as_json: Json = False,
) -> int:
    """Show every step to the solution of a pencil puzzle, and grade it."""
    path = protect_inputs(output, [puzzle, grid])
    refuse_booklet_flags(format_of(path) if path else None, None, paper)
    if path:
        require_format(path, ADVICE_FORMATS["explain"])
    return _advise(advising.explain, puzzle, choice, grid, Question(), limits, as_json, path, paper)


def _advise(
    advice: Advice,
    argument: str,
    choice: Choice,
    grid: str | None,
    question: Question,
    limits: Limits,
    as_json: bool,
    path: Path | None,
    paper: str | None = None,
) -> int:
    search = limits.search()
    items = batch.load_items([argument], choice, search)
    if path and len(items) > 1:
        raise InputError("-o shows one puzzle, so choose one with --problem")
    read = cache(read_argument)  # a pipe can be read only once

    def answer(puzzle: Puzzle[Any], search: Search) -> Report:
        report = advice(puzzle, search, question, None if grid is None else read(grid))
        if path:
            save_advice(path, puzzle, report, paper)
        return report

    return batch.ask(items, answer, search, as_json, in_turn=True)
