"""A document to print: pictures laid down numbered pages of a real size. A unit is one point."""

from collections.abc import Iterable

from snugfit.core.errors import unknown
from snugfit.pictures.colours import FAINT, MUTED
from snugfit.pictures.font import text_width
from snugfit.pictures.paragraphs import abridged, lines, paragraph
from snugfit.pictures.picture import Page, Picture, Writing, beside, stacked
from snugfit.pictures.render import render_pages

MILLIMETRE = 72 / 25.4
PAPERS = {"a4": (210 * MILLIMETRE, 297 * MILLIMETRE), "letter": (612.0, 792.0)}
TEXT_SIZE = 10.5
_MARGIN, _FOOT = 48, 62
_FOOTER_SIZE = 8.5
_MOST_BLANK = 0.4  # of a page, for the sake of keeping some words with their picture


def paper_size(paper: str) -> tuple[float, float]:
    if (name := str(paper).lower()) not in PAPERS:
        raise unknown("paper", str(paper), PAPERS)
    return PAPERS[name]


class Handout:
    """Pages that begin with a title, which is at the foot of every page too."""

    def __init__(self, title: str, paper: str) -> None:
        self._title, self._size = title, paper_size(paper)
        self.width = self._size[0] - 2 * _MARGIN
        self.height = self._size[1] - _MARGIN - _FOOT
        self._pages = [Page(*self._size)]
        self._used = 0.0
        self.add_each(lines(title, self.width, 22, bold=True))

    @property
    def room(self) -> float:
        """The height that is left on this page."""
        return self.height - self._used

    def add(self, picture: Picture, gap: float = 0) -> None:
        """Add a whole picture this far below the last, or else at the top of a new page."""
        if gap + picture.height > self.room + 1e-6:
            self.turn_page()
        if self._used:
            self._used += gap
        self._pages[-1].place(picture, (_MARGIN, _MARGIN + self._used))
        self._used += picture.height

    def add_each(self, pictures: Iterable[Picture], gap: float = 0) -> None:
        """Add pictures close together, with the gap before the first."""
        for number, picture in enumerate(pictures):
            self.add(picture, 0 if number else gap)

    def add_beside(self, picture: Picture, text: list[Picture], gutter: float, gap: float) -> None:
        """Add a divider, then a picture with text beside it that may run on to the next page."""
        whole = max(picture.height, sum(line.height for line in text))
        needed = picture.height if self.room > _MOST_BLANK * self.height else whole
        if 2 * gap + needed > self.room:
            self.turn_page()
        self.add(self.divider(), gap)
        self._used += gap
        page, bottom = self._pages[-1], self._used + picture.height
        page.place(picture, (_MARGIN, _MARGIN + self._used))
        self.add_each(beside([Picture(picture.width, 0), line], gutter) for line in text)
        if page is self._pages[-1]:
            self._used = max(self._used, bottom)

    def write(self, text: str, gap: float = 0) -> None:
        self.add_each(lines(text, self.width, TEXT_SIZE), gap)

    def heading(self, text: str) -> Picture:
        words = paragraph(text, self.width, 14, bold=True)
        return stacked([words, self.divider(), Picture(0, 6)], 3)

    def divider(self) -> Picture:
        picture = Picture(self.width, 0)
        picture.line([(0, 0), (self.width, 0)], FAINT, 0.6)
        return picture

    def turn_page(self) -> None:
        if self._used:
            self._pages.append(Page(*self._size))
            self._used = 0

    def pdf(self) -> bytes:
        title = abridged(self._title, 0.75 * self.width, _FOOTER_SIZE)
        for number, page in enumerate(self._pages, 1):
            folio = f"Page {number} of {len(self._pages)}"
            right = _MARGIN + self.width - _FOOTER_SIZE * text_width(folio, False)
            for text, x in ((title, _MARGIN), (folio, right)):
                page.add(Writing(text, (x, page.height - 36), _FOOTER_SIZE, MUTED, False))
        return render_pages(self._pages)
