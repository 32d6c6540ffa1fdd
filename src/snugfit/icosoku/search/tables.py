"""The tables that guide the search, worked out from a set of tiles."""

import math
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from snugfit.icosoku.ball import AREAS, VERTICES, Triple, kinds_of, turns_of
from snugfit.icosoku.model import IcoSoku
from snugfit.icosoku.search.kernel import ALL_AREAS, BIT_MODULUS, LEVEL, SearchState, Tables

# Tuned on random arrangements. They change only the order in which moves are tried.
_CORNER_WEIGHT = 3.0
_FLEXIBLE_TILE_COST = 4
_URGENCY_WEIGHT = 3.0


class Start(NamedTuple):
    """What remains of a puzzle once its placed tiles are taken off."""

    need: list[int]
    stock: list[int]
    open_areas: int  # as bits


def start_of(puzzle: IcoSoku) -> Start:
    need, stock, open_areas = list(puzzle.pegs), _kinds(puzzle.tiles).copy(), ALL_AREAS
    for tile in puzzle.placed:
        open_areas ^= 1 << tile.area
        stock[min(turns_of(tile.dots))] -= 1
        for vertex, dots in zip(AREAS[tile.area], tile.dots, strict=True):
            need[vertex] -= dots
    return Start(need, list(stock.values()), open_areas)


_kinds = lru_cache(maxsize=16)(kinds_of)


def new_state(start: Start) -> SearchState:
    faces = len(AREAS)
    blank = [0] * faces, [0] * 3 * faces, [0] * LEVEL * faces, [0] * 2 * VERTICES
    return SearchState([0] * 5, list(start.need), list(start.stock), *blank)


@lru_cache(maxsize=16)
def tables_for(tiles: tuple[Triple, ...]) -> Tables:
    kinds = list(kinds_of(tiles))
    moves = [(k, dots) for k, tile in enumerate(kinds) for dots in dict.fromkeys(turns_of(tile))]
    index_of_bit = [0] * BIT_MODULUS
    for index in range(63):
        index_of_bit[2**index % BIT_MODULUS] = index

    # odds[n][total]: the chance that n corners, drawn at random from the set, have this total.
    shares = Counter(dots for tile in tiles for dots in tile)
    odds: list[Counter[int]] = [Counter({0: 1})]
    for _ in range(5):
        odds.append(Counter())
        for total, ways in odds[-2].items():
            odds[-1].update({total + dots: ways * share for dots, share in shares.items()})

    needs = range(5 * max(shares) + 1)
    corner_cost: list[int] = []
    for need, left, k in ((n, left, k) for n in needs for left in range(5) for k in range(3)):
        chances = [odds[left][need - dots[k]] for _, dots in moves]
        costs = (_surprise(chance, max(chances), _CORNER_WEIGHT, 7) for chance in chances)
        corner_cost += [_mask(map(bool, chances)), *_slices(costs)]
    likeliest = max(odds[5].values())
    return Tables(
        corners=[vertex for area in AREAS for vertex in area],
        around=[_mask(vertex in area for area in AREAS) for vertex in range(VERTICES)],
        index_of_bit=index_of_bit,
        move_kind=[kind for kind, _ in moves],
        move_dots=[n for _, dots in moves for n in dots],
        kind_moves=[_mask(kind == wanted for kind, _ in moves) for wanted in range(len(kinds))],
        # Tiles that can be turned to advantage are worth keeping for the end.
        kind_cost=_slices(_FLEXIBLE_TILE_COST if len(set(dots)) > 1 else 0 for _, dots in moves),
        corner_cost=corner_cost,
        urgency=[_surprise(odds[5][need], likeliest, _URGENCY_WEIGHT, 60) for need in needs],
    )


def _surprise(chance: int, best: int, weight: float, most: int) -> int:
    return min(most, round(weight * math.log(best / chance))) if chance else most


def _mask(flags: Iterable[bool]) -> int:
    return sum(flag << at for at, flag in enumerate(flags))


def _slices(numbers: Iterable[int]) -> list[int]:
    values = list(numbers)
    return [_mask(bool(value >> digit & 1) for value in values) for digit in range(3)]
