"""Signs that one file holds two puzzles, where no second SIZE says so."""

from __future__ import annotations

from collections.abc import Sequence

from snugfit.pencil.hooks.clues import CLUE_KEYWORDS
from snugfit.text.source import Line

_FEWEST_CLUES = 2  # that count as a puzzle
_MANY_CLUES = 5  # where the signs are weaker
_MOST_BREAKS = 8  # gaps and repeated settings; more are only a way of laying out the lines

Words = tuple[str, ...]


def second_start(lines: Sequence[Line], by_order: bool) -> Line | None:
    """The line at which another puzzle seems to start.

    `by_order` also heeds the order of the clues, which may well be so in a sound puzzle.
    """
    statements = [tuple(word.upper().replace("_", "-") for word in line.words) for line in lines]
    breaks = [
        at
        for at in range(1, len(lines))
        if lines[at].number > lines[at - 1].number + 1
        or (not _is_clue(statements[at]) and statements[at] in statements[:at])
    ]
    for at in breaks if len(breaks) <= _MOST_BREAKS else ():
        if _starts_afresh(statements[:at], statements[at:], by_order and len(breaks) == 1):
            return lines[at]
    clashes = _clashes(statements)
    if len(clashes) > 1:
        last_old, first_new = max(first for first, _ in clashes), clashes[0][1]
        if last_old < first_new and min(first_new, len(lines) - first_new) >= _MANY_CLUES:
            return lines[first_new]
    return None


def _starts_afresh(above: list[Words], below: list[Words], by_order: bool) -> bool:
    """Whether what follows a break is more than another group of clues."""
    old, new = list(filter(_is_clue, above)), list(filter(_is_clue, below))
    if min(len(old), len(new)) < _FEWEST_CLUES:
        return False
    begins_with_settings = _is_clue(above[-1]) and not _is_clue(below[0])
    groups_again = by_order and len(set(map(_group, old)) & set(map(_group, new))) > 1
    clashes = any(first < len(old) <= second for first, second in _clashes(old + new))
    are_many = min(len(old), len(new)) >= _MANY_CLUES
    return begins_with_settings or (are_many and (clashes or groups_again))


def _clashes(statements: list[Words]) -> list[tuple[int, int]]:
    """The pairs of clues that say different things of one place, in the order of the second."""
    firsts: dict[Words, int] = {}
    clashes = []
    for at, words in enumerate(statements):
        if _is_clue(words):
            first = firsts.setdefault(_place(words), at)
            if statements[first] != words:
                clashes.append((first, at))
    return clashes


def _is_clue(words: Words) -> bool:
    return words[0] in CLUE_KEYWORDS


def _group(clue: Words) -> Words:
    """People keep the clues of one edge together, and those of the cells."""
    return clue[:2] if clue[0] == "OUTSIDE" else clue[:1]


def _place(clue: Words) -> Words:
    """An edge's line can have a clue of each measure, and a letter besides."""
    if clue[0] == "OUTSIDE":
        return (*clue[:-1], "letter" if clue[-1].isalpha() else "number")
    return clue[:3] if clue[0] == "CELL" and clue[3:4] != ("EMPTY",) else clue
