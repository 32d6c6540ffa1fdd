"""Checking the form of values from JSON, such as the page's sketches, before they are trusted.

A form is written much like the values that have it: `str`, `bool` or `int`; `[form]` for a list;
or a dict of forms for an object, where "?" ends an optional key and other keys are passed over.
It may also be a function of a value and its place, such as "sketch.pieces[2]", that raises
InputError.
"""

import re
from collections.abc import Callable
from typing import Any

from snugfit.core.errors import InputError, quoted
from snugfit.text.values import LARGEST, entry, expect, integer, sequence

_Check = Callable[[Any, str], object]


def require_form(value: Any, form: Any, place: str) -> Any:
    """Return the value if it has the form, and otherwise name the place where it does not."""
    if isinstance(form, list):
        for index, member in enumerate(sequence(value, place)):
            require_form(member, form[0], f"{place}[{index}]")
    elif isinstance(form, dict):
        expect(value, dict, place)
        for name, inner in form.items():
            key = name.removesuffix("?")
            if key == name or key in value:
                require_form(entry(value, key, place), inner, f"{place}.{key}")
    elif form is int:
        integer(value, place, -LARGEST)
    elif isinstance(form, type):
        expect(value, form, place)
    else:
        form(value, place)
    return value


def either_form(special: object, form: Any) -> _Check:
    return lambda value, place: value == special or require_form(value, form, place)


def list_of(length: int, form: Any) -> _Check:
    return lambda value, place: require_form(sequence(value, place, length), [form], place)


def table_of(key_form: Any, form: Any) -> _Check:
    def check(value: object, place: str) -> None:
        for key, member in expect(value, dict, place).items():
            require_form(key, key_form, f"a key of {place}")
            require_form(member, form, f"{place}[{quoted(key)}]")

    return check


def cell_key(value: object, place: str) -> None:
    if not re.fullmatch(r"-?[0-9]{1,18}(,-?[0-9]{1,18}){2}", expect(value, str, place)):
        raise InputError(f"{place} must be a cell such as '2,0,0', not {quoted(value)}")


BY_CELL = table_of(cell_key, str)
