"""The form of each kind's sketch and work, which its sketcher takes on trust.

Only the form is checked here. Whether the values make a puzzle is for the kind to say.
"""

from __future__ import annotations

import re
from typing import Any

from snugfit.core.errors import InputError, quoted
from snugfit.text.values import expect
from snugfit.web.forms import (
    Form,
    flag,
    list_of,
    null_or,
    record,
    table_of,
    text,
    text_or_whole,
    whole,
)

Values = dict[str, Any]


def checked_sketch(kind: str, sketch: object) -> Values:
    _SKETCHES[kind](sketch, "sketch")
    return expect(sketch, dict, "sketch")


def checked_sketch_for_parts(kind: str, sketch: object) -> Values:
    """A standard set depends only on the grid."""
    record({"grid": text} if kind == "packing" else {})(sketch, "sketch")
    return expect(sketch, dict, "sketch")


def checked_work(kind: str, work: object) -> Values:
    _WORKS[kind](work, "work")
    return expect(work, dict, "work")


def _spot_key(value: object, place: str) -> None:
    if not re.fullmatch(r"-?[0-9]{1,18}(,-?[0-9]{1,18}){2}", expect(value, str, place)):
        raise InputError(f"{place} must be a cell such as '2,0,0', not {quoted(value)}")


def _rotate(value: object, place: str) -> None:
    if value != "half":
        flag(value, place)


_BY_CELL = table_of(_spot_key, text)
_PLACEMENTS = list_of(record({"name": text, "keys": list_of(_spot_key)}))
_PIECE = record(
    {
        "name": text,
        "cells": _BY_CELL,
        "least": whole,
        "most": whole,
        "paint": text,
        "groups": table_of(text, whole),
    },
    optional={"rotate": _rotate, "otherShapes": list_of(_BY_CELL), "balls": flag},
)
_PACKING = record(
    {
        "grid": text,
        "cells": _BY_CELL,
        "colours": _BY_CELL,
        "labels": _BY_CELL,
        "pieces": list_of(_PIECE),
        "placed": _PLACEMENTS,
        "flip": flag,
        "holes": null_or(whole),
        "fits": table_of(text, list_of(text)),
        "opening": table_of(text, null_or(list_of(list_of(whole)))),
    },
    optional={"wrap": text, "moves": null_or(text)},
)

_LITS = record({"rows": list_of(list_of(null_or(text))), "walls": list_of(list_of(_spot_key, 2))})

_CLUE = record({"spot": list_of(whole, 3), "measure": text, "value": text_or_whole}, closed=True)
_RULES = ("label_equals_hook_size", "connected", "no_2x2", "pentominoes")
_HOOKS = record(
    {
        "size": whole,
        "clues": list_of(_CLUE),
        "regions": list_of(list_of(text)),
        "corners": null_or(list_of(text)),
        "answer": text,
        "rules": record(dict.fromkeys(_RULES, flag)),
    }
)

_ICOSOKU = record(
    {"pegs": list_of(whole), "tiles": list_of(list_of(whole)), "placed": list_of(record({}))}
)

_SKETCHES: dict[str, Form] = {
    "packing": _PACKING,
    "lits": _LITS,
    "hooks": _HOOKS,
    "icosoku": _ICOSOKU,
    "cover": record({}),
}

_WORKS: dict[str, Form] = {
    "packing": record({}, optional={"pieces": _PLACEMENTS}),
    "lits": record({}, optional={"marks": table_of(_spot_key, text)}),
    "hooks": record({}, optional={"marks": table_of(_spot_key, whole)}),
    "icosoku": record({}),
    "cover": record({}),
}
