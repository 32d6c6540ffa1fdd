"""Packings in one line, such as "25 Y in 5x5x5" or "pentominoes, O4 in 8x8"."""

from __future__ import annotations

import re

from snugfit.core.errors import InputError, quoted
from snugfit.core.source import whole_number
from snugfit.geometry.shapes import SET_NAMES
from snugfit.kinds.packing.model import Packing
from snugfit.kinds.packing.pieces import Piece, pieces_of, set_name
from snugfit.kinds.packing.shapes import box_size

_PHRASE = re.compile(r"([^\n/\\]{1,2000}?)[ \t]+in[ \t]+(?:an? +)?(-?[0-9][^\n/\\]{0,99})", re.I)
_TERM = re.compile(r"(?:([0-9]+)(?:-([0-9]+))?\s+(?![x\u00d7]\s*[0-9]+\b(?<![xX]5)))?(.+)", re.I)
_PLURALS = {"monomino": "I1", "domino": "I2", "l-tromino": "L3", "i-tromino": "I3"}


def is_phrase(text: str) -> bool:
    return bool(_PHRASE.fullmatch(text.strip()))


def read_phrase(text: str) -> Packing:
    text = text.strip()
    phrase = _PHRASE.fullmatch(text)
    assert phrase
    target = "x".join(map(str, box_size(phrase[2])))
    terms = [term.strip() for term in re.split(r"[,;+]|\band\b", phrase[1])]
    pieces: dict[str, Piece] = {}
    for piece in (piece for term in terms for piece in _pieces(term)):
        if (earlier := pieces.get(piece.name)) and earlier.cells != piece.cells:
            piece = Piece(f"{piece.name}{len(piece.cells)}", piece.cells, (piece.least, piece.most))
            earlier = pieces.get(piece.name)
        if earlier:
            piece = piece.with_count(earlier.least + piece.least, earlier.most + piece.most)
        pieces[piece.name] = piece
    flip = not any("one-sided" in set_name(term) for term in terms)
    return Packing(target, list(pieces.values()), flip=flip, title=text)


def _pieces(term: str) -> list[Piece]:
    parts = _TERM.fullmatch(term)
    if not parts:
        raise InputError("a piece is missing from the list")
    least = whole_number(parts[1] or "1", "a count")
    count = least, whole_number(parts[2], "a count") if parts[2] else least
    name = set_name(parts[3])
    if name in SET_NAMES:
        return [piece.with_count(*count) for piece in pieces_of(name)]
    shape = _PLURALS.get(name.removesuffix("es"), parts[3])
    if not re.fullmatch(r"[\w\u00d7 -]+", shape):
        raise InputError(f"{quoted(shape)} is neither a standard piece nor a box")
    if shape[0].isdigit():
        box_size(shape)
        shape = re.sub(r"\s", "", shape).lower().replace("\u00d7", "x")
        return [Piece(shape, shape, count)]
    shape = re.sub(r"[\s_-]", "", shape)
    return [Piece(shape.upper(), shape, count)]
