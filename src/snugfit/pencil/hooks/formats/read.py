"""Reading Hooks puzzles from text."""

from __future__ import annotations

import difflib
from typing import Any

from snugfit.core.errors import InputError, located
from snugfit.core.search import log
from snugfit.pencil.hooks.answers import ANSWER_RULES
from snugfit.pencil.hooks.clues import (
    CLUE_KEYWORDS,
    EDGES,
    MEASURE_NAMES,
    keyword,
    parse_clue,
    require_words,
)
from snugfit.pencil.hooks.formats.several import second_start
from snugfit.pencil.hooks.formats.write import RULES, attribute
from snugfit.pencil.hooks.model import LARGEST_SIZE, MOST_CLUES, Hooks
from snugfit.pencil.hooks.partitions import parse_corners
from snugfit.text.evidence import Evidence
from snugfit.text.source import Line, Source, whole_number
from snugfit.text.spreadsheets import refuse_error_cells

_MOST_SETTINGS = 100  # lines that are not clues
_KEYWORDS = ("SIZE", "CORNERS", "RULE", "ANSWER", *CLUE_KEYWORDS)
_CLUE_WORDS = {*EDGES, *MEASURE_NAMES, "EMPTY", "DIGIT", "NEIGHBOUR-SUM"}


def recognises(source: Source) -> Evidence:
    lines = source.head[:20]
    half = max(len(lines), 1) / 2
    if sum(_first_word(line) in _KEYWORDS for line in lines) >= half:
        return Evidence.SIGNATURE
    return Evidence.RESEMBLANCE if sum(map(_resembles_statement, lines)) >= half else Evidence.NONE


def read(source: Source) -> list[Hooks]:
    return [_only_puzzle(source, is_guess=False)]


def read_guessed(source: Source) -> list[Hooks]:
    return [_only_puzzle(source, is_guess=True)]


def _only_puzzle(source: Source, is_guess: bool) -> Hooks:
    refuse_error_cells(source)
    lines = source.lines_up_to(MOST_CLUES + _MOST_SETTINGS)
    if not lines:
        raise source.error("there is no puzzle, only comments")
    sizes = [line for line in lines if _first_word(line) == "SIZE"]
    if len(sizes) > 1:
        cause = "a second SIZE seems to start another puzzle; give each a file of its own"
        doubt = source.error(cause, sizes[1].number)
        try:
            return _read(source, lines).doubted(doubt)
        except InputError:
            raise doubt from None
    if not (start := second_start(lines, by_order=is_guess)):
        return _read(source, lines)
    cause = f"a second puzzle seems to start by line {start.number}; give each a file of its own"
    try:
        puzzle = _read(source, lines)
    except InputError as error:
        raise source.error(f"{error.cause}. Also, {cause}", error.line) from None
    if not is_guess:
        log.warning("%s: %s", source.name, cause)
        return puzzle
    advice = "If it is all one puzzle, --kind hooks will say why it has no solution"
    return puzzle.doubted(source.error(f"{cause}. {advice}"))


def _read(source: Source, lines: list[Line]) -> Hooks:
    settings: dict[str, Any] = {"title": source.remark_above(lines[0].number)}
    if len(lines) > 1 and _is_title(lines[0], lines[1:]):
        settings["title"], lines = lines[0].bare, lines[1:]
    clues = []
    # SIZE first, wherever it stands, since the other lines are checked against it.
    for line in sorted(lines, key=lambda line: line.words[0].upper() != "SIZE"):
        with located(line=line.number):
            name, size = keyword(line.words[0], "keyword", _KEYWORDS), settings.get("size", 9)
            if name in CLUE_KEYWORDS:
                clues.append(parse_clue(line.words, size, line.number))
                continue
            key, value = _setting(name, line.words, size)
            if settings.setdefault(key, value) != value:
                raise InputError(f"this contradicts an earlier {name} line")
    return Hooks(clues=clues, **settings)


def _setting(name: str, words: list[str], size: int) -> tuple[str, Any]:
    if name == "SIZE":
        require_words(words, "SIZE and a number", 2)
        return "size", whole_number(words[1], "size", 1, LARGEST_SIZE)
    if name == "CORNERS":
        return "corners", parse_corners(words[1:], size)
    if name == "ANSWER":
        require_words(words, "ANSWER and a rule", 2)
        return "answer", keyword(words[1], "answer rule", ANSWER_RULES)
    require_words(words, "RULE, a rule's name, and ON or OFF", 3)
    state = keyword(words[2], "switch", ("ON", "OFF"))
    return attribute(keyword(words[1], "rule", RULES)), state == "ON"


def _is_title(line: Line, below: list[Line]) -> bool:
    """A clue or a size with a wrong keyword must not be dropped as a title."""
    words = [word.upper() for word in line.words]
    is_clue = any(map(str.isdecimal, words)) and not _CLUE_WORDS.isdisjoint(words)
    is_size = (
        len(words) == 2
        and words[1].isdecimal()
        and not words[0].startswith(("HOOK", "PUZZLE"))
        and all(other.words[0].upper() != "SIZE" for other in below)
    )
    return not (is_clue or is_size or _resembles_statement(line))


def _resembles_statement(line: Line) -> bool:
    """Whether a line starts with a keyword, perhaps mistyped."""
    first = _first_word(line)
    if len(first) < 3 or first.isdecimal():  # as in any grid; comparing them would be slow
        return False
    return first in _KEYWORDS or bool(difflib.get_close_matches(first, _KEYWORDS, cutoff=0.7))


def _first_word(line: Line) -> str:
    return "".join(line.words[:1])[:30].upper().replace("_", "-")
