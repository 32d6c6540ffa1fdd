"""The commands for someone who is stuck."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

from snugfit.api import questions
from snugfit.api.questions import SearchOptions
from snugfit.api.reports import Report
from snugfit.api.saving import ADVICE_FORMATS, require_format, save_advice
from snugfit.cli import batch
from snugfit.cli.app import (
    Force,
    Json,
    KindName,
    Minutes,
    Output,
    Problem,
    PuzzleArgument,
    Threads,
    Verbose,
    command,
    read_argument,
    search_options,
)
from snugfit.cli.convert import BookletPaper, refuse_booklet_flags
from snugfit.cli.protection import protect_inputs
from snugfit.core.errors import InputError
from snugfit.core.files import format_of
from snugfit.core.puzzle import Puzzle
from snugfit.text.source import Source

Work = Annotated[
    str | None,
    typer.Argument(
        metavar="[GRID]",
        help="Your work so far, as a file or -: a grid with ? on undecided cells, a pzprv3 file, "
        "or a packing's picture with letters for the pieces that you have placed.",
    ),
]
Advice = Callable[[Source | None, Puzzle[Any], SearchOptions], Report]


@command()
def hint(
    puzzle: PuzzleArgument,
    grid: Work = None,
    output: Output = None,
    force: Force = False,
    problem: Problem = None,
    kind: KindName = None,
    as_json: Json = False,
    minutes: Minutes = None,
    threads: Threads = None,
    verbose: Verbose = False,
) -> int:
    """Reveal the next step, and the reason for it."""
    protect_inputs(output, [puzzle, grid], force)
    if output:
        require_format(output, ADVICE_FORMATS["hint"])
    options = search_options(minutes, threads)
    items = batch.load_items([puzzle], kind, problem, options)
    return _advise(questions.hint, items, grid, options, as_json, output)


@command()
def explain(
    puzzle: PuzzleArgument,
    grid: Work = None,
    output: Output = None,
    force: Force = False,
    paper: BookletPaper = None,
    problem: Problem = None,
    kind: KindName = None,
    as_json: Json = False,
    minutes: Minutes = None,
    threads: Threads = None,
    verbose: Verbose = False,
) -> int:
    """Show every step to the solution of a LITS or Hooks, and grade it."""
    protect_inputs(output, [puzzle, grid], force)
    refuse_booklet_flags(format_of(output) if output else None, None, paper)
    if output:
        require_format(output, ADVICE_FORMATS["explain"])
    options = search_options(minutes, threads)
    items = batch.load_items([puzzle], kind, problem, options)
    return _advise(questions.explain, items, grid, options, as_json, output, paper)


def _advise(
    advice: Advice,
    items: list[batch.Item],
    grid: str | None,
    options: SearchOptions,
    as_json: bool,
    output: Path | None,
    paper: str | None = None,
) -> int:
    if output and len(items) > 1:
        raise InputError("-o shows one puzzle, so choose one with --problem")

    def question(puzzle: Puzzle[Any], options: SearchOptions) -> Report:
        report = advice(None if grid is None else read_argument(grid), puzzle, options)
        if output:
            save_advice(output, puzzle, report, paper)
        return report

    return batch.ask(items, question, options, as_json, in_turn=True)
