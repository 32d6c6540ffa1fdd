"""Captioned pictures in rows down the pages of a handout, as many to a page as their use allows."""

from collections.abc import Sequence
from itertools import groupby, islice
from typing import NamedTuple

from snugfit.pictures.colours import MUTED
from snugfit.pictures.handouts import MILLIMETRE, TEXT_SIZE, Handout
from snugfit.pictures.paragraphs import centred, paragraph
from snugfit.pictures.picture import Picture, beside, flowed, stacked

_GUTTER = 22
_CAPTION_SIZE, _NOTE_SIZE = 10.5, 7.5
_STEPS_ACROSS = 3
_PAIR_CELLS = 6.5 * MILLIMETRE, 10 * MILLIMETRE  # the least and the most


class Exhibit(NamedTuple):
    picture: Picture
    caption: str
    note: str = ""


class Sizing(NamedTuple):
    smallest_cell: float  # unless a whole page is too small for it
    largest_cell: float
    layouts: tuple[tuple[int, int], ...]  # how many across and down, the most crowded first


TO_WRITE_IN = Sizing(8 * MILLIMETRE, 14 * MILLIMETRE, ((2, 3), (2, 2), (1, 2), (1, 1)))
TO_READ = Sizing(4.5 * MILLIMETRE, 8 * MILLIMETRE, ((3, 4), (2, 3), (2, 2), (1, 2), (1, 1)))


def add(handout: Handout, heading: str, exhibits: Sequence[Exhibit], sizing: Sizing) -> None:
    """Add captioned pictures under a heading, from the top of a new page."""
    handout.turn_page()
    handout.add(handout.heading(heading))
    page_height = handout.room

    def slot(layout: tuple[int, int]) -> tuple[float, float]:
        across, down = layout
        return _share(handout.width, across), _share(page_height, down)

    def layout_for(exhibit: Exhibit) -> tuple[int, int]:
        for layout in sizing.layouts:
            if _largest_cell(exhibit, *slot(layout)) >= sizing.smallest_cell:
                return layout
        return sizing.layouts[-1]

    def cell_for(exhibit: Exhibit) -> float:
        return min(sizing.largest_cell, _largest_cell(exhibit, *slot(layout_for(exhibit))))

    gap = 0.0
    for across, group in groupby(exhibits, lambda each: layout_for(each)[0]):
        waiting = iter(group)
        while some := list(islice(waiting, across)):
            width = _share(handout.width, len(some))
            row = beside([_framed(each, width, cell_for(each)) for each in some], _GUTTER)
            handout.add(row, gap)
            spare = max(slot(layout_for(each))[1] for each in some) - row.height
            gap = _GUTTER + min(spare, _GUTTER)


def add_steps(handout: Handout, heading: str, key: str, steps: Sequence[Picture]) -> None:
    """Add pictures in rows at one scale, under a heading that stays with the first row."""
    width = _share(handout.width, _STEPS_ACROSS)
    scale = width / max(step.width for step in steps)
    slots = [flowed([Picture(width, 0), step.scaled(scale)], gap=0) for step in steps]
    first, *rows = (
        beside(slots[start : start + _STEPS_ACROSS], _GUTTER)
        for start in range(0, len(slots), _STEPS_ACROSS)
    )
    words = paragraph(key, handout.width, TEXT_SIZE)
    handout.add(stacked([handout.heading(heading), words, first.lowered(10)]), _GUTTER)
    for row in rows:
        handout.add(row, 12)


def pair(handout: Handout, left: Exhibit, right: Exhibit) -> Picture:
    """Set two pictures side by side at one scale, in under a quarter of a page if legible."""
    half = _share(handout.width, 2)

    def cell_within(height: float) -> float:
        return min(_largest_cell(each, half, height) for each in (left, right))

    least = min(_PAIR_CELLS[0], cell_within(0.6 * handout.height))
    cell = min(max(cell_within(0.22 * handout.height), least), _PAIR_CELLS[1])
    return beside([_framed(each, half, cell) for each in (left, right)], _GUTTER)


def _share(length: float, count: int) -> float:
    return (length - (count - 1) * _GUTTER) / count


def _largest_cell(exhibit: Exhibit, width: float, height: float) -> float:
    return exhibit.picture.scale_to_fit(width, height - _words(exhibit, width).height)


def _framed(exhibit: Exhibit, width: float, cell: float) -> Picture:
    return flowed([_words(exhibit, width), exhibit.picture.scaled(cell)], gap=0)


def _words(exhibit: Exhibit, width: float) -> Picture:
    rows = [centred(exhibit.caption, width, _CAPTION_SIZE, bold=True)]
    if exhibit.note:
        rows.append(centred(exhibit.note, width, _NOTE_SIZE, colour=MUTED))
    return stacked([*rows, Picture(width, 5)])
