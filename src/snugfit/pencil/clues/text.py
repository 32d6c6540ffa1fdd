"""The text of a puzzle with clues and a bank, which is laid out as the puzzle is."""

import re
from itertools import takewhile

from snugfit.core.errors import InputError, located, quoted
from snugfit.pencil.clues.bank_words import bank_in_words, read_bank
from snugfit.pencil.clues.model import BLANK, CluePuzzle, Tallies
from snugfit.pencil.formats.grids import GridRow, refuse_empty_cells
from snugfit.text.source import Line, Source, split_words
from snugfit.text.wording import plural

_NO_COUNT = "?"
_BANK_LINE = re.compile(r'[\s,;"]*(?:fleet|ships|bank|pieces)\b:?(.*)', re.IGNORECASE)
_REMARK = re.compile(r"(?<![^\s,;])#.*")


def lines_of(puzzle: CluePuzzle) -> list[str]:
    rows = [list(row) for row in puzzle.clues]
    if puzzle.has_counts:
        rows = [[count, *row] for count, row in zip(_words(puzzle.rows), rows, strict=True)]
        rows.insert(0, ["", *_words(puzzle.columns)])
    pitch = max(len(word) for row in rows for word in row)
    grid = (" ".join(word.rjust(pitch) for word in row) for row in rows)
    return [puzzle.label.upper(), f"{puzzle.bank_noun.upper()} {bank_in_words(puzzle.bank)}", *grid]


def _words(counts: Tallies) -> list[str]:
    return [_NO_COUNT if count is None else str(count) for count in counts]


def read_puzzle(
    model: type[CluePuzzle], source: Source, lines: list[Line], title: str
) -> CluePuzzle:
    banks = [(line, found[1]) for line in lines if (found := _BANK_LINE.match(line.text))]
    if len(banks) != 1:
        example = f"{model.bank_noun.upper()} {next(iter(model.usual_banks.values()))}"
        where = [line for line, _ in banks[1:]] or lines
        number = where[0].number if where else None
        raise InputError(f"expected one line such as {example}", line=number)
    ((bank_line, words),) = banks
    with located(line=bank_line.number):
        # Beside a drawing in `#`, a lone one is a piece of one cell, and starts no remark.
        bank = read_bank(words if re.search("#[#./]|[./]#", words) else _REMARK.sub("", words))
    rows = _rows(model, [line for line in lines if line != bank_line])
    columns = _take_column_counts(rows) if model.has_counts else None
    if not rows:
        raise InputError("there is no grid", line=bank_line.number)
    numbers = {row.line for row in rows}
    in_grid = [line for line in lines if line.number in numbers]
    refuse_empty_cells(source, in_grid, f"write {BLANK} where there is no clue")
    counts = _take_row_counts(rows) if model.has_counts else None
    width = len(columns or rows[0].cells)
    for number, cells in rows:
        if stray := next(filter(_is_count, cells), None):
            raise InputError(f"{quoted(stray)} cannot stand in a cell", line=number)
        if len(cells) != width:
            cause = f"this row has {plural(len(cells), 'cell')}, but the grid is {width} wide"
            raise InputError(cause, line=number)
    with located(line=rows[0].line):
        return model([row.cells for row in rows], bank, columns, counts, title)


def _rows(model: type[CluePuzzle], lines: list[Line]) -> list[GridRow]:
    """Split lines into signs and counts. A `#` is a sign unless something else follows it."""
    symbols = {BLANK, _NO_COUNT, *(word for sign in model.signs for word in sign.symbols.split())}
    long_symbols = [word for word in symbols if len(word) > 1]
    token = re.compile("|".join([r"[0-9]{1,9}", *long_symbols, r"\S"]))
    rows = []
    for number, text in lines:
        cells = token.findall(" ".join(split_words(text.lower().replace("|", " "))))
        sound = list(takewhile(lambda cell: cell in symbols or _is_count(cell), cells))
        if len(sound) < len(cells):
            if "#" not in sound:
                known = " ".join([BLANK, *(sign.symbol for sign in model.signs)])
                cause = f"{quoted(cells[len(sound)])} cannot stand in a cell; use {known}"
                raise InputError(cause, line=number)
            cells = sound[: max(at for at, cell in enumerate(sound) if cell == "#")]
        if cells and cells != ["#"]:
            rows.append(GridRow(number, cells))
    return rows


def _take_column_counts(rows: list[GridRow]) -> Tallies | None:
    """Remove them from above the grid or below it."""
    for end in (0, -1) if rows else ():
        if all(map(_is_count, rows[end].cells)):
            return tuple(map(_count, rows.pop(end).cells))
    return None


def _take_row_counts(rows: list[GridRow]) -> Tallies | None:
    """Remove them from the left of the grid or its right."""
    for end in 0, -1:
        if any(_is_count(row.cells[end]) for row in rows):
            for row in rows:
                if not _is_count(row.cells[end]):
                    cause = f"this row has no count where the others do; write {_NO_COUNT} for none"
                    raise InputError(cause, line=row.line)
            return tuple(_count(row.cells.pop(end)) for row in rows)
    return None


def _is_count(word: str) -> bool:
    return word == _NO_COUNT or (word.isascii() and word.isdecimal())


def _count(word: str) -> int | None:
    return None if word == _NO_COUNT else int(word)
