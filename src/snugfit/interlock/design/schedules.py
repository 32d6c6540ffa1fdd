"""How hot and how long to anneal, for each sort of request. The figures come from trials."""

from collections.abc import Sequence
from typing import NamedTuple

from snugfit.interlock.design.specification import Specification


class Schedule(NamedTuple):
    heat: float = 0.22  # in levels. From 0.15 to 0.25 work; at 0.35 the levels are half as high.
    strictness: float = 1  # the levels that a cell of unevenness costs in the end
    strict_age: int = 30  # the runs until it does
    void_cost: float = 0  # in levels. Tight pieces are likelier to have one solution.
    has_caps: bool = False  # whether dissections that fall short can far outscore any puzzle
    leeway: int = 0  # the most levels by which an uneven one may then pass the best design
    patience: int = 60  # generations with no gain, at least, before starting afresh
    least_effort: int = 15_000_000  # of a run
    effort_per_cell: int = 150_000


# Under caps, less strictness is enough, and lets the last stray cells find their way to a piece.
_LOOSE = Schedule(strictness=0.35, strict_age=6, void_cost=0.08, has_caps=True, leeway=4)
_BLANKS = _LOOSE._replace(patience=15, effort_per_cell=100_000, least_effort=0)
_FAMILY = _LOOSE._replace(leeway=0, patience=10, least_effort=5_000_000)
# Few changes keep a piece within a family of cut sticks, so it takes heat to pass between them.
_BLANKS_AND_FAMILY = _FAMILY._replace(
    heat=0.5, strictness=0.8, strict_age=1, void_cost=0.4, effort_per_cell=0
)
# An opening gives its best within seconds, so it pays to try many.
_OPENINGS = _LOOSE._replace(patience=6, least_effort=3_000_000, effort_per_cell=100_000)


def schedule_for(variants: Sequence[Specification]) -> Schedule:
    spec, block = variants[0], variants[0].block
    if block.blanks:
        return _BLANKS_AND_FAMILY if block.family else _BLANKS
    if any(each.opening != spec.opening for each in variants):
        return _OPENINGS
    if block.family:
        return _FAMILY
    return _LOOSE if block.fixed or block.voids[1] > 2 else Schedule()
