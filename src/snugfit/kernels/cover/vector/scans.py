"""The vector kernel's passes over a list of rows, where nearly all of its time goes.

A list is `rows[start:end]`. Passes read two blocks at a time, so empty rows pad every list.
"""

from typing import Any

from snugfit.kernels.native.decorators import inline, outline
from snugfit.kernels.simd import item_sets as v
from snugfit.kernels.simd.item_sets import Block, ItemSet

# A binary counter for each item, in bit slices: ones, twos, fours, eights, and "16 or more".
Tally = tuple[Block, Block, Block, Block, Block]


@inline
def pad(rows: Any, end: int, like: ItemSet) -> None:
    nothing = v.spread(like ^ like)
    v.store_block(rows, end, nothing)
    v.store_block(rows, end + v.lanes(like), nothing)


@inline
def sift(rows: Any, start: int, end: int, taken: ItemSet, to: int) -> int:
    """Copy the rows that avoid `taken` to a new list, and return where it ends."""
    unwanted, lanes = v.spread(taken), v.lanes(taken)
    while start < end:
        first, second = v.load_block(rows, start, taken), v.load_block(rows, start + lanes, taken)
        to = v.append_unless(rows, to, first, first & unwanted)
        to = v.append_unless(rows, to, second, second & unwanted)
        start += 2 * lanes
    to -= start - end  # the padding was copied too
    pad(rows, to, taken)
    return to


@inline
def gather(rows: Any, start: int, item: ItemSet, count: int, to: int) -> None:
    """Copy the `count` rows that hold `item`."""
    wanted, lanes, end = v.spread(item), v.lanes(item), to + count
    while to < end:
        first, second = v.load_block(rows, start, item), v.load_block(rows, start + lanes, item)
        to = v.append_if(rows, to, first, first & wanted)
        to = v.append_if(rows, to, second, second & wanted)
        start += 2 * lanes


@inline
def reach(rows: Any, start: int, end: int, taken: ItemSet) -> ItemSet:
    """The items that the rows which avoid `taken` could still cover."""
    unwanted, lanes = v.spread(taken), v.lanes(taken)
    even = odd = unwanted ^ unwanted
    while start < end:
        first, second = v.load_block(rows, start, taken), v.load_block(rows, start + lanes, taken)
        even = v.add_unless(even, first, first & unwanted)
        odd = v.add_unless(odd, second, second & unwanted)
        start += 2 * lanes
    return v.union(even | odd)


@inline
def scarcest(rows: Any, start: int, end: int, needed: ItemSet, counts: Any) -> tuple[ItemSet, int]:
    """The first of the needed items that are in the fewest rows, and in how many."""
    ones, twos, fours, eights, many = _tally(rows, start, end, needed)
    best = needed & ~v.first_lane(many)
    if v.is_empty(best):
        item = _scarcest_of_plenty(rows, start, end, needed, counts)
        return v.single(item, needed), counts[item]
    best, count = _prefer_without(v.first_lane(eights), best, 0)
    best, count = _prefer_without(v.first_lane(fours), best, count)
    best, count = _prefer_without(v.first_lane(twos), best, count)
    best, count = _prefer_without(v.first_lane(ones), best, count)
    return v.lowest(best), count


@inline
def _prefer_without(digit: ItemSet, best: ItemSet, count: int) -> tuple[ItemSet, int]:
    """Keep the items whose next binary digit is 0, if there are any."""
    none = v.is_empty(best & ~digit)
    return v.either(none, best, best & ~digit), 2 * count + none


@outline
def _scarcest_of_plenty(rows: Any, start: int, end: int, needed: ItemSet, counts: Any) -> int:
    """Count one row at a time. Only near the root does every item overflow the tally."""
    for item in range(v.width(needed)):
        counts[item] = 0
    for at in range(start, end):
        row = v.load_row(rows, at, needed) & needed
        while not v.is_empty(row):
            counts[v.first_item(row)] += 1
            row = v.rest(row)
    best: int = v.first_item(needed)
    for item in range(v.width(needed)):
        if 0 < counts[item] < counts[best]:
            best = item
    return best


@inline
def _tally(rows: Any, start: int, end: int, like: ItemSet) -> Tally:
    """How many rows each item is in. Every lane of the result holds the whole sum."""
    lanes = v.lanes(like)
    ones = twos = fours = eights = many = v.spread(like ^ like)
    while start < end:
        first, second = v.load_block(rows, start, like), v.load_block(rows, start + lanes, like)
        ones, carry = _full_add(first, second, ones)
        twos, carry = twos ^ carry, twos & carry
        fours, carry = fours ^ carry, fours & carry
        eights, many = eights ^ carry, many | eights & carry
        start += 2 * lanes
    tally = ones, twos, fours, eights, many
    if lanes > 8:
        tally = _add(tally, v.swap_lanes(tally, 8))
    if lanes > 4:
        tally = _add(tally, v.swap_lanes(tally, 4))
    if lanes > 2:
        tally = _add(tally, v.swap_lanes(tally, 2))
    return _add(tally, v.swap_lanes(tally, 1))


@inline
def _add(a: Tally, b: Tally) -> Tally:
    twos, carry = _full_add(a[1], b[1], a[0] & b[0])
    fours, carry = _full_add(a[2], b[2], carry)
    eights, carry = _full_add(a[3], b[3], carry)
    return a[0] ^ b[0], twos, fours, eights, a[4] | b[4] | carry


@inline
def _full_add(x: Block, y: Block, z: Block) -> tuple[Block, Block]:
    return x ^ y ^ z, x & y | (x ^ y) & z
