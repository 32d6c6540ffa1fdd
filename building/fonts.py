"""Turning the pictures' font into polygons, so that snugfit itself needs no library for fonts."""

import io
import json
from collections import defaultdict
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from fontTools.pens.basePen import BasePen
from fontTools.ttLib import TTFont

from snugfit.core.files import write_file
from snugfit.pictures.font import BOX, OUTLINES, member_for
from snugfit.pictures.picture import Point

_FONTS = {False: "DejaVuSans.ttf", True: "DejaVuSans-Bold.ttf"}
_CURVE_STEPS = 4


class _PolygonPen(BasePen):  # type: ignore[misc]
    def __init__(self, glyphs: Any) -> None:
        super().__init__(glyphs)
        self.contours: list[list[tuple[int, int]]] = []

    def _moveTo(self, point: Point) -> None:
        self.contours.append([])
        self._lineTo(point)

    def _lineTo(self, point: Point) -> None:
        self.contours[-1].append((round(point[0]), round(point[1])))

    def _qCurveToOne(self, control: Point, end: Point) -> None:
        a, b, c = (complex(*point) for point in (self._getCurrentPoint(), control, end))
        for t in (step / _CURVE_STEPS for step in range(1, _CURVE_STEPS + 1)):
            point = (1 - t) ** 2 * a + 2 * t * (1 - t) * b + t**2 * c
            self._lineTo((point.real, point.imag))


def make_outlines() -> None:
    """Write the outlines beside the fonts that have been fetched, unless they are there."""
    if OUTLINES.exists():
        return
    members: dict[str, dict[int, object]] = defaultdict(dict)
    for bold, file in _FONTS.items():
        font = TTFont(OUTLINES.with_name(file))
        glyphs = font.getGlyphSet()
        for character, name in (font.getBestCmap() | {BOX: ".notdef"}).items():
            glyphs[name].draw(pen := _PolygonPen(glyphs))
            members[member_for(character, bold)][character] = glyphs[name].width, pen.contours
    with ZipFile(content := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for member, block in members.items():
            archive.writestr(member, json.dumps(block, separators=(",", ":")))
    write_file(OUTLINES, content.getvalue())
