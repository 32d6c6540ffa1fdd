"""Reading Knuth's DLX text, with colours and multiplicities."""

import re
from collections.abc import Container, Hashable, Iterable, Iterator
from itertools import islice

from snugfit.core.errors import InputError, located, quoted
from snugfit.core.search import log
from snugfit.cover.model import ExactCover, option_of
from snugfit.text.dlx import MOST_LINES
from snugfit.text.evidence import Evidence
from snugfit.text.source import Line, Source, whole_number
from snugfit.text.spreadsheets import refuse_error_cells
from snugfit.text.values import require_at_most

_LINES_SAMPLED = 200
_DECLARATION = re.compile(r"(?:(?:([0-9]+):)?([0-9]+)\|)?([^:|]+)")
# Knuth's comments start with a bar. Other programs' start with these, but so may an item's name.
_COMMENT_MARKS = ("#", "//")
_COMMENT_LIKE = (*_COMMENT_MARKS, "%", ";", "--")


def recognises(source: Source) -> Evidence:
    """DLX text is a line of different names, and then lines that use each at most once."""
    is_named_dlx = source.name.lower().removesuffix(".gz").endswith(".dlx")
    lines = list(islice(_lines(source), _LINES_SAMPLED))
    at = _place_of_items(lines)
    declared = _declarations(lines[at:]) if at < len(lines) else []
    names = set(map(_name_declared, declared))
    if len(set(declared)) < len(declared):
        return Evidence.RESEMBLANCE if is_named_dlx else Evidence.NONE
    options = [words for line in lines[at + 1 :] if (words := _entries(line, names))]
    used = [_name_used(word) in names for words in options for word in words]
    has_repeats = any(len(set(words)) < len(words) for words in options)

    if names and all(used) and not has_repeats:
        is_commented = source.text.lstrip().startswith("|") and not _is_ruled(source)
        if is_named_dlx or is_commented or ("|" in declared and options):
            return Evidence.SIGNATURE
        is_one_column = len(names - {"@"}) == 1 and all(each == declared for each in options)
        if options and not is_one_column:  # one word over and over may be a LITS region
            return Evidence.FORM
    starts_well = all(len(set(words)) == len(words) for words in options[:2])
    is_ragged = len({len(words) for words in [declared, *options]}) > 1
    if is_named_dlx or (starts_well and is_ragged and 2 * sum(used) > len(used)):
        return Evidence.RESEMBLANCE
    return Evidence.NONE


def read(source: Source) -> list[ExactCover]:
    require_at_most(source.text.count("\n"), MOST_LINES, "lines")
    lines = list(_lines(source))
    at = _place_of_items(lines)
    if at == len(lines):
        raise source.error("there is no line of items, only comments")
    with located(line=lines[at].number):
        primary, secondary = _items(_declarations(lines[at:]))
    names = primary.keys() | secondary.keys()
    refuse_error_cells(_without_bar_comments(source), names)
    _warn_of_second_problem(source, lines[at:])
    options, useless = [], []
    for line in lines[at + 1 :]:
        if entries := _entries(line, names):
            try:
                options.append(option_of(entries, primary, secondary, coloured=True))
            except InputError as error:
                raise source.error(error.cause, line.number) from None
            if primary.keys().isdisjoint(options[-1]):
                useless.append(line.number)
    if useless:
        message = "%s: ignoring %d options with no primary item, the first on line %d"
        log.warning(message, source.name, len(useless), useless[0])
    first = next(source.each_raw_line())
    title = re.sub(r"^(\||#|//)", "", first.text).strip() if first != lines[at] else ""
    puzzle = ExactCover(primary, tuple(secondary), tuple(options), title)
    marks = [name for name in map(str, primary) if name.startswith(_COMMENT_LIKE)]
    if marks and (unused := _unused(puzzle).intersection(marks)):
        mark = next(each for each in marks if each in unused)
        advice = "and so there is no solution; start comments with |"
        doubt = source.error(f"{mark} was read as an item, {advice}", lines[at].number)
        return [puzzle.doubted(doubt)]
    return [puzzle]


def read_guessed(source: Source) -> list[ExactCover]:
    (puzzle,) = read(source)
    unused = _unused(puzzle)
    if not unused or recognises(source) == Evidence.SIGNATURE:
        return [puzzle]
    if 2 * len(unused) > len(puzzle.primary):
        cause = "most words of its first line are in no other"
    elif next(iter(puzzle.primary)) in unused and _second_line_names_all(puzzle):
        cause = "its first line looks like a title, which must start with |"
    else:
        return [puzzle]
    advice = "If it is one as it stands, put the line | above it, or say so with --kind cover"
    message = f"this does not work as an exact cover: {cause}. {advice}"
    return [puzzle.doubted(source.error(message))]


def _unused(puzzle: ExactCover) -> set[Hashable]:
    return puzzle.primary.keys() - {item for option in puzzle.options for item in option}


def _second_line_names_all(puzzle: ExactCover) -> bool:
    later = {item for option in puzzle.options[1:] for item in option}
    return bool(later) and later <= set(puzzle.options[0])


def _warn_of_second_problem(source: Source, lines: list[Line]) -> None:
    """An option may take every item, but seldom does so from among the others."""
    again = next((line for line in lines[2:-1] if line.text == lines[0].text), None)
    if again and lines[1].text != lines[0].text:
        cause = "repeats the items, and is read as an option; a file holds one problem"
        log.warning("%s: line %d %s", source.name, again.number, cause)


def _lines(source: Source) -> Iterator[Line]:
    return (line for line in source.each_raw_line() if not line.text.startswith("|"))


def _without_bar_comments(source: Source) -> Source:
    return Source(source.name, re.sub(r"(?m)^[ \t]*\|.*", "", source.text))


def _is_ruled(source: Source) -> bool:
    """Whether the bars are the rules of a table, and not the starts of comments."""
    first = next(source.each_raw_line()).text
    return first.endswith("|") and (first.count("|") > 2 or source.text.rstrip().endswith("|"))


def _place_of_items(lines: list[Line]) -> int:
    """Which line declares the items: the first that is not a comment."""
    for at, line in enumerate(lines):
        if not line.text.startswith(_COMMENT_MARKS):
            return at
        words = line.text.split()
        names, later = set(map(_name_declared, words)), lines[at + 1 : at + _LINES_SAMPLED]
        explains_all = later and all(_uses_only(_entries(each, names), names) for each in later)
        if explains_all and (words[0] not in _COMMENT_MARKS or _is_used(words[0], names, later)):
            return at
    return len(lines)


def _declarations(lines: list[Line]) -> list[str]:
    """The words of the first line, up to a bare comment mark that no option uses as an item."""
    words = lines[0].text.split()
    names = set(map(_name_declared, words))
    for at, word in enumerate(words):
        if word in _COMMENT_MARKS and not _is_used(word, names, lines[1:]):
            return words[:at]
    return words


def _is_used(name: str, names: Container[Hashable], lines: Iterable[Line]) -> bool:
    options = (line.text.split() for line in lines)
    return any(name in map(_name_used, words) and _uses_only(words, names) for words in options)


def _entries(line: Line, names: Container[Hashable]) -> list[str]:
    """An option's words, up to any comment."""
    words = line.text.split()
    if "#" in line.text or "//" in line.text:
        for at, word in enumerate(words):
            if word.startswith(_COMMENT_MARKS) and _name_used(word) not in names:
                return words[:at]
    return words


def _uses_only(words: list[str], names: Container[Hashable]) -> bool:
    return all(_name_used(word) in names for word in words)


def _name_declared(word: str) -> str:
    return word.rpartition("|")[2]


def _name_used(word: str) -> str:
    return word.partition(":")[0]


def _items(words: list[str]) -> tuple[dict[Hashable, tuple[int, int]], dict[Hashable, None]]:
    """The primary items with their bounds, and the secondary ones."""
    primary: dict[Hashable, tuple[int, int]] = {}
    secondary: dict[Hashable, None] = {}
    is_past_bar = False
    for word in words:
        if word.startswith("|"):  # the bar may touch the first secondary item
            if is_past_bar:
                raise InputError("the line of items has a second |")
            is_past_bar, word = True, word[1:]
            if not word:
                continue
        parts = _DECLARATION.fullmatch(word)
        if not parts or (is_past_bar and parts[2]):
            advice = "write NAME, or for a primary one N|NAME or LO:HI|NAME"
            raise InputError(f"{quoted(word)} is no item: {advice}")
        least, most, name = parts.groups()
        if name in primary or name in secondary:
            raise InputError(f"the item {quoted(name)} is declared twice")
        if is_past_bar:
            secondary[name] = None
        else:
            upper = whole_number(most, "an upper bound", 1, 10**9) if most else 1
            lower = whole_number(least, "a lower bound", 0, upper) if least else upper
            primary[name] = lower, upper
    return primary, secondary
