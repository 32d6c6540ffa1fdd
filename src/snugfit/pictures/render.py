"""Pictures as SVG, PNG and PDF.

Text is drawn as outlines from Matplotlib's own font. So no system font is needed, and nothing
that a user wrote reaches a file as markup. Only the running text of a printed page is set in the
font itself, which keeps a long document small and lets it be searched.
"""

import io
import threading
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache, lru_cache

import matplotlib
import matplotlib.style
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.collections import PathCollection
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, get_font
from matplotlib.path import Path
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D

from snugfit.core.search import log
from snugfit.pictures.picture import Label, Outline, Page, Picture, Writing
from snugfit.text.styled import one_line
from snugfit.text.wording import listed

_MARGIN = 0.4
_CELL_INCHES = 0.42
_MOST_INCHES = 24
_DOTS_PER_INCH = 130
_LONGEST_LABEL = 200
_NO_GLYPHS = Path([(0, 0)]), 0, 0
_LOCK = threading.Lock()  # Matplotlib shares its fonts between threads


def render(picture: Picture, format: str) -> bytes:
    undated = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}.get(format)
    stream = io.BytesIO()
    with _drawing():
        _warn_of(_missing_letters(picture))
        _figure(picture).savefig(stream, format=format, dpi=_DOTS_PER_INCH, metadata=undated)
    return stream.getvalue()


def render_pages(pages: Iterable[Picture]) -> bytes:
    stream = io.BytesIO()
    missing: set[str] = set()
    with _drawing(), PdfPages(stream, metadata={"CreationDate": None}) as document:
        for page in pages:
            missing |= _missing_letters(page)
            document.savefig(_figure(page))
    _warn_of(missing)
    return stream.getvalue()


def text_width(text: str, bold: bool) -> float:
    """Measure a line of text in a font of size 1."""
    return sum(_advance(letter, bold) for letter in text)


@cache
def _advance(letter: str, bold: bool) -> float:
    """Measure a letter between two bars, as its ink is narrower than the room that it takes."""
    font = FontProperties(fname=_font_file(bold), size=1)
    with _LOCK, _without_font_warnings():
        with_it, _, _ = text_to_path.get_text_width_height_descent(f"|{letter}|", font, False)
        without, _, _ = text_to_path.get_text_width_height_descent("||", font, False)
    return with_it - without


@contextmanager
def _without_font_warnings() -> Iterator[None]:
    """Silence Matplotlib about missing letters, which `_warn_of` words better."""
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        yield


@contextmanager
def _drawing() -> Iterator[None]:
    """Draw with Matplotlib's own defaults, whatever the user's settings are."""
    with _LOCK, matplotlib.style.context("default"), _without_font_warnings():
        yield


def _missing_letters(picture: Picture) -> set[str]:
    text = "".join(shape.text for shape in picture.shapes if not isinstance(shape, Outline))
    font = get_font(_font_file(bold=False))
    return {letter for letter in set(one_line(text)) if not font.get_char_index(ord(letter))}


def _warn_of(missing: set[str]) -> None:
    if missing:
        log.warning("the picture's font lacks %s, so boxes are drawn", listed(sorted(missing)))


def _font_file(bold: bool) -> str:
    name = "DejaVuSans-Bold" if bold else "DejaVuSans"
    return f"{matplotlib.get_data_path()}/fonts/ttf/{name}.ttf"


def _figure(picture: Picture) -> Figure:
    is_page = isinstance(picture, Page)
    margin = 0 if is_page else _MARGIN
    width, height = picture.width + 2 * margin, picture.height + 2 * margin
    inches = 1 / 72 if is_page else min(_CELL_INCHES, _MOST_INCHES / max(width, height))
    figure = Figure(figsize=(width * inches, height * inches), facecolor="white")
    drawn = []
    for shape in picture.shapes:
        if is_page and isinstance(shape, Writing):
            _typeset(figure, shape, picture)
        else:
            drawn.append(shape)
    styles = [
        shape[1:] if isinstance(shape, Outline) else (shape.colour, None, 0) for shape in drawn
    ]
    shapes = PathCollection(
        [_path(shape) for shape in drawn],
        facecolors=[fill or "none" for fill, _, _ in styles],
        edgecolors=[stroke or "none" for _, stroke, _ in styles],
        linewidths=[72 * inches * line for _, _, line in styles],
        capstyle="round",
        joinstyle="round",
        snap=False,
    )
    to_figure = Affine2D().translate(margin, margin).scale(1 / width, -1 / height).translate(0, 1)
    shapes.set_transform(to_figure + figure.transFigure)
    figure.add_artist(shapes)
    return figure


def _typeset(figure: Figure, writing: Writing, page: Picture) -> None:
    font = FontProperties(fname=_font_file(writing.bold), size=writing.size)
    x, y = writing.at[0] / page.width, 1 - writing.at[1] / page.height
    figure.text(x, y, writing.text, fontproperties=font, color=writing.colour, parse_math=False)


def _path(shape: Outline | Label | Writing) -> Path:
    if isinstance(shape, Writing):
        glyphs, _, _ = _glyphs(shape.text, shape.bold)
        return glyphs.transformed(Affine2D().scale(shape.size, -shape.size).translate(*shape.at))
    return _text(shape) if isinstance(shape, Label) else _outline(shape)


def _outline(shape: Outline) -> Path:
    return Path([*shape.points, shape.points[0]], closed=True) if shape.fill else Path(shape.points)


def _text(label: Label) -> Path:
    glyphs, left, right = _glyphs(label.text[:_LONGEST_LABEL], label.bold)
    size = min(label.size, label.room / max(right - left, 0.1))
    centred = Affine2D().translate(-(left + right) / 2, -0.36).scale(size, -size)
    return glyphs.transformed(centred.translate(*label.at))


@lru_cache(maxsize=1024)
def _glyphs(text: str, bold: bool) -> tuple[Path, float, float]:
    font, shown = FontProperties(fname=_font_file(bold)), one_line(text)
    if not shown:
        return _NO_GLYPHS
    vertices, codes = text_to_path.get_text_path(font, shown, ismath=False)
    if not len(vertices):  # some letters have no outline
        return _NO_GLYPHS
    path = Path(vertices, codes).transformed(Affine2D().scale(1 / text_to_path.FONT_SCALE))
    extent = path.get_extents()
    return path, extent.x0, extent.x1
