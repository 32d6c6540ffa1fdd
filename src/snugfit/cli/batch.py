"""Putting one question to many puzzles: across cores, with the answers in input order."""

from __future__ import annotations

import signal
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from snugfit.cli import console, status, tables
from snugfit.cli.flags import Choice
from snugfit.cli.signals import cut_off_after
from snugfit.core.errors import Failure, InputError, Stopped, located
from snugfit.core.search import Search, log
from snugfit.core.version import VERSION
from snugfit.kinds.puzzle import Puzzle
from snugfit.kinds.writing import kind_of
from snugfit.questions import loading
from snugfit.questions.reports import Report, stopped
from snugfit.questions.saving import require_fit, require_part_settings
from snugfit.text.styled import rows_of

if TYPE_CHECKING:
    from multiprocessing.pool import AsyncResult
    from multiprocessing.process import BaseProcess

T = TypeVar("T")
Answer = Callable[[Puzzle[Any], Search], Report]
_MOST_WORKERS = 61 if sys.platform == "win32" else sys.maxsize  # Windows can wait on no more


@dataclass
class Item:
    """One puzzle of the input, or the error that came of reading it."""

    source: str
    content: Puzzle[Any] | Report
    seconds: float
    problem: int | None = None

    @property
    def title(self) -> str:
        return self.content.title if isinstance(self.content, Puzzle) else ""

    @property
    def is_in_range(self) -> bool:
        return self.problem is not None and loading.is_range(self.source)

    @property
    def heading(self) -> str:
        if self.is_in_range:
            return self.title
        return self.source if self.problem is None else f"{self.source}, problem {self.problem}"


def load_items(arguments: Sequence[str], choice: Choice, search: Search) -> list[Item]:
    items = []
    for argument in arguments:
        began = time.perf_counter()
        try:
            with cut_off_after(search.timeout):
                problems = loading.load_problems(argument, choice.kind)
            wanted = loading.chosen(problems, choice.problem, argument)
        except Exception as error:
            items.append(Item(argument, _unread(error), time.perf_counter() - began))
            continue
        seconds = (time.perf_counter() - began) / len(problems)
        for number, each in wanted.items():
            content = _unread(each) if isinstance(each, InputError) else each
            items.append(Item(argument, content, seconds, number if len(problems) > 1 else None))
    if search.checkpoint and len(items) > 1:
        raise InputError("a checkpoint holds one puzzle, so name only one")
    return items


def are_a_range(items: Sequence[Item]) -> bool:
    return len(items) > 1 and all(item.is_in_range for item in items)


def require_output(items: Sequence[Item], path: Path | None, settings: Mapping[str, Any]) -> None:
    """Refuse before the search a file that its solutions cannot be written to."""
    if path:
        puzzles = [item.content for item in items if isinstance(item.content, Puzzle)]
        require_fit(path, puzzles, settings)
    else:
        require_part_settings(None, settings)


def _unread(error: Exception) -> Report:
    if isinstance(error, Stopped):
        return stopped(error, "the puzzle was still being read", solutions=[], at_least=0)
    return status.Complaint.about(error)


def ask(
    items: Sequence[Item],
    answer: Answer,
    search: Search,
    as_json: bool,
    then: Callable[[Report], None] | None = None,
    in_turn: bool = False,
    as_csv: bool = False,
) -> int:
    """Print each puzzle's report, hand it to `then`, and return the gravest exit status."""
    statuses = []
    if as_csv:
        tables.show_csv_header()
    with _answering(items, answer, search, in_turn) as answers:
        for number, (item, pending) in enumerate(zip(items, answers, strict=True)):
            if len(items) > 1 and not (as_json or as_csv):
                if number:
                    console.show(rows_of(""))
                console.show(rows_of(f"== {item.heading} =="))
            report, seconds = pending()
            log.info("%s: %s in %.3f s", item.source, report.status, item.seconds + seconds)
            kind = item.content.kind if isinstance(item.content, Puzzle) else None
            about = {"source": item.source, "problem": item.problem, "kind": kind}
            if item.problem is None:
                del about["problem"]
            about |= {"title": item.title} if as_csv or item.is_in_range else {}
            show(report, about, item.seconds + seconds, as_json, as_csv)
            statuses.append(status.of_report(report))
            if then:
                then(report)
    return status.gravest(statuses)


def show(
    report: Report, about: dict[str, Any], seconds: float, as_json: bool, as_csv: bool = False
) -> None:
    values = {**about, "status": report.status, "seconds": seconds, **report.values}
    if as_json:
        console.show_json(values | {"version": VERSION})
    elif as_csv:
        tables.show_csv(values)
    elif rows := report.rows:
        console.show(rows)
    if isinstance(report, status.Complaint):
        console.tell(report.values["message"])


# Waits for one puzzle's report, and gives it with the seconds that it took.
Pending = Callable[[], tuple[Report, float]]


@contextmanager
def _answering(
    items: Sequence[Item], answer: Answer, search: Search, in_turn: bool
) -> Iterator[list[Pending]]:
    """Puzzles that search on one core go to other processes; the rest wait their turn here."""

    def here(item: Item) -> tuple[Report, float]:
        with console.progress_bar() as progress:
            return _answer(item, answer, replace(search, progress=None if in_turn else progress))

    answers: list[Pending] = [partial(here, item) for item in items]
    small = [
        number
        for number, item in enumerate(items)
        if isinstance(item.content, Puzzle) and not kind_of(item.content).planner()
    ]
    workers = min(search.thread_count, len(small), _MOST_WORKERS)
    if in_turn or workers < 2:
        yield answers
        return
    import multiprocessing  # slow to import, and one puzzle does without

    # Forking spares each worker the imports, and is safe while no thread has been started.
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    with context.Pool(workers, _prepare_worker, (log.level,)) as pool:
        processes = multiprocessing.active_children()
        for number in small:
            result = pool.apply_async(_answer, (items[number], answer, search))
            answers[number] = partial(_wait_for, result, processes)
        yield answers


def _wait_for(result: AsyncResult[T], workers: Sequence[BaseProcess]) -> T:
    """Wait in short turns, since on Windows Ctrl-C cannot end a wait."""
    while not result.ready():
        result.wait(0.05)
        if not all(worker.is_alive() for worker in workers):  # the pool would wait for ever
            raise Failure("a worker process was killed, perhaps for lack of memory")
    return result.get()


def _prepare_worker(level: int) -> None:
    """A spawned worker starts with none of this process's settings, and a forked one with all."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # by which the pool ends it
    console.prepare(level)


def _answer(item: Item, answer: Answer, search: Search) -> tuple[Report, float]:
    if isinstance(item.content, Report):
        return item.content, 0
    kind_of(item.content).solver()  # its imports are not timed
    began = time.perf_counter()
    search = search.afresh(seconds_used=item.seconds)
    try:
        with located(item.source):
            report = answer(item.content, search)
        report.values |= {"method": search.method or kind_of(item.content).method}
    except OSError:  # the output has failed, so later puzzles would fare no better
        raise
    except Exception as error:
        report = status.Complaint.about(error)
    return report, time.perf_counter() - began
