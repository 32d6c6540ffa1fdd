"""Laying parts out in rows, on as many plates as a bed calls for."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from snugfit.core.errors import InputError
from snugfit.fabricate.settings import Settings
from snugfit.text.wording import plural

_MARGIN = 5.0  # mm that are left free round the bed, for a skirt or for clamps
_ROUNDING = 1e-6


class PlatePosition(NamedTuple):
    """Where a part goes: it is spun about the upright, and then shifted."""

    spin: Any
    shift: Any

    def of(self, points: Any) -> Any:
        return points @ self.spin.T + self.shift


@dataclass
class _Row:
    plate: int
    y: float
    filled: float = 0


def laid_out(
    names: Sequence[str], shadows: Sequence[Any], settings: Settings, gap: float
) -> list[dict[int, PlatePosition]]:
    """Place the parts, given their points as seen from above, by number on each plate to write."""
    bed = np.array(settings.bed or (math.inf, math.inf))
    room = bed - 2 * _MARGIN
    spins = [_spin(name, points, room) for name, points in zip(names, shadows, strict=True)]
    spun = [points @ spin.T for points, spin in zip(shadows, spins, strict=True)]
    sizes = np.array([np.ptp(points, axis=0) for points in spun])
    if settings.bed is None:
        room[0] = max(sizes[:, 0].max(), 1.15 * math.sqrt((sizes + gap).prod(axis=1).sum()))
    plates, corners = _in_rows(sizes, room, gap)
    count, chosen = plates.max() + 1, settings.plate
    if chosen and chosen > count:
        raise InputError(f"there is no plate {chosen}: the parts take {plural(count, 'plate')}")
    for plate in range(count if settings.bed else 0):
        is_on = plates == plate
        corners[is_on] += (bed - (corners + sizes)[is_on].max(axis=0)) / 2
    places: list[dict[int, PlatePosition]] = [{} for _ in range(count)]
    for number, plate in enumerate(plates):
        places[plate][number] = PlatePosition(
            spins[number], corners[number] - spun[number].min(axis=0)
        )
    return [places[chosen - 1]] if chosen else places


def _spin(name: str, points: Any, room: Any) -> Any:
    """Turn a part to lie lengthwise if that fits, or else across, or else at a slant."""
    width, depth = np.ptp(points, axis=0)
    for degrees in (*((0, 90) if width >= depth else (90, 0)), *range(1, 180)):
        cos, sin = (round(part(math.radians(degrees)), 15) for part in (math.cos, math.sin))
        spin = np.array([[cos, -sin], [sin, cos]])
        if (np.ptp(points @ spin.T, axis=0) <= room + _ROUNDING).all():
            return spin
    raise InputError(
        f"{name} is {width:.1f}x{depth:.1f} mm, and does not fit the {room[0]:g}x{room[1]:g} mm"
        " within the bed's margins; use a smaller unit"
    )


def _in_rows(sizes: Any, room: Any, gap: float) -> tuple[Any, Any]:
    """Give each part a plate and a corner. The deepest go first, to the first row with room."""
    width, depth = room + _ROUNDING
    plates, corners = np.zeros(len(sizes), int), np.zeros((len(sizes), 2))
    rows: list[_Row] = []
    taken: list[float] = []  # of each plate's depth
    for number in np.argsort(-sizes[:, 1].round(3), kind="stable"):
        wide, deep = sizes[number]
        row = next((row for row in rows if row.filled + wide <= width), None)
        if row is None:
            plate = next((n for n, y in enumerate(taken) if y + deep <= depth), len(taken))
            if plate == len(taken):
                taken.append(0)
            rows.append(row := _Row(plate, taken[plate]))
            taken[plate] += deep + gap
        plates[number], corners[number] = row.plate, (row.filled, row.y)
        row.filled += wide + gap
    return plates, corners
