"""The commands that look for the best of something."""

from __future__ import annotations

import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Annotated

import typer

from snugfit.api.reports import Report
from snugfit.api.saving import collecting, require_format, require_part_settings
from snugfit.api.views import kind_named
from snugfit.cli import batch, status, tables
from snugfit.cli.app import (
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
from snugfit.core.errors import InputError

_PIECES = "A list such as Y, pentominoes or 'any L4, T4', or a packing to take the pieces from."


@command()
@with_part_flags
def most(
    packing: PuzzleArgument,
    cells: Annotated[
        bool, typer.Option("--cells", help="Cover the most cells, with however many pieces.")
    ] = False,
    output: Output = None,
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
    items = batch.load_items([packing], kind, problem, options)
    if output and len(items) > 1:
        raise InputError("-o holds one packing, so choose one with --problem")
    batch.require_output(items, output)
    reports: list[Report] = []
    with _cancelled_by_interrupt() as cancel, _saving(output, settings) as save:
        options |= {"cancel": cancel}
        outcome = batch.ask(items, optimising.most_report, options, as_json, reports.append)
        save(reports[0])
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
    if output:
        require_format(output, kind_named("packing").formats_of_every(solutions=True))
    began = time.perf_counter()
    with _cancelled_by_interrupt() as cancel, _saving(output, settings) as save:
        report = optimising.smallest_report(pieces, options | {"grid": grid, "cancel": cancel})
        about = {"source": pieces, "kind": "packing"}
        batch.show(report, about, time.perf_counter() - began, as_json)
        save(report)
    return status.of_report(report)


@contextmanager
def _saving(output: Path | None, settings: PartSettings) -> Iterator[Callable[[Report], None]]:
    """A function that writes a report's solution, if there is somewhere to write it."""
    require_part_settings(output, settings)
    with collecting(output, several=False, **settings) if output else nullcontext(None) as save:

        def save_report(report: Report) -> None:
            if save and report.solutions:
                save(report.solutions[0])

        yield save_report


@contextmanager
def _cancelled_by_interrupt() -> Iterator[threading.Event]:
    """The first Ctrl-C only ends the search, so that the best so far is shown and saved."""
    cancel = threading.Event()

    def handle(*_: object) -> None:
        cancel.set()
        signal.signal(signal.SIGINT, before)

    before = signal.signal(signal.SIGINT, handle)
    try:
        yield cancel
    finally:
        signal.signal(signal.SIGINT, before)
    if cancel.is_set():
        raise KeyboardInterrupt
