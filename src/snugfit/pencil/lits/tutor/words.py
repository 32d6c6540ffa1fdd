"""Cells, regions and sets of tetrominoes, as a sentence names them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from snugfit.pencil.lits.model import LETTERS
from snugfit.pencil.lits.tutor.layout import Cells, Layout, Options
from snugfit.pencil.lits.tutor.position import DARK, LIGHT, CellMark, Position
from snugfit.text.wording import listed, short_place

_MOST_NAMED = 8  # regions, or cells that a tetromino misses


def cell(layout: Layout, number: int) -> str:
    return short_place(layout.square(number))


def cells(layout: Layout, numbers: Iterable[int]) -> str:
    return listed((cell(layout, number) for number in numbers), most=10)


def block(layout: Layout, numbers: Cells) -> str:
    return f"from {cell(layout, numbers[0])} to {cell(layout, numbers[-1])}"


def region(layout: Layout, index: int) -> str:
    """By its first cell, since a printed board shows no labels."""
    return f"the region at {cell(layout, layout.cells[index][0])}"


def regions(layout: Layout, indices: Sequence[int], joint: str = "and") -> str:
    if len(indices) == 1:
        return region(layout, indices[0])
    firsts = (cell(layout, layout.cells[index][0]) for index in sorted(indices))
    noun = "regions" if joint == "and" else "region"
    return f"the {noun} at {listed(firsts, _MOST_NAMED)}".replace(" and ", f" {joint} ")


def any_that(does: str, layout: Layout, numbers: Sequence[int]) -> str:
    """As in "any tetromino on both r1c1 and r1c2". With no cells, it says nothing."""
    every = {0: "", 1: "", 2: "both "}.get(len(numbers), "all of ")
    return f"any tetromino {does} {every}{cells(layout, numbers)}" if numbers else ""


def a_shape(letter: int) -> str:
    return f"{'a' if LETTERS[letter] == 'T' else 'an'} {LETTERS[letter]}"


def decided(layout: Layout, marks: Sequence[CellMark]) -> str:
    """As in "r1c1 is shaded, and r1c2 and r2c1 are unshaded"."""
    clauses = []
    for value, word in ((DARK, "shaded"), (LIGHT, "unshaded")):
        if some := [number for number, mark in marks if mark == value]:
            clauses.append(f"{cells(layout, some)} {'is' if len(some) == 1 else 'are'} {word}")
    return ", and ".join(clauses)


def tetrominoes(
    position: Position, index: int, wanted: Options, allowed: Options, near: Cells
) -> tuple[str, Options]:
    """Few words for all the `wanted` options and perhaps other `allowed` ones; and which they name.

    `near` is cells that have a part in the matter.
    """
    layout, fitting = position.layout, position.fitting[index]
    kinds = [
        (options & fitting, phrase)
        for options, phrase in _kinds(position, index, near)
        if options & wanted and not options & fitting & ~allowed
    ]
    phrases, named = [], 0
    while wanted & ~named:
        unnamed = wanted & ~named
        useful = [kind for kind in kinds if kind[0] & unnamed]
        if useful:
            options, phrase = max(useful, key=lambda kind: (kind[0] & unnamed).bit_count())
        else:
            options = unnamed & -unnamed
            letter, *covered = layout.tetrominoes[index][options.bit_length() - 1]
            phrase = f"the {LETTERS[letter]} on [{' '.join(cell(layout, n) for n in covered)}]"
        phrases.append(phrase)
        named |= options
    return ", or ".join(phrases) + ("," if len(phrases) > 1 else ""), named


def _kinds(position: Position, index: int, near: Cells) -> Iterator[tuple[Options, str]]:
    """Sets of a region's options that are quick to name, the plainest first."""
    layout, open_cells = position.layout, position.open_cells[index]
    covering = layout.covering
    names = {number: cell(layout, number) for number in open_cells}
    nouns = [(-1, "any tetromino")]
    nouns += [(options, a_shape(letter)) for letter, options in enumerate(layout.shaped[index])]
    telling = [number for number in open_cells if number in near]
    for shaped, noun in nouns:
        if not shaped & position.fitting[index]:
            continue
        yield shaped, noun
        for number in open_cells:
            yield shaped & covering[number], f"{noun} on {names[number]}"
        for number in open_cells:
            yield shaped & ~covering[number], f"{noun} that misses {names[number]}"
        if 1 < len(telling) <= _MOST_NAMED:
            missing = shaped
            for number in telling:
                missing &= ~covering[number]
            yield missing, f"{noun} that misses all of {cells(layout, telling)}"
            for a, b in combinations(telling, 2):
                yield (
                    shaped & covering[a] & covering[b],
                    f"{noun} on both {names[a]} and {names[b]}",
                )
