"""Whether a piece has its shape on a cylinder or a torus, where it may cross a seam."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from snugfit.packing.check.turning import Cube, Form, form_of


def periods_of(wrap: str, target: Collection[Cube], grid: str) -> list[Cube]:
    """The shifts that go once round the target: none, one for a cylinder, or two for a torus.

    The seams are the sides of the narrowest frame round the target. Among hexagons and triangles
    that frame may lean to the right, stand upright or lean to the left; a tie goes to the first.
    """
    if not wrap:
        return []
    height = _span(y for _, y, _ in target)
    if grid == "hex":
        half_cells = _span(2 * x + y for x, y, _ in target)
        frames = [
            (_span(x for x, _, _ in target), 0),
            ((half_cells + 1) // 2, -height // 2),
            (_span(x + y for x, y, _ in target), -height),
        ]
    elif grid == "triangle":
        frames = [(_span(x - lean * y for x, y, _ in target), lean * height) for lean in (1, 0, -1)]
    elif grid == "sphere":  # a tray's rows and columns run along the diagonals of x and y
        columns = _span((x - y + z) // 2 for x, y, z in target)
        rows = _span((x + y + z) // 2 for x, y, z in target)
        return [(columns, -columns, 0), (rows, rows, 0)][: len(wrap)]
    else:  # the frame holds whole cubes, of which two grids make several cells
        side = {"square": 1, "rhombic": 5, "tetra-octa": 3}[grid]
        frames = [(side * _span(x // side for x, _, _ in target), 0)]
        height = side * _span(y // side for _, y, _ in target)
    width, sideways = min(frames, key=lambda frame: frame[0])
    return [(width, 0, 0), (sideways, height, 0)][: len(wrap)]


def _span(numbers: Iterable[int]) -> int:
    distinct = set(numbers)
    return max(distinct) - min(distinct) + 1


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
    """Reduce a cell modulo the periods, by solving for how many of each it is (Cramer's rule)."""
    (x, y, z), (a, b, _) = cell, periods[0]
    c, d, _ = periods[1] if len(periods) == 2 else (-b, a, 0)
    area, along, across = a * d - b * c, x * d - y * c, a * y - b * x
    return along % area, across % area if len(periods) == 2 else across, z
