"""The options that ask for a survey, and those that they do not go with."""

from __future__ import annotations

from typing import NamedTuple

from snugfit.core.errors import InputError, unknown
from snugfit.core.search import Search
from snugfit.text.values import integer

_CLASHES = {
    "random": ("assemble", "symmetric"),
    "by": ("symmetric", "checkpoint", "cluster"),
    "symmetric": ("checkpoint", "cluster"),
}


class Survey(NamedTuple):
    by_pieces: bool
    random: bool
    seed: int | None
    symmetric: bool


def survey_of(search: Search) -> Survey:
    given = {**search.own_options, "checkpoint": search.checkpoint, "cluster": search.cluster}
    by, random, seed, symmetric = map(given.get, ("by", "random", "seed", "symmetric"))
    if by not in (None, "pieces"):
        raise unknown("way to group solutions", str(by), ["pieces"])
    if seed is not None and not random:
        raise InputError("a seed is for drawing solutions, so it needs the option 'random'")
    for name, others in _CLASHES.items():
        for other in others:
            if given.get(name) and given.get(other):
                raise InputError(f"the options {name!r} and {other!r} do not go together")
    seed = None if seed is None else integer(seed, "the seed")
    return Survey(bool(by), bool(random), seed, bool(symmetric))
