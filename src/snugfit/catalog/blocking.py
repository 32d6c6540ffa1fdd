"""Toys whose name says which cells to leave open: `calendar:05-01`, `genius-square:A1,B3,...`."""

import json
import re
from calendar import isleap
from datetime import date
from itertools import count

from snugfit.core.errors import InputError, quoted
from snugfit.text.source import split_words

_BLOCKED = re.compile(r"^blocked = .*", re.MULTILINE)
# As the boards print them, whatever the user's language.
_MONTHS = "January February March April May June July August September October November December"
_WEEKDAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"
_LEAP_YEAR = 2000  # in which every day of a calendar is a date


def what_is_blocked(text: str) -> str | None:
    """Whether a toy leaves a "date" open, or has "blockers"."""
    if not _BLOCKED.search(text):
        return None
    return "date" if re.search(r"\bJan\b", text) else "blockers"


def with_blocked(text: str, name: str) -> str | None:
    """The toy's file, with the cells that follow the colon blocked. None if it takes none."""
    _, colon, wanted = name.partition(":")
    if not (usual := _BLOCKED.search(text)):
        return None if colon else text
    if what_is_blocked(text) == "date":
        words = _date_in_words(wanted, name, has_weekdays=bool(re.search(r"\bMon\b", text)))
        labels = [word[:3] for word in words]
    else:
        example = json.loads(usual[0].partition("=")[2])
        labels = words = split_words(wanted.upper()) or example
        if len(labels) != len(example):
            cause = f"this toy has {len(example)} blockers, such as {','.join(example)}"
            raise InputError(f"{cause}, not {len(labels)}", name)
    text = _BLOCKED.sub(lambda _: f"blocked = {json.dumps(labels)}", text)
    addition = json.dumps(f": {' '.join(words)}")[1:]
    return re.sub(r'(?m)^(title = ".*)"$', lambda title: title[1] + addition, text)


def _date_in_words(wanted: str, name: str, has_weekdays: bool) -> list[str]:
    without_year = re.fullmatch(r"(\d\d?)-(\d\d?)", wanted)
    try:
        if without_year:
            day = date(_LEAP_YEAR, int(without_year[1]), int(without_year[2]))
        else:
            day = date.fromisoformat(wanted) if wanted else date.today()
    except ValueError:
        examples = "2026-05-01" if has_weekdays else "2026-05-01, or 05-01 for 1 May"
        raise InputError(f"{quoted(wanted)} is not a date such as {examples}", name) from None
    if without_year and has_weekdays:
        example = f"{name.partition(':')[0]}:{_next_time(day)}"
        raise InputError(f"the weekday needs a year, as in {example}", name)
    words = [str(day.day), _MONTHS.split()[day.month - 1]]
    return [_WEEKDAYS.split()[day.weekday()], *words] if has_weekdays else words


def _next_time(day: date) -> date:
    """The same day of the first year, from this one on, that has it."""
    is_leap_day = (day.month, day.day) == (2, 29)
    years = (year for year in count(date.today().year) if isleap(year) or not is_leap_day)
    return day.replace(year=next(years))
