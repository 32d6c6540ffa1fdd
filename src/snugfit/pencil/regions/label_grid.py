"""A plain grid of region labels, as people type it or save it, among titles and remarks."""

import re
from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass
from itertools import chain, pairwise

from snugfit.pencil import MOST_CELLS
from snugfit.pencil.formats.grids import refuse_empty_cells
from snugfit.pencil.regions.model import HOLE, OPEN
from snugfit.text.source import Line, Source, split_words
from snugfit.text.wording import plural

_MOST_HEADINGS = 5
_RULING = str.maketrans("|[]", "   ")
_ROW_NUMBER = re.compile(r"(?:row\s*)?([0-9]{1,5})[:.)]\s", re.IGNORECASE)
_TABLE_RULE = re.compile(r"[|+][-=:|+ ]*[-=]{3}[-=:|+ ]*")
_TOO_MANY_CELLS = f"too many cells: the limit is {MOST_CELLS:,}"


@dataclass
class LabelGrid:
    """Rows of labels, which may be ragged, and the line of each."""

    source: Source
    lines: list[Line]
    rows: list[list[str]]
    title: str
    has_heading: bool

    def rectangle(self) -> list[list[str]]:
        """The rows, which are refused if they are ragged."""
        refuse_empty_cells(self.source, self.lines, f"write {HOLE} for a hole")
        refuse_hashes(self.source, self.lines, self.rows)
        width, alike = Counter(map(len, self.rows)).most_common(1)[0]
        for line, row in zip(self.lines, self.rows, strict=True):
            if len(row) != width:
                cause = f"this row has {plural(len(row), 'cell')}, but the others have {width}"
                advice = f"write {HOLE} for a hole"
                if abs(len(row) - width) > 1 or len(self.rows) - alike > 1:
                    advice += ", or put several grids one below another, with a blank line"
                raise self.source.error(f"{cause}; {advice}", line.number)
        return self.rows


def grid_in(source: Source, lines: list[Line], smallest_region: int = 4) -> LabelGrid:
    """A word that is too rare to fill the smallest region is no label, and may be prose."""
    lines, rows = _rows(source, _without_row_numbers(lines))
    end = len(rows) - _count_footers(rows, smallest_region)
    lines, rows = lines[:end], rows[:end]
    if _is_packed(rows):
        if sum(len(row[0]) for row in rows) > 2 * MOST_CELLS:
            raise source.error(_TOO_MANY_CELLS)
        rows = [list(row[0]) if len(row) == 1 else row for row in rows]
    headings = _count_headings(rows, smallest_region)
    titles = (line.bare for line in lines[:headings] if not re.match(r"\d|sep=", line.bare))
    title = next(titles, source.remark_above(lines[0].number))
    return LabelGrid(source, lines[headings:], rows[headings:], title, headings > 0)


def refuse_hashes(source: Source, lines: list[Line], rows: list[list[str]]) -> None:
    """Refuse a `#` that is meant as a cell. As a comment it would take a row or columns away."""
    if "#" not in source.text:
        return
    # It must stand in or beside the grid, in a line that has a row's width and a row's repeats.
    first, last = lines[0].number - 1, lines[-1].number + 1
    raw = source.raw_lines
    near = raw[bisect_left(raw, (first,)) : bisect_left(raw, (last + 1,))]
    is_packed = len(lines[0].words) == 1 < len(rows[0])
    typed = [(line.number, list(line.bare) if is_packed else line.words) for line in near]
    own, cells = {line.number for line in lines}, {"#", HOLE}.union(*rows)
    widths = {len(words) for number, words in typed if number in own}
    for number, words in typed:
        lost = set(words[words.index("#") :]) if "#" in words else set()
        is_row = widths == {len(words)} and cells.issuperset(words) and len(set(words)) < len(words)
        if is_row and lost - {"#"}:
            raise source.error(
                f"# starts a comment, so it cannot be a cell; write {HOLE} for a hole", number
            )


def _without_row_numbers(lines: list[Line]) -> list[Line]:
    starts = [_ROW_NUMBER.match(line.text) for line in lines]
    numbers = [int(start[1]) for start in starts if start]
    counts_up = all(after == before + 1 for before, after in pairwise(numbers))
    if 2 * len(numbers) <= len(lines) or not counts_up:
        return lines
    pairs = zip(lines, starts, strict=True)
    return [Line(n, text[start.end() :].lstrip() if start else text) for (n, text), start in pairs]


def _labels(line: Line) -> list[str]:
    words = split_words(line.text.translate(_RULING))
    # A spreadsheet may save 1 as 1.0.
    return [re.sub(r"^(\d+)\.0$", r"\1", word) for word in words] if ".0" in line.text else words


def _rows(source: Source, every_line: list[Line]) -> tuple[list[Line], list[list[str]]]:
    """The lines that hold labels, and the words of each."""
    lines, rows, cells = [], [], 0
    for line in every_line:
        if not _TABLE_RULE.fullmatch(line.text) and (row := _labels(line)):
            lines.append(line)
            rows.append(row)
            cells += len(row)
            # Headings are counted here too, so the exact limit is left to the model.
            if cells > 2 * MOST_CELLS:
                raise source.error(_TOO_MANY_CELLS, line.number)
    if not rows:
        raise source.error("there is no grid, only comments")
    return lines, rows


def _count_footers(rows: list[list[str]], least_uses: int) -> int:
    """How many lines of prose stand below the grid. Their words are too rare to be labels."""
    uses = Counter(word for row in rows for word in row)
    count = 0
    while count < min(_MOST_HEADINGS, len(rows) - 2):
        words = rows[-1 - count]
        rare = [
            word for word in words if uses[word] < least_uses and re.search(r"[^\W\d_]{2}", word)
        ]
        may_be_packed = len(words) == 1 == len(rows[len(rows) // 2])
        if 2 * len(rare) < len(words) or may_be_packed:
            break
        count += 1
    return count


def _is_packed(rows: list[list[str]]) -> bool:
    """Whether each row is one word, with a character for each cell, and not one column's label."""
    words = Counter(row[0] for row in rows[1:] if len(row) == 1)
    if 2 * words.total() < len(rows) or len(rows[-1]) > 1:
        return False
    lengths = set(map(len, words))
    are_labels = 1 in lengths or (min(words.values()) >= 3 and "".join(words).isdecimal())
    return max(lengths) > 3 or not are_labels


def _count_headings(rows: list[list[str]], least_uses: int) -> int:
    """How many lines stand above the grid: titles, or the grid's size."""
    count, most = 0, min(_MOST_HEADINGS, len(rows) - 1)
    while count < most and _is_heading(rows[count], rows[count + 1 :], least_uses):
        count += 1
    return count


def _is_heading(row: list[str], below: list[list[str]], least_uses: int) -> bool:
    width = len(below[-1])
    if len(row) == 2 != width and set(row) == {str(len(below)), str(width)}:
        return True
    if width > 1 and row == [str(width)] == [str(len(below))]:
        return True
    common = (word for word, count in Counter(row).items() if count >= least_uses)
    labels = {HOLE, OPEN}.union(common, *below)
    strangers = [word for word in row if word not in labels]
    is_prose = 2 * sum(map(_is_word, row)) > len(row) and not any(map(_is_word, chain(*below)))
    if is_prose and (strangers or len(row) != width):  # though it repeats, as "Nori Nori" does
        return True
    if 2 * len(strangers) < len(row):  # a row of the grid with a slip in it
        return False
    rare = {word for word in strangers if not word.isdecimal()}
    return bool(rare) and (len(row) != width or 2 * len(rare) >= width)


def _is_word(label: str) -> bool:
    """Whether it has more letters than a label that is made by counting."""
    return label.isalpha() and len(label) > 3
