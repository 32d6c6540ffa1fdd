"""The commands that work on any kind of puzzle."""

from contextlib import nullcontext
from functools import cache, partial
from pathlib import Path
from typing import Annotated, Any

import typer

from snugfit import catalog
from snugfit.cli import batch, console, status, tables
from snugfit.cli.app import command, read_argument
from snugfit.cli.flags import (
    Choice,
    Convention,
    Json,
    Limits,
    LongRun,
    Measures,
    Output,
    PuzzleArgument,
    Puzzles,
)
from snugfit.cli.protection import protect_inputs
from snugfit.cli.signals import cut_off_after
from snugfit.core.errors import InputError, Stopped, needing_extra
from snugfit.core.files import format_of
from snugfit.core.questions import Count, Question, Solve, Unique
from snugfit.core.search import Search
from snugfit.kinds.puzzle import Puzzle
from snugfit.kinds.registry import KINDS
from snugfit.kinds.solution import Solution
from snugfit.kinds.writing import text_rows
from snugfit.questions import checking, counting, loading, solving
from snugfit.questions.reports import Report, stopped
from snugfit.questions.saving import SolutionFile, require_part_settings, require_several
from snugfit.text.styled import rows_of

_SOLUTIONS = "A file, or -, with our text or JSON. Default: those stored in PUZZLE."


@command()
def solve(
    puzzles: Puzzles,
    question: Solve,
    limits: LongRun,
    choice: Choice,
    output: Output,
    measures: Measures,
    every: Annotated[bool, typer.Option("--all", help="Stream every solution.")] = False,
    limit: Annotated[int | None, typer.Option(min=1, help="Stream at most this many.")] = None,
    as_json: Json = False,
) -> int:
    """Find a solution, or all of them."""
    if question.random and every:
        raise InputError("random draws never run out, so give --limit N in place of --all")
    search, settings = limits.search(), measures.given
    path = protect_inputs(output, puzzles, limits.checkpoint, is_numbered="bed" in settings)
    items = batch.load_items(puzzles, choice, search)
    _require_one_to_prove(items, question)
    if search.checkpoint and every and not (limit or question.hardest):
        if not path or format_of(path) != "jsonl":
            raise InputError("--all with --checkpoint needs -o FILE.jsonl to keep the solutions in")
        require_part_settings(path, settings)
        saving = partial(solving.save_all, question=question, path=path, force=output.force)
        return batch.ask(items, saving, search, as_json)
    batch.require_output(items, path, settings)
    streams = every or limit is not None
    several = streams or len(items) > 1
    with SolutionFile(path, several, **settings) if path else nullcontext() as file:

        def hand_over(solution: Solution, number: int) -> None:
            if file:
                file.add(solution)
            elif as_json:
                console.show_json({"solution": solution.to_json()})
            else:
                console.show([*rows_of(f"Solution {number}:"), *text_rows(solution), []])

        def save_report(report: Report) -> None:
            _tell_of_proof(question, report)
            if file:
                for solution in report.solutions:
                    file.add(solution)

        answer = partial(solving.solve, question=question)
        if streams:
            answer = partial(solving.stream, question=question, each=hand_over, limit=limit)
        try:
            outcome = batch.ask(items, answer, search, as_json, save_report, in_turn=streams)
        except InputError:  # the file is full, and the message says that it holds the first ones
            if file:
                file.keep()
            raise
        # After a failure, part of the answer is better than no file, but not than an old one.
        if path and file and not (outcome == status.FAILED and path.exists()):
            file.keep()
    return outcome


@command()
def count(
    puzzles: Puzzles,
    question: Count,
    limits: LongRun,
    choice: Choice,
    estimate: Annotated[
        bool, typer.Option("--estimate", help="Only foresee the time and the total.")
    ] = False,
    as_json: Json = False,
    as_csv: Annotated[
        bool, typer.Option("--csv", help="A table, with a row for each puzzle or subset.")
    ] = False,
) -> int:
    """Count the solutions exactly."""
    if as_csv and (as_json or estimate):
        raise InputError("--csv cannot go with --json or --estimate")
    search = limits.search()
    items = batch.load_items(puzzles, choice, search)
    answer = partial(counting.estimate if estimate else counting.count, question=question)
    reports: list[Report] = []
    outcome = batch.ask(items, answer, search, as_json, reports.append, as_csv=as_csv)
    if batch.are_a_range(items) and not (as_json or as_csv):
        tables.show_sequences(reports, tables.COUNT_HEADINGS)
    return outcome


@command()
def unique(
    puzzles: Puzzles,
    question: Unique,
    limits: LongRun,
    choice: Choice,
    output: Output,
    as_json: Json = False,
) -> int:
    """Is there exactly one solution? If not, show two and where they differ."""
    search, path = limits.search(), protect_inputs(output, puzzles, limits.checkpoint)
    items = batch.load_items(puzzles, choice, search)
    _require_one_to_prove(items, question)
    if path and len(items) > 1:
        raise InputError("-o shows one puzzle's solutions, so name only one puzzle")
    batch.require_output(items, path, {})
    if path:
        require_several(path)

    def finish(report: Report) -> None:
        _tell_of_proof(question, report)
        _save_marked(path, report)

    return batch.ask(items, partial(checking.unique, question=question), search, as_json, finish)


@command()
def check(
    puzzle: PuzzleArgument,
    question: Question,
    limits: Limits,
    choice: Choice,
    output: Output,
    solution: Annotated[str | None, typer.Argument(help=_SOLUTIONS)] = None,
    is_partial: Annotated[
        bool, typer.Option("--partial", help="The work is half finished. Can it be completed?")
    ] = False,
    convention: Convention = None,
    as_json: Json = False,
) -> int:
    """Is a solution valid? If not, which rule breaks where?"""
    if solution is None and not Path(puzzle).suffix:
        raise InputError("name the file to check, after the puzzle")
    if is_partial and (output.path or convention):
        flag = "--convention" if convention else "-o"
        raise InputError(f"{flag} is for a finished solution, so it does not go with --partial")
    read = cache(partial(read_argument, solution or puzzle))

    def answer(loaded: Puzzle[Any], search: Search) -> Report:
        if is_partial:
            return checking.check_partial(loaded, search, question, read())
        try:
            with cut_off_after(search.seconds_left):
                return checking.check(loaded, search, question, read(), convention)
        except Stopped as why:
            return stopped(why, "nothing is known yet", violations=[])

    search, path = limits.search(), protect_inputs(output, [puzzle, solution])
    items = batch.load_items([puzzle], choice, search)
    if path and len(items) > 1:
        raise InputError("-o shows one puzzle's solutions, so choose one with --problem")
    batch.require_output(items, path, {})
    return batch.ask(items, answer, search, as_json, partial(_save_marked, path), in_turn=True)


@command()
def census(
    kind: Annotated[str, typer.Argument(help="The kind of puzzle: icosoku.")],
    limits: LongRun,
    as_json: Json = False,
) -> int:
    """Solve and check every arrangement of a puzzle."""
    search = limits.search()
    with console.progress_bar() as search.progress:
        report = counting.census(kind, search)
    batch.show(report, {"source": kind, "kind": kind.lower()}, search.seconds, as_json)
    return status.of_report(report)


@command("list")
def list_catalogue(as_json: Json = False) -> int:
    """Show the built-in puzzles."""
    names = catalog.names()
    name_width, kind_width = max(map(len, names)), max(map(len, KINDS))
    for name in names:
        (puzzle,) = loading.read_inline(name)
        if as_json:
            values = {"name": name, "source": name, "kind": puzzle.kind, "title": puzzle.title}
            console.show_json(values)
        else:
            console.show(
                rows_of(f"{name:{name_width}}  {puzzle.kind:{kind_width}}  {puzzle.title}")
            )
    return status.YES


@command()
def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8421,
    browser: Annotated[bool, typer.Option(help="Open the page at once.")] = True,
) -> int:
    """Open a page on this machine to draw, solve and explore puzzles."""
    with needing_extra("web"):
        from snugfit.web.server import serve  # Starlette

    serve(port, browser, announce=lambda address: console.show(rows_of(f"Serving on {address}")))
    return status.YES


def _require_one_to_prove(items: list[batch.Item], question: Unique) -> None:
    if question.proof and len(items) > 1:
        raise InputError("a folder holds one proof, so name only one puzzle")


def _tell_of_proof(question: Unique, report: Report) -> None:
    if question.proof and report.status in ("unsolvable", "unique"):
        console.tell(f"the proof is explained in {question.proof / 'README.txt'}")
    elif question.proof and report.status in ("solved", "multiple"):
        console.tell("no proof is written, since a solution speaks for itself")


def _save_marked(output: Path | None, report: Report) -> None:
    if output:
        with SolutionFile(output, len(report.solutions) > 1, report.marked) as file:
            for solution in report.solutions:
                file.add(solution)
            file.keep()
