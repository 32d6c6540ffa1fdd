"""The search for a split in plain Python: the kernel's twin, for any number of bodies."""

import math
from collections import deque
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import product

from snugfit.core.search import Search
from snugfit.geometry.cells import Cube, shifted
from snugfit.geometry.grids.grid import Grid
from snugfit.kernels.motion.routes import Bodies, Offsets, Route, moved, times

_Gaps = list[list[float]]  # [i][j]: how many steps body i can go forwards before it meets body j
_LastMove = tuple[Offsets, tuple[int, int, int]]  # the position before it, and the move
_REMEMBERED = 2**18


class PlainSpace:
    def __init__(self, grid: Grid, bodies: Sequence[Sequence[Cube]], search: Search) -> None:
        self._grid, self._bodies, self._search = grid, bodies, search
        self._front, self._tracks = cache(self._find_front), cache(self._find_tracks)
        self._gap = lru_cache(_REMEMBERED)(self._find_gap)

    def shortest_split(self, members: Bodies, start: Offsets) -> Route | None:
        came_by: dict[Offsets, _LastMove | None] = {_relative(start): None}
        queue = deque(came_by)
        while queue:
            state = queue.popleft()
            gaps = [self.gaps(members, state, step) for step in self._grid.slides]
            if route := escape(gaps):
                while earlier := came_by[state]:
                    state = earlier[0]
                    route.append(earlier[1])
                return route[::-1]
            for line, step in enumerate(self._grid.slides):
                for group, room in self._search.watching(movable(gaps[line]), 64):
                    for distance in range(1, room + 1):
                        following = _relative(moved(state, group, times(step, distance)))
                        if following not in came_by:
                            came_by[following] = state, (group, line, distance)
                            queue.append(following)
        return None

    def gaps(self, members: Bodies, state: Offsets, step: Cube) -> _Gaps:
        placed, gaps = list(zip(members, state, strict=True)), []
        for body, (x, y, z) in placed:
            self._search.stop_if_due()
            gaps.append(
                [self._gap(body, other, (x - a, y - b, z - c), step) for other, (a, b, c) in placed]
            )
        return gaps

    def _find_gap(self, body: int, other: int, offset: Cube, step: Cube) -> float:
        gap, front, tracks = math.inf, self._front(body, step), self._tracks(other, step)
        for cell in shifted(front, offset) if body != other else ():
            track, place = _on_track(cell, step)
            for ahead in tracks.get(track, ()):
                if 0 <= ahead - place < gap:
                    gap = ahead - place
            if not gap:
                break
        return gap

    def _find_front(self, body: int, step: Cube) -> set[Cube]:
        """The cells that a body enters in one step."""
        cells, passed = self._bodies[body], offsets_passed(self._grid, step)
        entered = {(x + a, y + b, z + c) for x, y, z in cells for a, b, c in passed[(x + y) % 2]}
        return entered.difference(cells)

    def _find_tracks(self, body: int, step: Cube) -> dict[Cube, list[int]]:
        tracks: dict[Cube, list[int]] = {}
        for cell in self._bodies[body]:
            track, place = _on_track(cell, step)
            tracks.setdefault(track, []).append(place)
        return tracks


@cache
def offsets_passed(grid: Grid, step: Cube) -> list[list[Cube]]:
    """List the offsets that a cell passes in a step, for x + y even and odd: triangles differ."""
    return [shifted(grid.passed((x, 0, 0), step), (-x, 0, 0)) for x in (0, 1)]


def _on_track(cell: Cube, step: Cube) -> tuple[Cube, int]:
    """Find a cell that stands for all those whole steps from this one, and the steps to it."""
    (x, y, z), (a, b, c) = cell, step
    place = z // c if c else y // b if b else x // a
    return (x - place * a, y - place * b, z - place * c), place


def escape(gaps: list[_Gaps]) -> Route:
    """The move that frees the fewest bodies, if any does."""
    everyone, escapes = 2 ** len(gaps[0]) - 1, []
    for (line, table), sign in product(enumerate(gaps), (-1, 1)):
        for group in _pushed(table if sign > 0 else list(zip(*table, strict=True)), math.inf):
            if group != everyone:
                escapes.append((group, line, sign))
    return sorted(escapes, key=lambda escape: escape[0].bit_count())[:1]


def movable(gaps: _Gaps) -> Iterator[tuple[int, int]]:
    """Each group that can go forwards, and how far. Backwards is the rest going forwards."""
    groups, bodies = {0}, range(len(gaps))
    for pushed in set(_pushed(gaps, 1)):
        groups |= {group | pushed for group in groups}
    for group in sorted(groups)[1:-1]:
        pairs = ((i, j) for i in bodies if group >> i & 1 for j in bodies if not group >> j & 1)
        yield group, int(min(gaps[i][j] for i, j in pairs))


def _pushed(gaps: Sequence[Sequence[float]], distance: float) -> list[int]:
    """For each body, as bits, all that must go with it if it is to go this far."""
    groups = []
    for body, row in enumerate(gaps):
        group = 1 << body
        for other, gap in enumerate(row):
            if gap < distance:
                group |= 1 << other
        groups.append(group)
    for through, reached in enumerate(groups):
        for body, group in enumerate(groups):
            if group >> through & 1:
                groups[body] = group | reached
    return groups


def _relative(offsets: Offsets) -> Offsets:
    return moved(offsets, -1, times(offsets[0], -1))
