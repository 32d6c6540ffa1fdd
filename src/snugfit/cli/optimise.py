"""The commands that look for the best of something."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from snugfit.cli import batch, status, tables
from snugfit.cli.app import command
from snugfit.cli.flags import Choice, Json, LongRun, Measures, Output, PuzzleArgument
from snugfit.cli.protection import is_read_for, protect_inputs
from snugfit.cli.signals import cancelled_by_signal
from snugfit.core.errors import InputError
from snugfit.core.files import format_of
from snugfit.core.questions import Most, Smallest
from snugfit.questions.reports import Report
from snugfit.questions.saving import require_fit, require_part_settings

_PIECES = "A list such as Y, pentominoes or 'any L4, T4', or a packing to take the pieces from."


@command()
def most(
    packing: PuzzleArgument,
    question: Most,
    limits: LongRun,
    choice: Choice,
    flags: Output,
    measures: Measures,
    as_json: Json = False,
) -> int:
    """Fit in as many pieces as possible, and prove that no more fit."""
    from snugfit.questions import optimising  # NumPy

    search, output = limits.search(), _output(flags, packing, limits, measures)
    items = batch.load_items([packing], choice, search)
    if output and len(items) > 1:
        raise InputError("-o holds one packing, so choose one with --problem")
    batch.require_output(items, output, measures.given)
    reports: list[Report] = []
    with cancelled_by_signal() as search.cancel:
        answer = partial(optimising.most_report, question=question)
        outcome = batch.ask(items, answer, search, as_json, reports.append)
        _save(reports[0], output, measures)
        if batch.are_a_range(items) and not as_json:
            measure = "cells" if question.cells else "pieces"
            tables.show_sequences(reports, {measure: f"The most {measure}"})
    return outcome


@command()
def smallest(
    pieces: Annotated[str, typer.Argument(help=_PIECES)],
    question: Smallest,
    limits: LongRun,
    flags: Output,
    measures: Measures,
    as_json: Json = False,
) -> int:
    """Find the least rectangle or box that a piece's copies, or a set, can fill."""
    from snugfit.questions import optimising  # NumPy

    search, output = limits.search(), _output(flags, pieces, limits, measures)
    require_part_settings(output, measures.given)
    packing = optimising.packing_of(pieces, question.grid)
    if output:
        require_fit(output, [optimising.smallest_stand_in(packing)], {})
    with cancelled_by_signal() as search.cancel:
        report = optimising.smallest_report(packing, search, question)
        batch.show(report, {"source": pieces, "kind": "packing"}, search.seconds, as_json)
        _save(report, output, measures)
    return status.of_report(report)


def _output(flags: Output, argument: str, limits: LongRun, measures: Measures) -> Path | None:
    output = protect_inputs(flags, [argument], limits.checkpoint, measures.bed is not None)
    if output and format_of(output) == "xmpuzzle" and is_read_for(argument, output):
        cause = "the answer solves another problem than this file's, so it needs a file of its own"
        raise InputError(cause, str(output))
    return output


def _save(report: Report, output: Path | None, measures: Measures) -> None:
    if output and report.solutions:
        report.solutions[0].save(output, **measures.given)
