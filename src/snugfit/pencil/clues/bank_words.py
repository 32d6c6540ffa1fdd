"""A bank in words: lengths, as in "3 2 2 1", or names, as in "2 tetrominoes, L3"."""

import re
from collections import Counter
from collections.abc import Iterable

from snugfit.core.errors import InputError, quoted, unknown
from snugfit.geometry.cells import is_one_patch
from snugfit.geometry.polyforms import standard_set
from snugfit.geometry.shapes import STANDARD_PIECES, Shape
from snugfit.pencil.banks import (
    Polyomino,
    bar,
    drawing_of,
    is_straight,
    polyomino,
    size_of,
    usual_names,
)
from snugfit.text.source import split_words, whole_number
from snugfit.text.values import require_at_most

Bank = tuple[Polyomino, ...]

MOST_PIECES = 500
_LONGEST_SIDE = 35  # as in puzz.link's addresses
_SETS = ("hexominoes", "pentominoes", "tetrominoes", "trominoes", "dominoes", "monominoes")
_DRAWING = re.compile(r"[xX#./]*[xX#][xX#./]*")
_TIMES = re.compile(r"\b[0-9]+\s+x\s+[^\s,]")
_EMPTY = "none"


def bank_of(shapes: Iterable[Polyomino]) -> Bank:
    """The same shapes in the same order, however they came: the largest first."""
    bank = list(shapes)
    require_at_most(len(bank), MOST_PIECES, "pieces")
    for shape in set(bank):
        if not shape or not is_one_patch(shape):
            raise InputError("a piece must be cells that are all joined edge to edge")
        require_at_most(max(size_of(shape)), _LONGEST_SIDE, "cells along a piece")
    return tuple(sorted(map(polyomino, bank), key=lambda shape: (-len(shape), shape)))


def read_bank(text: str) -> Bank:
    words = split_words(text)
    if not words:
        raise InputError("no pieces are given; write them like 3 2 2 1, or like 2 tetrominoes")
    if all(map(str.isdecimal, words)):
        return bank_of(bar(whole_number(word, "a length", 1, _LONGEST_SIDE)) for word in words)
    # Beside drawings in the same letter, a lone x is one cell and not the pentomino.
    inks = {mark for word in words if len(word) > 1 and _DRAWING.fullmatch(word) for mark in word}
    if _TIMES.search(text) and "x" not in inks:
        raise InputError("write copies with no x, as in 2 L3; the pentomino is a capital X")
    shapes: list[Polyomino] = []
    waiting = ("#" if word in inks & {"x", "X"} else word for word in words)
    for word in waiting:
        copies = 1
        if word.isdecimal():
            copies = whole_number(word, "a number of copies", 1, MOST_PIECES)
            word = next(waiting, "")
            if not word or word.isdecimal():
                raise InputError("among names, a number counts the copies of the piece after it")
        shapes += copies * _shapes_named(word)
        require_at_most(len(shapes), MOST_PIECES, "pieces")
    return bank_of(shapes)


def bank_in_words(bank: Bank) -> str:
    if bank and all(map(is_straight, bank)):
        return " ".join(str(len(shape)) for shape in bank)
    left, counted = Counter(bank), []
    sizes = set(map(len, bank))
    for size, name in (6, "hexominoes"), (5, "pentominoes"), (4, "tetrominoes"):
        whole = _shapes_named(name) if size in sizes else []
        if copies := min((left[shape] for shape in whole), default=0):
            counted.append((name, copies))
            left -= Counter(copies * whole)
    counted += [(usual_names().get(shape, drawing_of(shape)), n) for shape, n in left.items()]
    return ", ".join(f"{n} {name}" if n > 1 else name for name, n in counted) or _EMPTY


def _shapes_named(word: str) -> list[Polyomino]:
    if word.lower() == _EMPTY:
        return []
    if word.lower() in _SETS:
        return list(map(_flat, standard_set(word.lower()).values()))
    flat = {name: cubes for name, cubes in STANDARD_PIECES.items() if not any(z for *_, z in cubes)}
    if word.upper() in flat:
        return [_flat(flat[word.upper()])]
    if not _DRAWING.fullmatch(word):
        raise unknown("piece", word, [*flat, *_SETS])
    rows = enumerate(word.split("/"))
    cells = [(x, y) for y, row in rows for x, mark in enumerate(row) if mark != "."]
    if not is_one_patch(cells):
        raise InputError(f"the cells of {quoted(word)} are not all joined edge to edge")
    return [tuple(cells)]


def _flat(cubes: Shape) -> Polyomino:
    return polyomino((x, y) for x, y, _ in cubes)
