"""The rules of an exact-cover problem, as its picture shows it, and small ones that show them."""

from collections.abc import Iterator

from snugfit.cover.model import ExactCover, Option
from snugfit.kinds.protocols import Rules

_EXAMPLES = (("AB", "ACD", "CE", "BE", "BC"), ("AE", "BCE", "AD", "BD", "CD"))


def rules_in_words(puzzle: ExactCover) -> Rules:
    bounds = {item: pair for item, pair in puzzle.primary.items() if pair != (1, 1)}
    rules = ["Choose some of the numbered rows. Each covers the columns in which it has a mark."]
    but = ", unless a rule here says otherwise" if bounds else ""
    rules.append(f"A column with a bold name must be covered exactly once{but}.")
    for item, (least, most) in bounds.items():
        times = least if least == most else f"from {least} to {most}"
        rules.append(f"Column {item} must be covered {times} times.")
    if puzzle.secondary:
        rules.append(
            "A column with a plain name may be covered once at most. A row with marks only in "
            "such columns is never chosen."
        )
    if any(colour for option in puzzle.options for colour in option.values()):
        rules.append("Rows may share a plain column if they all name the same colour in it.")
    return Rules(rules)


def examples(puzzle: ExactCover) -> Iterator[ExactCover]:
    for rows in _EXAMPLES:
        options: tuple[Option, ...] = tuple(dict.fromkeys(row) for row in rows)
        yield ExactCover(dict.fromkeys("ABCDE", (1, 1)), (), options)
