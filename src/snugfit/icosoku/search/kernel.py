"""The one IcoSoku search. It runs as plain Python, and the census compiles this same code.

A *move* is a kind of tile in one orientation, and a set of moves is a bit mask. The search fills
the faces in a planned order that closes the most awkward vertices first, and tries the cheapest
move first. Costs are binary numbers in bit slices, so that all moves are priced at once.
"""

from __future__ import annotations

from typing import Annotated, Any, NamedTuple

SOLVED, EXHAUSTED, PAUSED = range(3)
DEPTH, AVAILABLE, NODES, FACES, ENTERING = range(5)  # the entries of `SearchState.status`
LEVEL = 8  # entries for each depth: the untried moves, the move made, and five slices of cost
ALL_AREAS = 2**20 - 1
_CLOSING_BONUS = 20  # urgency that a vertex gains with each face planned around it
BIT_MODULUS = 67  # the powers of two below 2**66 all leave different remainders

# Lists, or in the census arrays of these types. Unsigned indexes spare a test for negative ones.
Bytes = Annotated[Any, "uint8"]
Numbers = Annotated[Any, "int64"]


class Tables(NamedTuple):
    """What depends on the set of tiles alone."""

    corners: Bytes  # [3 * area + k]: a vertex
    around: Numbers  # [vertex]: its areas, as bits
    index_of_bit: Bytes  # [bit % BIT_MODULUS]
    move_kind: Bytes
    move_dots: Bytes  # [3 * move + k]
    kind_moves: Numbers
    kind_cost: Numbers  # three slices
    corner_cost: Numbers  # [4 * (15 * need + 3 * faces left after + k)]: legal moves, three slices
    urgency: Bytes  # [need]


class SearchState(NamedTuple):
    status: Numbers
    need: Bytes  # [vertex]: dots still to come
    stock: Numbers  # [kind]
    order: Bytes  # [depth]: an area
    left: Bytes  # [3 * depth + k]: the faces that its corner has left afterwards
    levels: Numbers
    scratch: Numbers


def plan(t: Tables, p: SearchState, open_areas: int, attempt: int) -> None:
    """Order the open areas and start afresh. Each later attempt is shaken differently."""
    # The scratch holds each vertex's priority, and then how many of its faces are not yet planned.
    # A priority has its vertex in the low four bits, so that the greatest names its own vertex.
    faces, priority, noise = 0, p.scratch, attempt
    for vertex in range(12):
        if attempt:
            noise = (noise * 1103515245 + 12345) & 0x7FFFFFFF
        priority[vertex] = 16 * (t.urgency[p.need[vertex]] + (noise >> 27)) + vertex
        priority[12 + vertex] = 5
    if open_areas != ALL_AREAS:
        for corner in range(60):
            if not open_areas >> (corner // 3) & 1:
                priority[12 + t.corners[corner]] -= 1
    while open_areas:
        best = priority[0]
        for vertex in range(1, 12):
            best = max(best, priority[vertex])
        priority[best & 15] = -(2**30)
        areas = open_areas & t.around[best & 15]
        open_areas ^= areas
        while areas:
            p.order[faces] = area = t.index_of_bit[(areas & -areas) % BIT_MODULUS]
            areas &= areas - 1
            for k in range(3):
                vertex = t.corners[3 * area + k]
                priority[vertex] += 16 * _CLOSING_BONUS
                priority[12 + vertex] -= 1
                p.left[3 * faces + k] = priority[12 + vertex]
            faces += 1
    available = 0
    for kind in range(len(p.stock)):
        if p.stock[kind]:
            available |= t.kind_moves[kind]
    p.status[DEPTH], p.status[ENTERING] = 0, 1
    p.status[AVAILABLE], p.status[FACES] = available, faces


def dive(t: Tables, p: SearchState, budget: int) -> int:
    """Search on until the next solution, the end, or `budget` more moves."""
    status, levels = p.status, p.levels
    depth, available, entering = status[DEPTH], status[AVAILABLE], status[ENTERING]
    outcome, nodes = PAUSED, 0
    while nodes < budget:
        if entering and depth == status[FACES]:
            outcome, entering = SOLVED, 0
            break
        if entering:
            _price(t, p, depth, available)
        elif depth == 0:
            outcome = EXHAUSTED
            break
        else:
            depth -= 1
            available |= _apply(t, p, depth, levels[LEVEL * depth + 1], -1)
        at = LEVEL * depth
        cheapest = levels[at]
        entering = 1 if cheapest else 0
        if entering:
            for cost in range(at + 6, at + 1, -1):
                without = cheapest & ~levels[cost]
                cheapest = without | cheapest * (without == 0)  # no jump to mispredict
            bit = cheapest & -cheapest
            levels[at] ^= bit
            levels[at + 1] = move = t.index_of_bit[bit % BIT_MODULUS]
            available &= ~_apply(t, p, depth, move, 1)
            depth += 1
            nodes += 1
    status[DEPTH], status[AVAILABLE], status[ENTERING] = depth, available, entering
    status[NODES] += nodes
    return outcome


def _apply(t: Tables, p: SearchState, depth: int, move: int, sign: int) -> Any:
    """Make or unmake a move. Returns the moves that this uses up, or brings back."""
    area, kind = p.order[depth], t.move_kind[move]
    for k in range(3):
        p.need[t.corners[3 * area + k]] -= sign * t.move_dots[3 * move + k]
    p.stock[kind] -= sign
    crossed = p.stock[kind] == (1 if sign < 0 else 0)  # the last tile has gone, or come back
    return t.kind_moves[kind] * crossed  # no jump to mispredict


def _price(t: Tables, p: SearchState, depth: int, available: int) -> None:
    """Find the legal moves at this depth, and add up their tile's and corners' costs."""
    ones, twos, fours, eights, sixteens = t.kind_cost[0], t.kind_cost[1], t.kind_cost[2], 0, 0
    area, table = p.order[depth], t.corner_cost
    for k in range(3):
        row = 4 * (15 * p.need[t.corners[3 * area + k]] + 3 * p.left[3 * depth + k] + k)
        available &= table[row]
        a, b, c = table[row + 1], table[row + 2], table[row + 3]
        ones, carry = ones ^ a, ones & a
        twos, carry = twos ^ b ^ carry, twos & b | (twos ^ b) & carry
        fours, carry = fours ^ c ^ carry, fours & c | (fours ^ c) & carry
        eights, sixteens = eights ^ carry, sixteens | eights & carry
    levels, at = p.levels, LEVEL * depth
    levels[at], levels[at + 2], levels[at + 3] = available, ones, twos
    levels[at + 4], levels[at + 5], levels[at + 6] = fours, eights, sixteens


def budget_of(attempt: int) -> int:
    """Short attempts find most solutions; ever longer ones keep the search complete."""
    return (60 + 10 * attempt) << min(attempt // 16, 40)
