"""What a bare grid of labels is meant as. It may be several LITS, or no LITS at all.

A board is *sound* if each region is one patch of at least four cells.
"""

import re
from collections.abc import Sequence
from itertools import pairwise

from snugfit.core.errors import InputError, quoted
from snugfit.core.search import log
from snugfit.geometry.cells import is_one_patch
from snugfit.pencil.lits.model import Lits
from snugfit.pencil.regions.label_grid import LabelGrid, grid_in
from snugfit.pencil.regions.model import HOLE, OPEN
from snugfit.text.source import Line, Source
from snugfit.text.wording import listed, place, plural

_SHORTEST_SIDE = 4  # of a grid that nothing but its labels sets apart from another
_CUTS_TRIED = 3
_GAP = re.compile(r"[\s,;|]+")

Rows = Sequence[Sequence[str]]
_FREE_CELLS = (*".-_?\u00b7", "0", "x")
_LARGEST_PIECE = 6  # cells, in any common toy
_SAYING_SO = "--kind lits, or with the line LITS REGIONS above it"


def blocks_of(lines: list[Line]) -> list[list[Line]]:
    """The runs of lines that stand closest together."""
    closest = min((below.number - above.number for above, below in pairwise(lines)), default=1)
    blocks: list[list[Line]] = []
    for line in lines:
        if not blocks or line.number - blocks[-1][-1].number > closest:
            blocks.append([])
        blocks[-1].append(line)
    return blocks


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
                board = Lits(grid.rectangle(), title=grid.title)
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
    regions = board.cells_by_region.items()
    return [label for label, cells in regions if label != OPEN and not is_one_patch(cells)]


def warn_of_patches(source: Source, board: Lits, scattered: list[str]) -> None:
    if len(scattered) == 1:
        log.warning("%s: region %s lies in separate patches", source.name, *scattered)
    elif scattered:
        words = f"each of the regions {listed(scattered)} lies in separate patches"
        if 2 * len(scattered) > len(board.cells_by_region):
            words += "; if this is several grids, put them one below another, with a blank line"
        log.warning("%s: %s", source.name, words)


def warn_of_norinori(source: Source, board: Lits) -> None:
    sizes = sorted(map(len, board.cells_by_region.values()))
    if len(sizes) > 3 and 2 <= sizes[0] <= sizes[1] < 4:
        advice = "if it is a Norinori, put that word above it"
        log.warning("%s: this is read as LITS, but has regions too small; %s", source.name, advice)


def refuse_packing(grid: LabelGrid, board: Lits) -> None:
    """Refuse a grid that looks like pieces on a board: its LITS solutions would only mislead."""
    blanks = _blank_like(list(board.cells_by_region))
    if _is_pentomino_tiling(board):
        cause = "it looks like a solution of a packing; give that to `check`, after its puzzle"
    elif free := next((label for label in blanks if _marks_free_cells(board, label)), None):
        cause = _like_a_toy(free)
    else:
        return
    advice = f"If it is LITS, write {HOLE} for any hole, or say so with {_SAYING_SO}"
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
    advice = f"If it is LITS as it stands, say so with {_SAYING_SO}"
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
    if blank == OPEN:
        return (
            f"with {quoted(blank)} in it, it looks like a theme, which `generate lits --like` "
            "completes, or like a toy's board, which is drawn as the target in a TOML file"
        )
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
    ends = (label[-9:] for label in labels[1:99])  # `int` refuses thousands of digits
    numbers = [int(end) if end.isdecimal() else ord(end[-1]) for end in ends]
    return len(numbers) > 2 and numbers == list(range(numbers[0], numbers[0] + len(numbers)))
