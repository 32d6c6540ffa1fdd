"""A plain grid of region labels, as people type it or save it from a spreadsheet.

It has to be found among titles and remarks. What looks like one grid may be several, or may never
have been meant as LITS. A board is *sound* if each region is one patch of at least four cells.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise, takewhile
from operator import not_

from snugfit.core.errors import InputError, quoted
from snugfit.core.search import log
from snugfit.geometry.cells import is_one_patch
from snugfit.pencil import MOST_CELLS
from snugfit.pencil.lits.model import HOLE, Lits
from snugfit.text.source import Line, Source, split_words
from snugfit.text.wording import listed, place, plural

_MOST_HEADINGS = 5
_RULING = str.maketrans("|[]", "   ")
_ROW_NUMBER = re.compile(r"(?:row\s*)?([0-9]{1,5})[:.)]\s", re.IGNORECASE)
_TABLE_RULE = re.compile(r"[|+][-=:|+ ]*[-=]{3}[-=:|+ ]*")
_TOO_MANY_CELLS = f"too many cells: the limit is {MOST_CELLS:,}"
_SHORTEST_SIDE = 4  # of a grid that nothing but its labels sets apart from another
_CUTS_TRIED = 3
_GAP = re.compile(r"[\s,;|]+")

Rows = Sequence[Sequence[str]]
_FREE_CELLS = (*".-_?\u00b7", "0", "x")
_LARGEST_PIECE = 6  # cells, in any common toy


@dataclass
class LabelGrid:
    """Rows of labels, which may be ragged, and the line of each."""

    source: Source
    lines: list[Line]
    rows: list[list[str]]
    title: str
    has_heading: bool

    def board(self) -> Lits:
        _refuse_empty_cells(self.source, self.lines)
        width, alike = Counter(map(len, self.rows)).most_common(1)[0]
        for line, row in zip(self.lines, self.rows, strict=True):
            if len(row) != width:
                cause = f"this row has {plural(len(row), 'cell')}, but the others have {width}"
                advice = f"write {HOLE} for a hole"
                if abs(len(row) - width) > 1 or len(self.rows) - alike > 1:
                    advice += ", or put several grids one below another, with a blank line"
                raise self.source.error(f"{cause}; {advice}", line.number)
        return Lits(self.rows, title=self.title)


def grid_in(source: Source, lines: list[Line]) -> LabelGrid:
    lines, rows = _rows(source, _without_row_numbers(lines))
    end = len(rows) - _count_footers(rows)
    lines, rows = lines[:end], rows[:end]
    if _is_packed(rows):
        if sum(len(row[0]) for row in rows) > 2 * MOST_CELLS:
            raise source.error(_TOO_MANY_CELLS)
        rows = [list(row[0]) if len(row) == 1 else row for row in rows]
    headings = _count_headings(rows)
    titles = (line.bare for line in lines[:headings] if not re.match(r"\d|sep=", line.bare))
    title = next(titles, source.remark_above(lines[0].number))
    return LabelGrid(source, lines[headings:], rows[headings:], title, headings > 0)


def blocks_of(lines: list[Line]) -> list[list[Line]]:
    """The runs of lines that stand closest together."""
    closest = min((below.number - above.number for above, below in pairwise(lines)), default=1)
    blocks: list[list[Line]] = []
    for line in lines:
        if not blocks or line.number - blocks[-1][-1].number > closest:
            blocks.append([])
        blocks[-1].append(line)
    return blocks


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


def _count_footers(rows: list[list[str]]) -> int:
    """How many lines of prose stand below the grid. Their words are too rare to be labels."""
    uses = Counter(word for row in rows for word in row)
    count = 0
    while count < min(_MOST_HEADINGS, len(rows) - 2):
        words = rows[-1 - count]
        rare = [word for word in words if uses[word] < 4 and re.search(r"[^\W\d_]{2}", word)]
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


def _refuse_empty_cells(source: Source, lines: list[Line]) -> None:
    """Refuse an empty cell, which would vanish and shift the rest of its row to the left."""
    margin = _empty_cells_before(lines[0].cells)
    for line in lines:
        cells = line.cells
        if _empty_cells_before(cells) != margin or _has_gap(line, cells[margin:]):
            raise source.error(f"a cell is empty; write {HOLE} for a hole", line.number)


def _empty_cells_before(cells: list[str]) -> int:
    return len(list(takewhile(not_, cells)))


def _has_gap(line: Line, cells: list[str]) -> bool:
    filled = [at for at, cell in enumerate(cells) if cell]
    steps = {after - before for before, after in pairwise(filled)}
    is_padded_with_tabs = "\t\t" in line.text and 1 not in steps
    return max(steps, default=1) > 1 and not is_padded_with_tabs


def _count_headings(rows: list[list[str]]) -> int:
    """How many lines stand above the grid: titles, or the grid's size."""
    count, most = 0, min(_MOST_HEADINGS, len(rows) - 1)
    while count < most and _is_heading(rows[count], rows[count + 1 :]):
        count += 1
    return count


def _is_heading(row: list[str], below: list[list[str]]) -> bool:
    width = len(below[-1])
    if len(row) == 2 != width and set(row) == {str(len(below)), str(width)}:
        return True
    if width > 1 and row == [str(width)] == [str(len(below))]:
        return True
    # A region needs four cells, so a rarer word is no label.
    labels = {HOLE, *(word for word, count in Counter(row).items() if count >= 4)}.union(*below)
    strangers = [word for word in row if word not in labels]
    if 2 * len(strangers) < len(row):  # a row of the grid with a slip in it
        return False
    rare = {word for word in strangers if not word.isdecimal()}
    return bool(rare) and (len(row) != width or 2 * len(rare) >= width)


def between_blank_lines(source: Source, lines: list[Line]) -> list[Lits]:
    """The boards that blank lines or comments set apart, if there are several and all are sound."""
    blocks, boards, titles = blocks_of(lines), [], []
    if len(blocks) < 2:
        return []
    for block in blocks:
        titles += block
        if len(block) > 1:  # a line that stands alone is the next one's title
            try:
                grid = grid_in(source, titles)
                board = grid.board()
            except InputError:
                return []
            found = [board] if _is_sound(board) else where_labels_restart(grid)
            if not found:
                return []
            boards += found
            titles = []
    lone_lines = sum(len(block) == 1 for block in blocks)
    return boards if len(boards) > 1 and lone_lines <= len(boards) + 1 else []


def between_gutters(grid: LabelGrid) -> list[Lits]:
    """The boards that a wider gap in every row sets side by side, if all are sound."""
    cuts = _gutters(grid.lines[0])
    width = len(grid.rows[0])
    if not cuts or any(len(row) != width for row in grid.rows):
        return []
    spans = list(pairwise([0, *cuts, width]))
    is_narrow = min(end - start for start, end in spans) < _SHORTEST_SIDE
    if is_narrow or any(_gutters(line) != cuts for line in grid.lines):
        return []
    return _boards([[row[start:end] for row in grid.rows] for start, end in spans], grid.title)


def where_labels_restart(grid: LabelGrid) -> list[Lits]:
    """The sound boards that run together in a grid, each using the labels of the last again."""
    if boards := _boards(_stacked(grid.rows), grid.title):
        how = "one below another"
    else:
        parts = _stacked(_transposed(grid.rows))
        boards, how = _boards(list(map(_transposed, parts)), grid.title), "side by side"
    if boards:
        words = "%s: the labels start again, so this is read as %d grids, %s"
        log.warning(words, grid.source.name, len(boards), how)
    return boards


def _gutters(line: Line) -> list[int]:
    """How many cells come before each of a row's widest gaps. A tab is wider than any spaces."""
    gaps = _GAP.findall(line.text.strip(" \t,;|"))
    if len(set(gaps)) < 2:
        return []
    widths = [(gap.count("\t"), len(gap.strip()), len(gap)) for gap in gaps]
    widest = max(widths)
    return [cells for cells, width in enumerate(widths, 1) if width == widest]


def _stacked(rows: Rows) -> list[Rows]:
    """Sound grids that make up these rows, each with most of its labels in the next too."""
    parts: list[Rows] = []
    while rows:
        end = _first_return(rows)
        for height in range(end, end - _CUTS_TRIED, -1):
            if min(height, len(rows[0])) >= _SHORTEST_SIDE and _boards([rows[:height]]):
                break
        else:
            return []
        parts.append(rows[:height])
        rows = rows[height:]
    return parts if len(parts) > 1 and all(map(_share_labels, parts, parts[1:])) else []


def _first_return(rows: Rows) -> int:
    """The first row with a label that had ended. A sound grid stops there, or a little before."""
    ended: set[str] = set()
    for number, (above, row) in enumerate(pairwise(rows), 1):
        if not ended.isdisjoint(row):
            return number
        ended |= set(above) - {HOLE, *row}
    return len(rows)


def _share_labels(first: Rows, second: Rows) -> bool:
    some, others = ({label for row in rows for label in row} - {HOLE} for rows in (first, second))
    shared = len(some & others)
    return shared > 1 and 2 * shared > min(len(some), len(others))


def _transposed(rows: Rows) -> Rows:
    return list(zip(*rows, strict=True))


def _boards(parts: Sequence[Rows], title: str = "") -> list[Lits]:
    """Make a board of each part, or none at all if one of them is not sound."""
    try:
        boards = [Lits(rows, title=title) for rows in parts]
    except InputError:
        return []
    return boards if all(map(_is_sound, boards)) else []


def _is_sound(board: Lits) -> bool:
    return min(map(len, board.cells_by_region.values())) >= 4 and not scattered_regions(board)


def is_unmistakable(board: Lits) -> bool:
    """Whether its bare grid could be taken for no other board, nor for pegs or a toy's pieces."""
    regions = board.cells_by_region
    is_numbered = all(map(str.isdecimal, regions))
    may_be_toy = not is_numbered and max(map(len, regions.values())) <= _LARGEST_PIECE
    return min(board.width, board.height) > 1 and not may_be_toy and _is_sound(board)


def scattered_regions(board: Lits) -> list[str]:
    return [label for label, cells in board.cells_by_region.items() if not is_one_patch(cells)]


def warn_of_patches(source: Source, board: Lits, scattered: list[str]) -> None:
    if len(scattered) == 1:
        log.warning("%s: region %s lies in separate patches", source.name, *scattered)
    elif scattered:
        words = f"each of the regions {listed(scattered)} lies in separate patches"
        if 2 * len(scattered) > len(board.cells_by_region):
            words += "; if this is several grids, put them one below another, with a blank line"
        log.warning("%s: %s", source.name, words)


def refuse_packing(grid: LabelGrid, board: Lits) -> None:
    """Refuse a grid that looks like pieces on a board: its LITS solutions would only mislead."""
    blanks = _blank_like(list(board.cells_by_region))
    if _is_pentomino_tiling(board):
        cause = "it looks like a solution of a packing; give that to `check`, after its puzzle"
    elif free := next((label for label in blanks if _marks_free_cells(board, label)), None):
        cause = _like_a_toy(free)
    else:
        return
    advice = f"If it is LITS, write {HOLE} for any hole, or say so with --kind lits"
    raise grid.source.error(f"{cause}. {advice}", grid.lines[0].number)


def doubt_about(grid: LabelGrid, board: Lits, scattered: list[str]) -> InputError | None:
    """The error to give if the board has no solution, where it seems not to be meant as LITS."""
    flaw = _flawed_region(board, set(scattered))
    strange = _blank_like(list(board.cells_by_region))
    if not flaw and not strange:
        return None
    row = 0
    if set(board.cells_by_region) == {"0", "1"}:
        cause = "it looks like a matrix of 0s and 1s; write an exact cover as DLX text"
    elif strange:
        cause = _like_a_toy(strange[0])
    elif _counts_up(grid.rows[0]):
        cause = "the first row looks like the columns' numbers; remove it"
    elif _counts_up([row[0] for row in grid.rows]):
        cause = "the first column looks like the rows' numbers; remove it"
    else:
        assert flaw
        cause, row = flaw
    advice = "If it is LITS as it stands, --kind lits will say why it has no solution"
    message = f"this does not work as a LITS grid: {cause}. {advice}"
    return grid.source.error(message, grid.lines[row].number)


def _marks_free_cells(board: Lits, blank: str) -> bool:
    """Whether a label lies in patches, or round regions that are as small as a toy's pieces."""
    regions = board.cells_by_region
    sizes = [len(cells) for label, cells in regions.items() if label.isalnum() and label != blank]
    if blank not in _FREE_CELLS or not sizes:
        return False
    is_scattered = not is_one_patch(regions[blank])
    if blank.isalnum():  # a 0 or an x is a fair label too, even for a large region
        return is_scattered and 2 * len(regions[blank]) >= sum(sizes)
    return is_scattered or max(sizes) <= _LARGEST_PIECE


def _like_a_toy(blank: str) -> str:
    return (
        f"with {quoted(blank)} in it, it looks like a toy's board; to finish a packing, "
        "draw that as the target in a TOML file, with # for a free cell"
    )


def _blank_like(labels: list[str]) -> list[str]:
    """The labels that seem to stand for an empty cell: a sign, or a 0 or x among capitals."""
    others = [label for label in labels if not label.isupper()]
    if others in (["0"], ["x"]) and len(labels) > 1:
        return others
    return [label for label in others if not re.search(r"[^\W_]", label)]


def _is_pentomino_tiling(board: Lits) -> bool:
    regions = board.cells_by_region
    are_named_so = len(regions) > 4 and set(regions) <= set("FILNPTUVWXYZ")
    return are_named_so and all(len(cells) == 5 for cells in regions.values())


def _flawed_region(board: Lits, scattered: set[str]) -> tuple[str, int] | None:
    """What is wrong with the first region that no setter would draw, and its row.

    A few regions of two or three cells are a setter's slip, and a fair reason for no solution.
    """
    regions = board.cells_by_region
    most_are_small = 2 * sum(len(cells) < 4 for cells in regions.values()) > len(regions)
    for label, cells in regions.items():
        if len(cells) == 1 or (len(cells) < 4 and most_are_small):
            flaw = f"has only {plural(len(cells), 'cell')}"
        elif label in scattered:
            flaw = "lies in separate patches"
        else:
            continue
        return f"region {label} (at {place(cells[0])}) {flaw}", cells[0][1]
    return None


def _counts_up(labels: Sequence[str]) -> bool:
    """Whether labels run like 1, 2, 3 or A, B, C. The first may be the corner of a table."""
    numbers = [int(label) if label.isdecimal() else ord(label[-1]) for label in labels[1:99]]
    return len(numbers) > 2 and numbers == list(range(numbers[0], numbers[0] + len(numbers)))
