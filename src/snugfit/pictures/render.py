"""Pictures as SVG, PNG and PDF."""

from collections.abc import Iterable, Iterator

from snugfit.pictures.font import HALF_CAPITAL, glyph_of, text_width, warn_of_missing
from snugfit.pictures.pdf import pdf_of
from snugfit.pictures.picture import Label, Outline, Page, Picture, Sheet, Writing
from snugfit.pictures.svg import svg_of
from snugfit.text.styled import one_line

_MARGIN = 0.4
_CELL_POINTS = 0.42 * 72
_MOST_POINTS = 24 * 72
_DOTS_PER_INCH = 130
_LEAST_PIXELS = 1500  # along the longer side, so that a small board can be printed
_LONGEST_LABEL = 200


def render(picture: Picture, format: str) -> bytes:
    if format == "pdf":
        return render_pages([picture])
    (sheet,) = _sheets([picture])
    if format == "svg":
        return svg_of(sheet)
    from resvg_py import svg_to_bytes  # which a browser lacks

    inches = sheet.scale * max(sheet.width, sheet.height) / 72
    dpi = max(_DOTS_PER_INCH, _LEAST_PIXELS / inches)
    return svg_to_bytes(svg_of(sheet).decode(), dpi=dpi, skip_system_fonts=True)


def render_pages(pages: Iterable[Picture]) -> bytes:
    return pdf_of(_sheets(pages))


def _sheets(pictures: Iterable[Picture]) -> Iterator[Sheet]:
    missing: set[str] = set()
    for picture in pictures:
        shapes = [each if isinstance(each, Outline) else _set(each) for each in picture.shapes]
        written = (shape for shape in shapes if isinstance(shape, Writing))
        missing.update(
            c for each in written for c in each.text if glyph_of(c, each.bold).is_missing
        )
        margin = 0 if isinstance(picture, Page) else _MARGIN
        width, height = picture.width + 2 * margin, picture.height + 2 * margin
        scale = min(_CELL_POINTS, _MOST_POINTS / max(width, height)) if margin else 1
        yield Sheet(width, height, margin, scale, shapes)
    warn_of_missing(missing)


def _set(words: Label | Writing) -> Writing:
    """Set words on one line. A label is centred, and shrinks to fit its room."""
    if isinstance(words, Writing):
        return words._replace(text=one_line(words.text))
    text, (x, y) = one_line(words.text[:_LONGEST_LABEL]), words.at
    width = text_width(text, words.bold)
    size = min(words.size, words.room / max(width, 0.1))
    start = x - size * width / 2, y + size * HALF_CAPITAL
    return Writing(text, start, size, words.colour, words.bold)
