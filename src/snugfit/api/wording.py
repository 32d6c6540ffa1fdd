"""Results in words, the same for every front end."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from snugfit.core.results import Count, Estimate, Explanation, Step, Uniqueness
from snugfit.text.wording import plural


def count_lines(count: Count) -> list[str]:
    if not (meanings := count.meanings()):
        return [plural(count.total, "solution")]
    numbers = {name: getattr(count, name) for name in meanings}
    pitch = len(f"{count.total:,}")
    lines = [f"{n:>{pitch},} {meanings[name]}" for name, n in numbers.items() if n is not None]
    return lines + count.remarks()


def estimate_lines(estimate: Estimate) -> list[str]:
    if not estimate.seconds_error:
        total = plural(int(estimate.total), "solution")
        took = _duration(estimate.seconds)
        return [f"The count finished while it was being sampled: {total} in total, in {took}."]
    total = "too rare to estimate from these samples"
    if estimate.total_error is None and estimate.total:
        total = f"at least {int(estimate.total):,}; the samples met no more"
    elif estimate.total_error == 0:
        total = f"exactly {int(estimate.total):,} in total"
    elif estimate.total_error is not None:
        total = f"about {estimate.total:.3g} in total, give or take {estimate.total_error:.2g}"
    time = f"about {_duration(estimate.seconds)}, give or take {_duration(estimate.seconds_error)}"
    return [f"Time: {time}.", f"Solutions: {total}."]


def _duration(seconds: float) -> str:
    units = {"years": 31_557_600, "days": 86_400, "hours": 3_600, "minutes": 60}
    name, length = next((unit for unit in units.items() if seconds > 2 * unit[1]), ("seconds", 1))
    return f"{seconds / length:.3g} {name}"


def uniqueness_line(verdict: Uniqueness, counted_as: str, mark: str) -> str:
    if verdict:
        return f"Unique: there is exactly one solution{counted_as}."
    return f"Not unique{counted_as}: here are two solutions, with a {mark} where they differ."


def step_lines(steps: Sequence[Step]) -> list[str]:
    lines = []
    pitch = len(str(len(steps)))
    for number, step in enumerate(steps, 1):
        first, *others = step.message.splitlines()
        lines.append(f"{number:>{pitch}}. [{step.rule}] {first}")
        lines += [" " * (pitch + 2) + line for line in others]
    return lines


def explanation_lines(explanation: Explanation) -> list[str]:
    if explanation.status == "unsolvable":
        return [f"There is nothing to explain: {explanation.reason}."]
    uses = Counter(step.rule for step in explanation.steps)
    summary = plural(len(explanation.steps), "step")
    if uses:
        summary += ": " + ", ".join(f"{count} {rule}" for rule, count in uses.most_common())
    if not explanation:
        verdict = "There is more than one solution, and no other cell is the same in all."
    elif explanation.start:
        verdict = f"Solved. From your marks on, it is {explanation.grade}."
    else:
        verdict = f"Solved. Grade: {explanation.grade}."
    return [*step_lines(explanation.steps), "", f"{summary}.", verdict]
