"""Sheets as the pages of a PDF, whose text can be searched.

The letters that are used go into Type 3 fonts, which are made of outlines. One holds 256 letters at
most, so there is a font for each block of that many characters.
"""

import io
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import groupby

from pydyf import PDF, Array, Dictionary, Stream

from snugfit.pictures.font import glyph_of
from snugfit.pictures.picture import Outline, Point, Sheet, Writing

Block = tuple[bool, int]  # whether it is bold, and its characters' numbers divided by 256
_EM = 1000  # units of a glyph
_CHARACTER_MAP = """/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CMapName /Letters def /CMapType 2 def
1 begincodespacerange <00> <ff> endcodespacerange
{}
endcmap CMapName currentdict /CMap defineresource pop end end"""


def pdf_of(sheets: Iterable[Sheet]) -> bytes:
    document, resources = PDF(), Dictionary()
    document.add_object(resources)
    used: dict[Block, set[str]] = defaultdict(set)
    for width, height, margin, scale, shapes in sheets:
        top = scale * (height - margin)
        steps = [f"{scale:.5f} 0 0 {-scale:.5f} {scale * margin:.3f} {top:.3f} cm 1 J 1 j"]
        steps += (_outline(s) if isinstance(s, Outline) else _writing(s, used) for s in shapes)
        page = {
            "Type": "/Page",
            "Parent": document.pages.reference,
            "MediaBox": Array([0, 0, scale * width, scale * height]),
            "Resources": resources.reference,
            "Contents": _stream(document, "\n".join(steps)),
        }
        document.add_page(Dictionary(page))
    fonts = {_name(block): _font(document, block, letters) for block, letters in used.items()}
    resources["Font"] = Dictionary(fonts)
    document.write(file := io.BytesIO())
    return file.getvalue()


def _outline(shape: Outline) -> str:
    points, fill, stroke, width = shape
    pen = f"{_rgb(stroke)} RG {width:.4f} w" if stroke else ""
    if not fill:
        return f"{pen} {_path(points)} S"
    return f"{pen} {_rgb(fill)} rg {_path(points)} {'b' if stroke else 'f'}"


def _writing(shape: Writing, used: dict[Block, set[str]]) -> str:
    (x, y), size = shape.at, shape.size
    steps = [f"{_rgb(shape.colour)} rg BT {size:.4f} 0 0 {-size:.4f} {x:.3f} {y:.3f} Tm"]
    for block, run in groupby(shape.text, lambda letter: (shape.bold, ord(letter) // 256)):
        used[block].update(letters := list(run))
        steps.append(f"/{_name(block)} 1 Tf <{bytes(ord(c) % 256 for c in letters).hex()}> Tj")
    return " ".join([*steps, "ET"])


def _font(document: PDF, block: Block, letters: set[str]) -> bytes:
    names, drawings, widths = Array(), Dictionary(), Array([0] * 256)
    for letter in sorted(letters):
        contours, advance, _ = glyph_of(letter, block[0])
        code = ord(letter) % 256
        name = f"u{ord(letter):04X}"
        names += [code, f"/{name}"]
        widths[code] = round(_EM * advance)
        paths = (_path([(_EM * x, _EM * y) for x, y in contour]) for contour in contours)
        drawings[name] = _stream(document, f"{widths[code]} 0 d0 {' '.join(paths)} f")
    font = Dictionary({"Type": "/Font", "Subtype": "/Type3", "FirstChar": 0, "LastChar": 255})
    font["FontBBox"] = Array([-_EM, -_EM // 2, 2 * _EM, 5 * _EM // 4])
    font["FontMatrix"] = Array([1 / _EM, 0, 0, 1 / _EM, 0, 0])
    font["Encoding"] = Dictionary({"Type": "/Encoding", "Differences": names})
    font["CharProcs"], font["Widths"] = drawings, widths
    pairs = (f"1 beginbfchar <{ord(c) % 256:02x}> <{_utf16(c)}> endbfchar" for c in sorted(letters))
    font["ToUnicode"] = _stream(document, _CHARACTER_MAP.format("\n".join(pairs)))
    document.add_object(font)
    return bytes(font.reference)


def _stream(document: PDF, content: str) -> bytes:
    document.add_object(stream := Stream([content], compress=True))
    return bytes(stream.reference)


def _utf16(letter: str) -> str:
    return letter.encode("utf-16-be", "replace").hex()


def _name(block: Block) -> str:
    return f"{'Bold' if block[0] else 'Regular'}{block[1]}"


def _path(points: Sequence[Point]) -> str:
    return " ".join([f"{x:.3f} {y:.3f} l" for x, y in points]).replace("l", "m", 1)


@cache
def _rgb(colour: str) -> str:
    return " ".join(f"{part / 255:.3f}" for part in bytes.fromhex(colour[1:]))
