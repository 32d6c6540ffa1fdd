"""Many pictures together: on one sheet, or on the pages of a PDF."""

import math
from collections.abc import Iterable, Iterator
from itertools import islice

from snugfit.pictures.picture import Picture, flowed

_PAGE = 18.9, 27.0  # with the margin, A4 at the usual size of a cell
_GAP = 0.9


def contact_sheet(pictures: list[Picture]) -> Picture:
    area = sum((each.width + _GAP) * (each.height + _GAP) for each in pictures)
    return flowed(pictures, 1.25 * math.sqrt(area), _GAP)


def pages(pictures: Iterable[Picture], across: int, down: int, heading: str) -> Iterator[Picture]:
    (width, height), waiting = _PAGE, iter(pictures)
    slot_width, slot_height = (width - 1) / across, (height - 2) / down
    while some := list(islice(waiting, across * down)):
        page = Picture(width, height)
        page.label(heading, (width / 2, 0.9), 0.55, bold=True, room=width - 2)
        for number, picture in enumerate(some):
            scale = picture.scale_to_fit(slot_width - _GAP, slot_height - _GAP)
            row, column = divmod(number, across)
            x = 0.5 + (column + 0.5) * slot_width - scale * picture.width / 2
            page.place(picture, (x, 1.8 + row * slot_height), scale)
        yield page
