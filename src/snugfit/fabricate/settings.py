"""The measures that parts are made to, checked before anything is made. All are in millimetres."""

import re
from collections.abc import Sequence
from numbers import Real
from typing import Any, NamedTuple

from snugfit.core.errors import InputError, quoted
from snugfit.text.values import expect, integer

BedLike = str | Sequence[float]
_LEAST_GAP = 0.002  # of a unit: it keeps cubes that meet along an edge from sharing that edge
_BED = re.compile(r"\s*([0-9]+(?:\.[0-9]+)?)\s*[xX\u00d7]\s*([0-9]+(?:\.[0-9]+)?)\s*")


class Settings(NamedTuple):
    unit: float  # a cube's or a triangle's side, or a ball's or a hexagon's width
    clearance: float  # the gap between two parts
    bevel: float  # how much of each face a bevel takes
    wall: float  # of a container, or the border of a tray that is cut
    kerf: float  # the width that a laser burns away
    bed: tuple[float, float] | None
    plate: int | None  # from 1: the only one to write
    split: bool  # whether pieces that would need supports are made in parts

    @property
    def inset(self) -> float:
        """How far each surface of a solid moves in, in units."""
        return max(self.clearance / self.unit, _LEAST_GAP) / 2


def settings_of(
    format: str,
    unit: float = 10,
    clearance: float = 0.2,
    bevel: float | None = None,
    wall: float | None = None,
    kerf: float | None = None,
    bed: BedLike | None = None,
    plate: int | None = None,
    split: bool = False,
) -> Settings:
    """Check the measures. The defaults follow the unit, so that none can be out of range."""
    unit, clearance = _number(unit, "unit"), _number(clearance, "clearance")
    if not 0.1 <= unit <= 1000 or not 0 <= clearance < unit / 2:
        raise InputError("the unit must be from 0.1 to 1000 mm, and the clearance under half of it")
    if plate is not None and bed is None:
        raise InputError("a plate can be chosen only when the size of the bed is given")
    # A container must stay within the cubes that the solver gave it. A tray has no such bound.
    walls = (unit, 1000.0) if format == "laser" else (min(3, 0.3 * unit), unit - clearance)
    return Settings(
        unit,
        clearance,
        bevel=_length(bevel, "bevel", 0, unit / 20, (unit - clearance) / 4),
        wall=_length(wall, "wall", min(0.4, unit / 10), *walls),
        kerf=_length(kerf, "kerf", 0, min(0.15, unit / 4), unit / 4),
        bed=None if bed is None else _bed(bed),
        plate=None if plate is None else integer(plate, "the plate", 1),
        split=expect(split, bool, "split"),
    )


def _number(value: Any, what: str) -> float:
    if isinstance(value, bool) or not isinstance(value, Real):
        raise InputError(f"the {what} must be a number of millimetres, not {quoted(value)}")
    return float(value)


def _length(value: float | None, what: str, least: float, usual: float, most: float) -> float:
    if value is None:
        return usual
    if not least <= _number(value, what) <= most:
        raise InputError(f"the {what} must be from {least:g} to {most:g} mm at this unit")
    return float(value)


def _bed(bed: Any) -> tuple[float, float]:
    if isinstance(bed, str) and (match := _BED.fullmatch(bed)):
        width, depth = map(float, match.groups())
    elif isinstance(bed, tuple | list) and len(bed) == 2:
        width, depth = (_number(side, "side of the bed") for side in bed)
    else:
        raise InputError(f"the bed must be two sizes in mm, such as 220x220, not {quoted(bed)}")
    if not (20 <= width <= 10_000 and 20 <= depth <= 10_000):
        raise InputError("each side of the bed must be from 20 to 10,000 mm")
    return width, depth
