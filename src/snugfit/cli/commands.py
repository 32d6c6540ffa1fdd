"""The commands that work on any kind of puzzle."""

from __future__ import annotations

import time
from contextlib import nullcontext
from functools import cache, partial
from pathlib import Path
from typing import Annotated, Any

import typer

from snugfit import catalog
from snugfit.api import loading, questions
from snugfit.api.questions import SearchOptions
from snugfit.api.reports import Report, stopped
from snugfit.api.saving import SolutionFile, require_part_settings, require_several
from snugfit.api.views import text_rows
from snugfit.cli import batch, console, status, tables
from snugfit.cli.app import (
    Assemble,
    CheckpointFile,
    Cluster,
    Convention,
    Force,
    Json,
    KindName,
    Minutes,
    Output,
    Problem,
    PuzzleArgument,
    Puzzles,
    Threads,
    Turns,
    UpToName,
    Verbose,
    command,
    read_argument,
    search_options,
)
from snugfit.cli.part_flags import PartSettings, with_part_flags
from snugfit.cli.protection import protect_inputs
from snugfit.cli.signals import cut_off_after
from snugfit.core.errors import InputError, Stopped, needing_extra
from snugfit.core.puzzle import Puzzle
from snugfit.core.solution import Solution
from snugfit.text.styled import rows_of

Symmetric = Annotated[
    bool, typer.Option("--symmetric", help="Only a packing's solutions that a symmetry fixes.")
]


@command()
@with_part_flags
def solve(
    puzzles: Puzzles,
    every: Annotated[bool, typer.Option("--all", help="Stream every solution.")] = False,
    limit: Annotated[int | None, typer.Option(min=1, help="Stream at most this many.")] = None,
    checkpoint: CheckpointFile = None,
    cluster: Cluster = None,
    output: Output = None,
    force: Force = False,
    up_to: UpToName = None,
    assemble: Assemble = False,
    turns: Turns = False,
    hardest: Annotated[
        bool, typer.Option("--hardest", help="With --assemble: the solution of the highest level.")
    ] = False,
    random: Annotated[
        bool, typer.Option("--random", help="Draw a packing's solutions uniformly at random.")
    ] = False,
    seed: Annotated[int | None, typer.Option(help="With --random: repeat these draws.")] = None,
    symmetric: Symmetric = False,
    problem: Problem = None,
    kind: KindName = None,
    as_json: Json = False,
    minutes: Minutes = None,
    threads: Threads = None,
    verbose: Verbose = False,
    *,
    settings: PartSettings,
) -> int:
    """Find a solution, or all of them."""
    survey = {"random": random, "seed": seed, "symmetric": symmetric}
    options = search_options(
        minutes, threads, up_to=up_to, assemble=assemble, turns=turns, hardest=hardest, **survey
    )
    if random and every:
        raise InputError("random draws never run out, so give --limit N in place of --all")
    streams = every or limit is not None
    protect_inputs(output, puzzles, force, checkpoint, is_numbered="bed" in settings)
    items = batch.load_items(puzzles, kind, problem, options)
    if checkpoint or cluster:
        if not every or limit or not output or len(items) > 1:
            raise InputError("--checkpoint and --cluster need one puzzle, --all, and -o FILE.jsonl")
        require_part_settings(output, settings)
        options |= {"checkpoint": checkpoint, "cluster": cluster, "force": force}
        return batch.ask(items, partial(questions.save_all, output), options, as_json)
    batch.require_output(items, output, settings)
    several = streams or len(items) > 1
    with SolutionFile(output, several, **settings) if output else nullcontext() as file:

        def hand_over(solution: Solution, number: int) -> None:
            if file:
                file.add(solution)
            elif as_json:
                console.show_json({"solution": solution.to_json()})
            else:
                console.show([*rows_of(f"Solution {number}:"), *text_rows(solution), []])

        def save_report(report: Report) -> None:
            if file:
                for solution in report.solutions:
                    file.add(solution)

        question = partial(questions.stream, hand_over, limit) if streams else questions.solve
        outcome = batch.ask(items, question, options, as_json, save_report, in_turn=streams)
        # After a failure, part of the answer is better than no file, but not than an old one.
        if output and file and not (outcome == status.FAILED and output.exists()):
            file.keep()
    return outcome


@command()
def count(
    puzzles: Puzzles,
    assemble: Assemble = False,
    turns: Turns = False,
    by: Annotated[
        str | None,
        typer.Option(metavar="pieces", help="Also count each subset of a packing's pieces."),
    ] = None,
    symmetric: Symmetric = False,
    estimate: Annotated[
        bool, typer.Option("--estimate", help="Only foresee the time and the total.")
    ] = False,
    checkpoint: CheckpointFile = None,
    cluster: Cluster = None,
    problem: Problem = None,
    kind: KindName = None,
    as_json: Json = False,
    as_csv: Annotated[
        bool, typer.Option("--csv", help="A table, with a row for each puzzle or subset.")
    ] = False,
    minutes: Minutes = None,
    threads: Threads = None,
    verbose: Verbose = False,
) -> int:
    """Count the solutions exactly."""
    if as_csv and (as_json or estimate):
        raise InputError("--csv cannot go with --json or --estimate")
    survey = {"by": by, "symmetric": symmetric}
    options = search_options(
        minutes,
        threads,
        assemble=assemble,
        turns=turns,
        checkpoint=checkpoint,
        cluster=cluster,
        **survey,
    )
    items = batch.load_items(puzzles, kind, problem, options)
    if checkpoint and len(items) > 1:
        raise InputError("a checkpoint holds one puzzle, so name only one")
    question = questions.estimate if estimate else questions.count
    reports: list[Report] = []
    outcome = batch.ask(items, question, options, as_json, reports.append, as_csv=as_csv)
    if batch.are_a_range(items) and not (as_json or as_csv):
        tables.show_sequences(reports, tables.COUNT_HEADINGS)
    return outcome


@command()
def unique(
    puzzles: Puzzles,
    output: Output = None,
    force: Force = False,
    up_to: UpToName = None,
    assemble: Assemble = False,
    turns: Turns = False,
    problem: Problem = None,
    kind: KindName = None,
    as_json: Json = False,
    minutes: Minutes = None,
    threads: Threads = None,
    verbose: Verbose = False,
) -> int:
    """Is there exactly one solution? If not, show two and where they differ."""
    options = search_options(minutes, threads, up_to=up_to, assemble=assemble, turns=turns)
    protect_inputs(output, puzzles, force)
    items = batch.load_items(puzzles, kind, problem, options)
    if output and len(items) > 1:
        raise InputError("-o shows one puzzle's solutions, so name only one puzzle")
    batch.require_output(items, output)
    if output:
        require_several(output)
    return batch.ask(items, questions.unique, options, as_json, partial(_save_marked, output))


@command()
def check(
    puzzle: PuzzleArgument,
    solution: Annotated[
        str | None,
        typer.Argument(
            help="A file, or -, with our text or JSON. Default: those stored in PUZZLE."
        ),
    ] = None,
    is_partial: Annotated[
        bool, typer.Option("--partial", help="The work is half finished. Can it be completed?")
    ] = False,
    convention: Convention = None,
    output: Output = None,
    force: Force = False,
    problem: Problem = None,
    kind: KindName = None,
    as_json: Json = False,
    minutes: Minutes = None,
    threads: Threads = None,
    verbose: Verbose = False,
) -> int:
    """Is a solution valid? If not, which rule breaks where?"""
    if solution is None and not Path(puzzle).suffix:
        raise InputError("name the file to check, after the puzzle")
    read = cache(partial(read_argument, solution or puzzle))

    def question(loaded: Puzzle[Any], options: SearchOptions) -> Report:
        if is_partial:
            return questions.check_partial(read(), loaded, options)
        try:
            with cut_off_after(options["timeout"]):
                return questions.check(read(), convention, loaded)
        except Stopped as why:
            return stopped(why, "nothing is known yet", violations=[])

    if output and is_partial:
        raise InputError("-o draws a finished solution, so it does not go with --partial")
    if convention and is_partial:
        raise InputError(
            "--convention is for a finished solution, so it does not go with --partial"
        )
    options = search_options(minutes, threads)
    protect_inputs(output, [puzzle, solution], force)
    items = batch.load_items([puzzle], kind, problem, options)
    if output and len(items) > 1:
        raise InputError("-o shows one puzzle's solutions, so choose one with --problem")
    batch.require_output(items, output)
    return batch.ask(items, question, options, as_json, partial(_save_marked, output), in_turn=True)


@command()
def census(
    kind: Annotated[str, typer.Argument(help="The kind of puzzle: icosoku.")],
    checkpoint: CheckpointFile = None,
    cluster: Cluster = None,
    as_json: Json = False,
    minutes: Minutes = None,
    threads: Threads = None,
    verbose: Verbose = False,
) -> int:
    """Solve and check every arrangement of a puzzle."""
    options = search_options(minutes, threads, checkpoint=checkpoint, cluster=cluster)
    began = time.perf_counter()
    with console.progress_bar() as progress:
        report = questions.census(kind, options | {"progress": progress})
    batch.show(report, {"source": kind, "kind": kind.lower()}, time.perf_counter() - began, as_json)
    return status.of_report(report)


@command("list")
def list_catalogue(as_json: Json = False, verbose: Verbose = False) -> int:
    """Show the built-in puzzles."""
    names = catalog.names()
    for name in names:
        (puzzle,) = loading.read_inline(name)
        if as_json:
            console.show_json(
                {"name": name, "source": name, "kind": puzzle.kind, "title": puzzle.title}
            )
        else:
            console.show(rows_of(f"{name:{max(map(len, names))}}  {puzzle.kind:7}  {puzzle.title}"))
    return status.YES


@command()
def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8421,
    browser: Annotated[bool, typer.Option(help="Open the page at once.")] = True,
    verbose: Verbose = False,
) -> int:
    """Open a page on this machine to draw, solve and explore puzzles."""
    with needing_extra("web"):
        from snugfit.web.server import serve  # Starlette

    serve(port, browser, announce=lambda address: console.show(rows_of(f"Serving on {address}")))
    return status.YES


def _save_marked(output: Path | None, report: Report) -> None:
    if output:
        with SolutionFile(output, len(report.solutions) > 1, report.marked) as file:
            for solution in report.solutions:
                file.add(solution)
            file.keep()
