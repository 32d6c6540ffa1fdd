"""Splitting cubes by slides and turns, slowly, following every corner through every turn."""

from functools import cache
from itertools import combinations, product

import numpy as np

STEPS = [tuple(sign * (axis == k) for k in range(3)) for axis in range(3) for sign in (1, -1)]
HALF_SIDE = 0.49
CORNERS = HALF_SIDE * np.array([[1 + 1j], [1 - 1j], [-1 + 1j], [-1 - 1j]])
QUARTER = 1j ** np.linspace(0, 1, 2_001)


@cache
def hits(across, down, u, v, quarters):
    """Whether the square at the origin, turning about (u, v), hits the one that is so far off.

    Squares first meet when a corner of one enters the other. Seen from the square that turns, the
    still one turns the opposite way.
    """
    turning = complex(0.5 - u, 0.5 - v)
    still = turning + complex(across, down)
    spins = QUARTER if quarters > 0 else QUARTER.conj()
    paths = (turning + CORNERS) * spins - still, (still + CORNERS) * spins.conj() - turning
    return any(((abs(p.real) < HALF_SIDE) & (abs(p.imag) < HALF_SIDE)).any() for p in paths)


def turned(cells, axis, through, quarters):
    a, b = (axis + 1) % 3, (axis + 2) % 3
    pivot = complex(through[a] - 0.5, through[b] - 0.5)
    for cell in cells:
        image = pivot + (complex(cell[a], cell[b]) - pivot) * quarters * 1j
        moved = {axis: cell[axis], a: round(image.real), b: round(image.imag)}
        yield moved[0], moved[1], moved[2]


def fewest_turns(bodies):
    """To the first split, or None if there is none. The last body stays still."""
    seen, fresh, turns = set(), {tuple(map(frozenset, bodies))}, 0
    while fresh:
        reached = list(fresh)
        seen |= fresh
        for position in reached:
            for group, moving, still in groups_in(position):
                for step in STEPS:
                    if all(still.isdisjoint(slid(moving, step, n)) for n in range(1, 12)):
                        return turns
                    following = moved(position, group, lambda cells, by=step: slid(cells, by, 1))
                    if still.isdisjoint(slid(moving, step, 1)) and following not in seen:
                        seen.add(following)
                        reached.append(following)
        fresh = {each for position in reached for each in turns_from(position)} - seen
        turns += 1
    return None


def turns_from(position):
    every = list(zip(*frozenset().union(*position), strict=True))
    for (group, moving, still), axis, quarters in product(groups_in(position), range(3), (1, -1)):
        a, b = (axis + 1) % 3, (axis + 2) % 3
        halves = [range(2 * min(every[k]), 2 * max(every[k]) + 3) for k in (a, b)]
        pairs = [(c, d) for c in moving for d in still if c[axis] == d[axis]]
        pairs.sort(key=lambda pair: abs(pair[0][a] - pair[1][a]) + abs(pair[0][b] - pair[1][b]))
        for i, j in product(*halves):
            if i % 2 == j % 2 and not any(
                hits(d[a] - c[a], d[b] - c[b], i / 2 - c[a], j / 2 - c[b], quarters)
                for c, d in pairs
            ):
                turn = axis, {a: i / 2, b: j / 2}, quarters
                yield moved(position, group, lambda cells, turn=turn: turned(cells, *turn))


def groups_in(position):
    for size in range(1, len(position)):
        for group in combinations(range(len(position) - 1), size):
            moving = frozenset().union(*(position[body] for body in group))
            yield group, moving, frozenset().union(*position) - moving


def moved(position, group, move):
    return tuple(frozenset(move(own)) if n in group else own for n, own in enumerate(position))


def slid(cells, step, distance):
    a, b, c = (distance * n for n in step)
    return [(x + a, y + b, z + c) for x, y, z in cells]
