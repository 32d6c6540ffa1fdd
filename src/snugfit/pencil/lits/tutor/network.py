"""Which regions can still touch, and so which ones the shading must pass through."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from copy import copy

from snugfit.pencil.lits.tutor.position import Position

Side = tuple[int, ...]  # neighbours of a region that could be joined to each other without it


class Network:
    """A *door* joins two regions while they have options that touch and break no rule."""

    def __init__(self, position: Position) -> None:
        self.doors = [tuple(borders) for borders in position.layout.borders]
        self._sides: dict[int, list[Side]] | None = None  # of the regions that have several
        self.stranded: list[int] = []  # the fewest regions from which no door leads to the rest

    def copy(self) -> Network:
        twin = copy(self)
        twin.doors = self.doors.copy()
        return twin

    def sides(self, region: int) -> list[Side]:
        """The region's tetromino must touch each of these."""
        assert self._sides is not None
        if len(self.doors) == 1:
            return []
        return self._sides.get(region) or [self.doors[region]]

    def update(self, position: Position, changed: Iterable[int]) -> list[int]:
        """Shut the doors that these regions have lost. Returns those whose sides may be new."""
        has_shut = False
        for here in changed:
            borders, left = position.layout.borders[here], position.left
            for there in self.doors[here]:
                if not left[here] & borders[there].meeting(left[there]):
                    self.doors[here] = tuple([each for each in self.doors[here] if each != there])
                    self.doors[there] = tuple([each for each in self.doors[there] if each != here])
                    has_shut = True
        if self._sides is not None and not has_shut:
            return []
        before, self._sides = self._sides or {}, self._find_sides(position)
        return [region for region, sides in self._sides.items() if before.get(region) != sides]

    def reached(self, starts: Collection[int], without: int | None = None) -> list[int]:
        found, seen = list(starts), {*starts, without}
        for region in found:
            for near in self.doors[region]:
                if near not in seen:
                    seen.add(near)
                    found.append(near)
        return found

    def _find_sides(self, position: Position) -> dict[int, list[Side]]:
        """By one depth-first walk: a branch is a side if no door leads from it to further back."""
        doors = self.doors
        order, furthest_back = [0] * len(doors), [0] * len(doors)  # numbered from 1 as they are met
        order[0] = furthest_back[0] = met = 1
        branches: dict[int, list[Side]] = {}
        path = [(0, iter(doors[0]))]
        while path:
            here, untried = path[-1]
            for there in untried:
                if not order[there]:
                    met += 1
                    order[there] = furthest_back[there] = met
                    path.append((there, iter(doors[there])))
                    break
                if order[there] < furthest_back[here]:
                    furthest_back[here] = order[there]
            else:
                path.pop()
                if not path:
                    break
                parent = path[-1][0]
                if furthest_back[here] < furthest_back[parent]:
                    furthest_back[parent] = furthest_back[here]
                if furthest_back[here] >= order[parent] and position.open_cells[parent]:
                    side = tuple([near for near in doors[parent] if order[near] >= order[here]])
                    branches.setdefault(parent, []).append(side)
        if met < len(doors):
            apart = self.reached([order.index(0)])
            self.stranded = min(self.reached([0]), apart, key=len)
        for region, sides in branches.items():
            if rest := tuple([near for near in doors[region] if not any(near in s for s in sides)]):
                sides.append(rest)
        return branches
