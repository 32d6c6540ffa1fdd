"""The form that each kind's sketch and work must have, since its sketcher takes them on trust.

Only the form is checked here. Whether the values make a puzzle is for the kind to say.

A form is written much like the values that have it: `str`, `bool` or `int`; `[form]` for a list;
or a dict of forms for an object, where "?" ends an optional key and other keys are passed over.
It may also be a function of a value and its place, such as "sketch.pieces[2]", that raises
InputError.
"""

import re
from collections.abc import Callable
from typing import Any

from snugfit.core.errors import InputError, quoted, unknown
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


def _either(special: object, form: Any) -> _Check:
    return lambda value, place: value == special or require_form(value, form, place)


def _list_of(length: int, form: Any) -> _Check:
    return lambda value, place: require_form(sequence(value, place, length), [form], place)


def _table_of(key_form: Any, form: Any) -> _Check:
    def check(value: object, place: str) -> None:
        for key, member in expect(value, dict, place).items():
            require_form(key, key_form, f"a key of {place}")
            require_form(member, form, f"{place}[{quoted(key)}]")

    return check


def _cell(value: object, place: str) -> None:
    if not re.fullmatch(r"-?[0-9]{1,18}(,-?[0-9]{1,18}){2}", expect(value, str, place)):
        raise InputError(f"{place} must be a cell such as '2,0,0', not {quoted(value)}")


def _clue(value: object, place: str) -> None:
    is_text = isinstance(expect(value, dict, place).get("value"), str)
    form = {"spot": _list_of(3, int), "measure": str, "value": str if is_text else int}
    if stray := require_form(value, form, place).keys() - form:
        raise unknown(f"key of {place}", min(stray), form)


_BY_CELL = _table_of(_cell, str)
_PLACEMENTS = [{"name": str, "keys": [_cell]}]
_PIECE = {
    "name": str,
    "cells": _BY_CELL,
    "least": int,
    "most": int,
    "paint": str,
    "groups": _table_of(str, int),
    "rotate?": _either("half", bool),
    "otherShapes?": [_BY_CELL],
    "balls?": bool,
}

SKETCHES = {
    "packing": {
        "grid": str,
        "cells": _BY_CELL,
        "colours": _BY_CELL,
        "labels": _BY_CELL,
        "pieces": [_PIECE],
        "placed": _PLACEMENTS,
        "flip": bool,
        "holes": _either(None, int),
        "fits": _table_of(str, [str]),
        "opening": _table_of(str, _either(None, [[int]])),
        "wrap?": str,
        "moves?": _either(None, str),
    },
    "lits": {"rows": [[_either(None, str)]], "walls": [_list_of(2, _cell)]},
    "hooks": {
        "size": int,
        "clues": [_clue],
        "regions": [[str]],
        "corners": _either(None, [str]),
        "answer": str,
        "rules": dict.fromkeys(
            ("label_equals_hook_size", "connected", "no_2x2", "pentominoes"), bool
        ),
    },
    "icosoku": {"pegs": [int], "tiles": [[int]], "placed": [dict], "entered?": [int]},
    "cover": dict,
}

WORKS = {
    "packing": {"pieces?": _PLACEMENTS},
    "lits": {"marks?": _BY_CELL},
    "hooks": {"marks?": _table_of(_cell, int)},
    "icosoku": {"tiles?": [{"area": int, "dots": _list_of(3, int)}]},
    "cover": dict,
}
