"""The options that only a packing's searches take."""

from __future__ import annotations

from typing import Literal, NamedTuple, get_args

from snugfit.core.errors import InputError, unknown
from snugfit.core.search import Search
from snugfit.kinds.packing.surveys.options import survey_of

UpTo = Literal["none", "rotation", "symmetry"]


class PackingOptions(NamedTuple):
    up_to: UpTo  # which solutions count as one
    assemble: bool  # whether to keep only those that can be put together
    hardest: bool  # whether to keep, of those, only the first of the highest level
    turns: bool  # whether putting them together may take quarter turns


def options_of(search: Search) -> PackingOptions:
    up_to = search.own_options.get("up_to")
    if up_to not in (None, *get_args(UpTo)):
        raise unknown("up-to choice", str(up_to), get_args(UpTo))
    assemble, hardest = (bool(search.own_options.get(name)) for name in ("assemble", "hardest"))
    turns = bool(search.own_options.get("turns"))
    if turns and not assemble:
        raise InputError("turns are moves, so they need the option 'assemble'")
    if hardest and not assemble:
        raise InputError("'hardest' is about moves, so it needs the option 'assemble'")
    survey_of(search)  # which refuses its own bad values
    return PackingOptions(up_to or "symmetry", assemble, hardest, turns)


def counted_as(search: Search) -> str:
    up_to = options_of(search).up_to
    which = " that a symmetry fixes" if survey_of(search).symmetric else ""
    return which if up_to == "none" else f"{which and which + ','} up to {up_to}"
