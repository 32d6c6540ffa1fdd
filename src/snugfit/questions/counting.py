"""How many solutions there are, or may be."""

from dataclasses import asdict, replace
from typing import Any

from snugfit.core.errors import Stopped
from snugfit.core.questions import Count
from snugfit.core.results import Counts, Estimate
from snugfit.core.search import Search
from snugfit.kinds import asking
from snugfit.kinds.asking import why_unsolvable
from snugfit.kinds.puzzle import Puzzle
from snugfit.kinds.registry import kind_named
from snugfit.questions.reports import Report, about_alike, stopped
from snugfit.text.wording import copies_in_words, plural


def count(puzzle: Puzzle[Any], search: Search, question: Count) -> Report:
    try:
        counts = asking.count(puzzle, search, question)
    except Stopped as why:
        return _stopped(why, "solution", why.best if question.by else None)
    values = asdict(counts, dict_factory=lambda pairs: {k: v for k, v in pairs if v is not None})
    lines = _count_lines(counts)
    if not counts.has_solutions:
        values["reason"] = why_unsolvable(puzzle, search, question)
        lines.append(f"No solution: {values['reason']}.")
    elif counts.alike:
        lines.append(about_alike(counts.alike) + " Taken as interchangeable:" * bool(counts.merged))
        lines += _count_lines(counts.merged) if counts.merged else []
    return Report("complete", lines, values)


def estimate(puzzle: Puzzle[Any], search: Search, question: Count) -> Report:
    try:
        found = asking.estimate(puzzle, search, question)
    except Stopped as why:
        return stopped(why, "there is no estimate yet")
    values = asdict(found)
    if found.assemblable is None:
        del values["assemblable"], values["assemblable_error"]
    return Report("estimated", _estimate_lines(found), {"estimate": values})


def census(kind: str, search: Search) -> Report:
    try:
        result = kind_named(kind).census(search)
    except Stopped as why:
        return _stopped(why, "solved arrangement")
    lines = [f"{number:>9,} {name}" for name, number in asdict(result).items()]
    return Report("complete", lines, asdict(result) | {"total": result.solved})


def _stopped(
    why: Stopped, noun: str, rows: list[tuple[dict[str, int], int]] | None = None
) -> Report:
    report = stopped(why, f"at least {plural(why.at_least, noun)}", at_least=why.at_least)
    if not rows:
        return report
    lines = [f"At least {number:,}: {copies_in_words(pieces)}" for pieces, number in rows]
    groups = [{"pieces": pieces, "at_least": number} for pieces, number in rows]
    return replace(report, lines=[*report.lines, *lines], values=report.values | {"groups": groups})


def _count_lines(count: Counts) -> list[str]:
    if not (meanings := count.meanings()):
        return [plural(count.total, "solution")]
    numbers = {name: getattr(count, name) for name in meanings}
    pitch = len(f"{count.total:,}")
    lines = [f"{n:>{pitch},} {meanings[name]}" for name, n in numbers.items() if n is not None]
    return lines + count.remarks()


def _estimate_lines(estimate: Estimate) -> list[str]:
    if not estimate.seconds_error:
        total, took = plural(int(estimate.total), "solution"), _duration(estimate.seconds)
        lines = [f"The count finished while it was being sampled: {total} in total, in {took}."]
    else:
        time, error = _duration(estimate.seconds), _duration(estimate.seconds_error)
        total = _about(estimate.total, estimate.total_error)
        lines = [f"Time: about {time}, give or take {error}.", f"Solutions in total: {total}."]
    if estimate.assemblable is not None:
        number = _about(estimate.assemblable, estimate.assemblable_error)
        lines.append(f"Those that can be assembled, up to symmetry: {number}.")
    return lines


def _about(number: float, error: float | None) -> str:
    if error is None:
        rare = "too rare to estimate from these samples"
        return f"at least {int(number):,}; the samples met no more" if number else rare
    return f"about {number:.3g}, give or take {error:.2g}" if error else f"exactly {int(number):,}"


def _duration(seconds: float) -> str:
    units = {"years": 31_557_600, "days": 86_400, "hours": 3_600, "minutes": 60}
    name, length = next((unit for unit in units.items() if seconds > 2 * unit[1]), ("seconds", 1))
    return f"{seconds / length:.3g} {name}"
