"""Putting one question to many puzzles: across cores, with the answers in input order."""

from __future__ import annotations

import multiprocessing
import signal
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from snugfit import api
from snugfit.cli import console, status
from snugfit.cli.reports import Question, Report
from snugfit.core.errors import InputError, located
from snugfit.core.puzzle import Puzzle
from snugfit.core.search import Options, available_cores, log
from snugfit.core.styled import rows_of


@dataclass
class Entry:
    """One puzzle of the input, or the error that came of reading it."""

    source: str
    content: Puzzle[Any] | Report
    seconds: float
    problem: int | None = None


def load_entries(
    arguments: Sequence[str], kind: str | None, problem: int | None = None
) -> list[Entry]:
    entries = []
    for argument in arguments:
        began = time.perf_counter()
        try:
            puzzles = api.load_all(argument, kind)
            wanted = chosen(puzzles, problem, argument)
        except Exception as error:
            entries.append(Entry(argument, _failure(error), time.perf_counter() - began))
            continue
        seconds = (time.perf_counter() - began) / len(puzzles)
        entries += [
            Entry(argument, puzzle, seconds, number if len(puzzles) > 1 else None)
            for number, puzzle in wanted.items()
        ]
    return entries


def chosen(puzzles: list[Puzzle[Any]], problem: int | None, source: str) -> dict[int, Puzzle[Any]]:
    """The one problem asked for, or all, by number."""
    if problem is not None and not 0 <= problem < len(puzzles):
        raise InputError(f"its problems are numbered from 0 to {len(puzzles) - 1}", source)
    return {number: puzzle for number, puzzle in enumerate(puzzles) if problem in (None, number)}


def ask(
    entries: Sequence[Entry],
    question: Question,
    options: Options,
    as_json: bool,
    then: Callable[[Report], None] | None = None,
    in_turn: bool = False,
) -> int:
    """Print each puzzle's report, hand it to `then`, and return the gravest exit status."""
    statuses = []
    with _answering(entries, question, options, in_turn) as answers:
        for number, (entry, answer) in enumerate(zip(entries, answers, strict=True)):
            if len(entries) > 1 and not as_json:
                problem = "" if entry.problem is None else f", problem {entry.problem}"
                console.show(rows_of(*[""] * bool(number), f"== {entry.source}{problem} =="))
            report, seconds = answer()
            log.info("%s: %s in %.3f s", entry.source, report.status, entry.seconds + seconds)
            kind = entry.content.kind if isinstance(entry.content, Puzzle) else None
            about = {"source": entry.source, "problem": entry.problem, "kind": kind}
            if entry.problem is None:
                del about["problem"]
            show(report, about, entry.seconds + seconds, as_json)
            statuses.append(report.exit_status)
            if then:
                then(report)
    return status.gravest(statuses)


def show(report: Report, about: dict[str, Any], seconds: float, as_json: bool) -> None:
    if as_json:
        console.show_json({**about, "status": report.status, "seconds": seconds, **report.values})
    elif report.rows:
        console.show(report.rows)
    if report.failure:
        console.tell(report.values["message"])


Answer = Callable[[], tuple[Report, float]]


@contextmanager
def _answering(
    entries: Sequence[Entry], question: Question, options: Options, in_turn: bool
) -> Iterator[list[Answer]]:
    """Puzzles that search on one core go to other processes; the rest wait their turn here."""

    def here(entry: Entry) -> Answer:
        def answer() -> tuple[Report, float]:
            with console.progress_bar() as progress:
                return _answer(
                    entry, question, options | {"progress": None if in_turn else progress}
                )

        return answer

    answers = [here(entry) for entry in entries]
    small = [
        number
        for number, entry in enumerate(entries)
        if isinstance(entry.content, Puzzle) and not entry.content._uses_threads
    ]
    workers = min(options.get("threads") or available_cores(), len(small))
    if in_turn or workers < 2:
        yield answers
        return
    # Forking spares each worker the imports, and is safe while no thread has been started.
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    pool = ProcessPoolExecutor(workers, context, signal.signal, (signal.SIGINT, signal.SIG_IGN))
    try:
        for number in small:
            answers[number] = pool.submit(_answer, entries[number], question, options).result
        yield answers
    finally:
        for worker in multiprocessing.active_children():
            worker.kill()
        pool.shutdown()


def _answer(entry: Entry, question: Question, options: Options) -> tuple[Report, float]:
    if isinstance(entry.content, Report):
        return entry.content, 0
    entry.content._import_solver()
    began = time.perf_counter()
    try:
        with located(entry.source):
            report = question(entry.content, options)
    except OSError:  # the output has failed, so later puzzles would fare no better
        raise
    except Exception as error:
        report = _failure(error)
    return report, time.perf_counter() - began


def _failure(error: Exception) -> Report:
    code, message = status.explain(error)
    if code == status.FAILED:
        log.info("where it failed:", exc_info=error)
    return Report("error", [], {"message": message}, failure=code)
