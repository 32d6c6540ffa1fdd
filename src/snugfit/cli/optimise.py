"""The commands that look for the best of something."""

from __future__ import annotations

import time
from pathlib import Path
from typing import Annotated

import typer

from snugfit.api.reports import Report
from snugfit.api.saving import require_fit, require_format, require_part_settings
from snugfit.api.views import kind_named
from snugfit.cli import batch, status, tables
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
    search_options,
)
from snugfit.cli.part_flags import PartSettings, with_part_flags
from snugfit.cli.protection import is_read_for, protect_inputs
from snugfit.cli.signals import cancelled_by_signal
from snugfit.core.errors import InputError
from snugfit.core.files import format_of

_PIECES = "A list such as Y, pentominoes or 'any L4, T4', or a packing to take the pieces from."


@command()
@with_part_flags
def most(
    packing: PuzzleArgument,
    cells: Annotated[
        bool, typer.Option("--cells", help="Cover the most cells, with however many pieces.")
    ] = False,
    output: Output = None,
    force: Force = False,
    problem: Problem = None,
    kind: KindName = None,
    as_json: Json = False,
    minutes: Minutes = None,
    threads: Threads = None,
    verbose: Verbose = False,
    *,
    settings: PartSettings,
) -> int:
    """Fit in as many pieces as possible, and prove that no more fit."""
    from snugfit.api import optimising  # NumPy

    options = search_options(minutes, threads, cells=cells)
    protect_inputs(output, [packing], force, is_numbered="bed" in settings)
    _keep_other_problems(output, packing)
    items = batch.load_items([packing], kind, problem, options)
    if output and len(items) > 1:
        raise InputError("-o holds one packing, so choose one with --problem")
    batch.require_output(items, output, settings)
    reports: list[Report] = []
    with cancelled_by_signal() as cancel:
        options |= {"cancel": cancel}
        outcome = batch.ask(items, optimising.most_report, options, as_json, reports.append)
        _save(reports[0], output, settings)
        if batch.are_a_range(items) and not as_json:
            measure = "cells" if cells else "pieces"
            tables.show_sequences(reports, {measure: f"The most {measure}"})
    return outcome


@command()
@with_part_flags
def smallest(
    pieces: Annotated[str, typer.Argument(help=_PIECES)],
    solid: Annotated[
        bool, typer.Option("--solid", help="Look for a box, two or more cells thick.")
    ] = False,
    max_cells: Annotated[
        int | None, typer.Option(min=1, help="Stop after this size. Default: 1,000 cells.")
    ] = None,
    grid: Annotated[
        str | None, typer.Option(help="The grid of a list of pieces, if it does not imply one.")
    ] = None,
    output: Output = None,
    force: Force = False,
    as_json: Json = False,
    minutes: Minutes = None,
    threads: Threads = None,
    verbose: Verbose = False,
    *,
    settings: PartSettings,
) -> int:
    """Find the least rectangle or box that a piece's copies, or a set, can fill."""
    from snugfit.api import optimising  # NumPy

    options = search_options(minutes, threads) | {"solid": solid, "max_cells": max_cells}
    protect_inputs(output, [pieces], force, is_numbered="bed" in settings)
    _keep_other_problems(output, pieces)
    require_part_settings(output, settings)
    if output and pieces != "-":  # standard input can be read only once
        require_fit(output, [optimising.smallest_stand_in(pieces, grid)])
    elif output:
        require_format(output, kind_named("packing").formats_of_every(solutions=True))
    began = time.perf_counter()
    with cancelled_by_signal() as cancel:
        report = optimising.smallest_report(pieces, options | {"grid": grid, "cancel": cancel})
        about = {"source": pieces, "kind": "packing"}
        batch.show(report, about, time.perf_counter() - began, as_json)
        _save(report, output, settings)
    return status.of_report(report)


def _keep_other_problems(output: Path | None, argument: str) -> None:
    if output and format_of(output) == "xmpuzzle" and is_read_for(argument, output):
        cause = "the answer solves another problem than this file's, so it needs a file of its own"
        raise InputError(cause, str(output))


def _save(report: Report, output: Path | None, settings: PartSettings) -> None:
    if output and report.solutions:
        report.solutions[0].save(output, **settings)
