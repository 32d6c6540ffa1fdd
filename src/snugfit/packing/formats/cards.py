"""A toy's card: a picture of a built-in toy's board, with some pieces or blockers on it.

A card does not say which toy it is for, so it is read only beside the toy's name.
"""

import re
import shlex
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from snugfit import catalog
from snugfit.core.errors import InputError
from snugfit.core.grouping import grouped
from snugfit.geometry.cells import Cube
from snugfit.packing.formats import read
from snugfit.packing.hints.position import read_position
from snugfit.packing.hints.typed_position import marks_in, rows_drawn, rows_expected
from snugfit.packing.model import Packing
from snugfit.packing.pieces import placements_drawn
from snugfit.text.source import Line, Source
from snugfit.text.spreadsheets import refuse_error_cells

_FREE = ".#-_?\u00b70xXoO"  # what people write on a free cell, the likeliest first
_LONGEST = 2_000  # characters, which is ample for any toy's board
_LEGEND = re.compile(r"[\w ]+=")


class _Card(NamedTuple):
    puzzle: Packing
    named: int  # how many of its cells show their piece's own name
    shows_blocked: bool


def read_in(words: str, source: Source, on: str) -> list[Packing | InputError]:
    """The puzzle of "kanoodle in card.txt", or else of any pieces in any target's file."""
    name, _, preposition = words.rpartition(" ")
    if not read.recognises(source):
        refuse_error_cells(source, hash_is_cell=True)
        toy = name.lower().partition(":")[0]
        is_toy = toy in catalog.toy_names() and preposition == "in" and not on
        if is_toy and (puzzle := _on_toy(name, source)):
            return [puzzle.with_title(f"{words} {source.name}")]
    return read.read_in(words, source, on)


def refusal(source: Source) -> str | None:
    """If the text is a card, the commands that read it."""
    if not (lines := _picture_in(source)):
        return None
    drawn = rows_drawn(lines)
    likely = {
        name
        for name, rows in _rows_of_toys()
        if any(each.keys() <= rows.keys() and each <= rows for each in drawn)
    }
    cards = {name: card for name in sorted(likely) if (card := _card(name, source))}
    if not cards:
        return None
    most_named = max(card.named for card in cards.values())
    name, *others = (name for name, card in cards.items() if card.named == most_named)
    card = cards[name]
    phrase = f"{name} in {source.name if Path(source.name).is_file() else 'FILE'}"
    argument = shlex.quote(phrase) if re.search('["$`!]', phrase) else f'"{phrase}"'
    words = (
        f"this looks like a toy's board, that of {name}. Finish it with `snugfit solve {argument}`,"
        f" or count the ways with `snugfit count {argument}`"
    )
    if (asked := catalog.asks_for(name)) and not card.shows_blocked:
        words += f". It does not show the {asked}, so put that after the toy's name and a colon"
    if rivals := [other for other in others if cards[other].puzzle != card.puzzle]:
        words += f". It fits {' and '.join(rivals)} too"
    return f"{words}. If it is a puzzle of another kind, say which with --kind"


def _on_toy(name: str, source: Source) -> Packing | None:
    """The toy as the picture shows it, or None if it may be a picture of another target."""
    bare = name.lower().partition(":")[0]
    if card := _card(bare, source):
        return _as_named(card, name)
    toy = _toy(name)
    is_all_placed = sum(map(str.isalnum, source.text)) == len(toy.target)
    is_size = len(source.raw_lines) == 1  # such as 11x5
    if ":" not in name and (is_all_placed or is_size or re.search("[#+*]", source.text)):
        return None
    for upright in _boards(bare)[1:]:
        with suppress(InputError):
            marks_in(upright, _picture_in(source))
            toy = upright
    # No other target is meant, so it is an empty or a full board, or a card with a slip to name.
    return toy.changed(placed=read_position(toy, source))


def _as_named(card: _Card, name: str) -> Packing:
    """A card's puzzle, with the date or the blockers of the toy's name if the card shows none."""
    toy = _toy(name)
    if not toy.labels:
        return card.puzzle
    if not card.shows_blocked:
        return toy.changed(placed=card.puzzle.placed)
    if ":" in name and toy.target != card.puzzle.target:
        raise InputError("the picture blocks other cells than the toy's name does")
    return card.puzzle


def _picture_in(source: Source) -> list[Line]:
    """The lines that could be a card's picture, if any could."""
    if len(source.text) > _LONGEST or not any(sign in source.text for sign in _FREE):
        return []
    return [line for line in source.raw_lines if not _LEGEND.match(line.bare)]


@cache
def _rows_of_toys() -> list[tuple[str, Counter[int]]]:
    boards = ((name, board) for name in catalog.toy_names() for board in _boards(name))
    return [(name, rows) for name, board in boards for rows in rows_expected(board)]


def _card(name: str, source: Source) -> _Card | None:
    lines = _picture_in(source)
    for board in _boards(name) if lines else ():
        try:
            marks = marks_in(board, lines)
        except InputError:
            continue
        if cards := list(_readings(board, marks, _blocked_count(name))):
            if sum(card.shows_blocked for card in cards) > 1 and "." not in marks.values():
                raise InputError("either of two marks could be the blocked cells; use '.' for free")
            return max(cards, key=lambda card: card.shows_blocked)
    return None


@cache
def _boards(name: str) -> list[Packing]:
    """The toy with nothing blocked. A plain flat board may be drawn upright too."""
    toy = _toy(name)
    if toy.labels:
        return [toy.changed(target=toy.target.union(toy.labels))]
    if toy.grid != "square" or not toy.flip:
        return [toy]
    return [toy, toy.changed(target=[(y, x, z) for x, y, z in toy.target])]


@cache
def _blocked_count(name: str) -> int:
    toy = _toy(name)
    return len(toy.labels.keys() - toy.target)


def _toy(name: str) -> Packing:
    built_in = catalog.find(name)
    if not built_in:
        raise InputError("this toy takes nothing after a colon", name)
    (toy,) = read.read(built_in.source)
    assert isinstance(toy, Packing)
    return toy


def _readings(board: Packing, marks: dict[Cube, str], wanted: int) -> Iterator[_Card]:
    """Each way to take one mark for the free cells, and perhaps one for `wanted` blocked cells."""
    cells_by_mark = grouped((marks[cell], cell) for cell in board.target)
    outside = {mark for cell, mark in marks.items() if cell not in board.target}
    for free in filter(cells_by_mark.__contains__, _FREE):
        options = [m for m, cells in cells_by_mark.items() if m != free and len(cells) == wanted]
        for blocker in [*sorted(options), ""]:
            blocked = set(cells_by_mark.get(blocker, ()))
            drawn = {c: marks[c] for c in board.target if marks[c] not in (free, blocker)}
            if not all(mark.isalnum() and mark not in outside for mark in drawn.values()):
                continue
            # Small regions in a small square are as likely a pencil puzzle, unless a sign tells.
            is_vague = wanted and free.isalnum() and len(board.wrapping.patches(blocked)) < 2
            if is_vague or not (drawn or blocked):
                continue
            if card := _laid_on(board, drawn, blocked):
                yield card


def _laid_on(board: Packing, drawn: dict[Cube, str], blocked: set[Cube]) -> _Card | None:
    with suppress(InputError):
        placed = placements_drawn(drawn, board.pieces, board.geometry, board.wrapping)
        named = sum(drawn[cell] == name for name, cells in placed for cell in cells)
        puzzle = board.changed(target=board.target - blocked, placed=placed)
        return _Card(puzzle, named, bool(blocked))
    return None
