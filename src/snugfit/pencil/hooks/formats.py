"""Reading and writing Hooks puzzles as text, and noticing when a file holds two."""

import difflib
from collections.abc import Sequence
from typing import Any

from snugfit.core.errors import InputError, located
from snugfit.core.search import log
from snugfit.pencil.hooks.clues import (
    CLUE_KEYWORDS,
    EDGES,
    MEASURE_NAMES,
    keyword,
    parse_clue,
    require_words,
    usual_spelling,
)
from snugfit.pencil.hooks.model import (
    ANSWER_RULES,
    DEFAULT_ANSWER,
    LARGEST_SIZE,
    MOST_CLUES,
    SWITCHES,
    Hooks,
    parse_corners,
)
from snugfit.text.evidence import Evidence
from snugfit.text.source import Line, Source, whole_number
from snugfit.text.spreadsheets import refuse_error_cells
from snugfit.text.styled import one_line

_MOST_SETTINGS = 100  # lines that are not clues
_KEYWORDS = ("SIZE", "CORNERS", "RULE", "ANSWER", *CLUE_KEYWORDS)
_CLUE_WORDS = {*EDGES, *MEASURE_NAMES, "EMPTY", "DIGIT", "NEIGHBOUR-SUM"}
_FEWEST_CLUES = 2  # that count as a puzzle
_MANY_CLUES = 5  # where the signs are weaker
_MOST_BREAKS = 8  # gaps and repeated settings; more are only a way of laying out the lines

Words = tuple[str, ...]
_RULE_NAMES = {usual_spelling(name): name for name in SWITCHES}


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
    if not (start := _second_start(lines, by_order=is_guess)):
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
    for line in sorted(lines, key=lambda line: _first_word(line) != "SIZE"):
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
    return _RULE_NAMES[keyword(words[1], "rule", _RULE_NAMES)], state == "ON"


def _is_title(line: Line, below: list[Line]) -> bool:
    """Whether a first line is a title, and not a clue or a size with a mistyped keyword."""
    words = list(map(usual_spelling, line.words))
    is_clue = any(map(str.isdecimal, words)) and not _CLUE_WORDS.isdisjoint(words)
    is_size = (
        len(words) == 2
        and words[1].isdecimal()
        and not words[0].startswith(("HOOK", "PUZZLE"))
        and all(_first_word(other) != "SIZE" for other in below)
    )
    return not (is_clue or is_size or _resembles_statement(line))


def _resembles_statement(line: Line) -> bool:
    """Whether a line starts with a keyword, perhaps mistyped."""
    first = _first_word(line)
    if len(first) < 3 or first.isdecimal():  # as in any grid; comparing them would be slow
        return False
    return first in _KEYWORDS or bool(difflib.get_close_matches(first, _KEYWORDS, cutoff=0.7))


def _first_word(line: Line) -> str:
    return usual_spelling("".join(line.words[:1])[:30])


def _second_start(lines: Sequence[Line], by_order: bool) -> Line | None:
    """The line at which another puzzle seems to start.

    `by_order` also counts clues that go back to an earlier edge, as a sound puzzle's may do.
    """
    statements = [tuple(map(usual_spelling, line.words)) for line in lines]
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
    """A clue's edge, or else its keyword: people write the clues of one group together."""
    return clue[:2] if clue[0] == "OUTSIDE" else clue[:1]


def _place(clue: Words) -> Words:
    """What a clue is about. A line can have a clue of each measure, and a letter besides."""
    if clue[0] == "OUTSIDE":
        return (*clue[:-1], "letter" if clue[-1].isalpha() else "number")
    return clue[:3] if clue[0] == "CELL" and clue[3:4] != ("EMPTY",) else clue


def text(puzzle: Hooks) -> str:
    lines = [f"# {one_line(puzzle.title)}"] if puzzle.title else []
    lines.append(f"SIZE {puzzle.size}")
    for rule, name in _RULE_NAMES.items():
        if getattr(puzzle, name) != SWITCHES[name]:
            lines.append(f"RULE {rule} {'OFF' if SWITCHES[name] else 'ON'}")
    if puzzle.corners:
        lines.append(f"CORNERS {' '.join(puzzle.corners)}")
    if puzzle.answer != DEFAULT_ANSWER:
        lines.append(f"ANSWER {puzzle.answer}")
    return "".join(f"{line}\n" for line in [*lines, *puzzle.clues])
