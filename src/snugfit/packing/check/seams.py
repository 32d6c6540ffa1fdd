"""Whether a piece has its shape on a cylinder or a torus, where it may cross a seam."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from snugfit.packing.check.turning import Cube, Form, form_of


def layings(
    form: Form, cells: Sequence[Cube], periods: Sequence[Cube], grid: str
) -> Iterator[list[Cube]]:
    """Each way that a form covers just these cells: the one under each of its own, in turn."""
    sort, arms = form
    by_place = {_place(cell, periods): cell for cell in cells}
    if len(arms) != len(cells):
        return
    for a, b, c in cells:
        places = [_place((a + x, b + y, c + z), periods) for x, y, z in arms]
        is_each_once = len(by_place) == len(arms) and by_place.keys() == set(places)
        if is_each_once and form_of([(a, b, c)], grid)[0] == sort:
            yield [by_place[place] for place in places]


def _place(cell: Cube, periods: Sequence[Cube]) -> Cube:
    """By Cramer's rule, the cell is so many of each period. Whole ones make no difference."""
    (x, y, z), (a, b, _) = cell, periods[0]
    c, d, _ = periods[1] if len(periods) == 2 else (-b, a, 0)
    area, along, across = a * d - b * c, x * d - y * c, a * y - b * x
    return along % area, across % area if len(periods) == 2 else across, z
