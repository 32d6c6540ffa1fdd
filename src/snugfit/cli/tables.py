"""Counts for other tools: a table for a spreadsheet, and a sequence for the OEIS."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import takewhile
from typing import Any

from snugfit.cli import console
from snugfit.questions.reports import Report
from snugfit.text.styled import printable, rows_of
from snugfit.text.wording import copies_in_words

_COUNTS = ("total", "up_to_rotation", "up_to_symmetry", "assemblable", "levels", "at_least")
COUNT_HEADINGS = {
    "up_to_symmetry": "Up to symmetry",
    "up_to_rotation": "Up to rotation",
    "total": "In total",
}
_COLUMNS = ("source", "problem", "title", "kind", "status", "pieces", *_COUNTS, "seconds", "note")
# A spreadsheet would take these for a formula, a number, a date or a truth value.
_MISREAD = re.compile(r"\s*([=+\-@].*|[0-9.$(][0-9\s.,:/%e+\-)]*|true|false)", re.I | re.S)


def show_csv_header() -> None:
    _show_row(_COLUMNS)


def show_csv(values: Mapping[str, Any]) -> None:
    """One puzzle's JSON values as a row, or as a row for each subset of its pieces."""
    values = {**values, "note": values.get("message") or values.get("reason")}
    for group in values.get("groups") or [{"pieces": {}}]:
        row = {**values, **group, "pieces": copies_in_words(group["pieces"])}
        row["seconds"] = round(values["seconds"], 3)
        levels = row.get("levels") or {}
        row["levels"] = ", ".join(f"{n} at level {level}" for level, n in levels.items())
        _show_row(map(row.get, _COLUMNS))


def show_sequences(reports: Sequence[Report], headings: Mapping[str, str]) -> None:
    """A line for each JSON key that has a heading, up to the first size that was not settled."""
    settled = list(takewhile(lambda report: report.status in ("complete", "optimal"), reports))
    if not settled:
        return
    ending = ", as far as is known:" if len(settled) < len(reports) else ":"
    for key, heading in headings.items():
        console.show(rows_of("", heading + ending))
        terms = (str(report.values[key]) for report in settled)
        print(", ".join(terms), flush=True)  # never folded to the terminal's width


def _show_row(cells: Iterable[object]) -> None:
    line = io.StringIO()
    csv.writer(line, lineterminator="").writerow(map(_kept_as_text, cells))
    print(line.getvalue(), flush=True)


def _kept_as_text(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    text = printable(" ".join(cell.splitlines()))
    return f"'{text}" if _MISREAD.fullmatch(text) else text
