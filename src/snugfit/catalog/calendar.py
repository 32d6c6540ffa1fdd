"""The calendar puzzle, whose target leaves out a month and a day."""

from __future__ import annotations

import re
from datetime import date

from snugfit.core.errors import InputError, quoted

NAME = "calendar"


def board(blank: str, name: str) -> str:
    """The blank board's file, with the cells for the date in `calendar:DATE` taken out."""
    wanted = name.partition(":")[2]
    try:
        if without_year := re.fullmatch(r"\d\d-\d\d", wanted):
            wanted = f"2000-{without_year[0]}"  # a leap year
        day = date.fromisoformat(wanted) if wanted else date.today()
    except ValueError:
        raise InputError(
            f"{quoted(wanted)} is not a date such as 2026-05-01 or 05-01", name
        ) from None
    # The months come first, and then the days, in reading order.
    cells = [cell.start() for cell in re.finditer("#", blank)]
    text = list(blank)
    text[cells[day.month - 1]] = text[cells[11 + day.day]] = "."
    return "".join(text).replace("DragonFjord", f"DragonFjord: {day.day} {day:%B}")
