"""A sheet as SVG. Letters are outlines, so nothing that a user wrote reaches the file as markup."""

from collections.abc import Iterable, Sequence
from xml.etree.ElementTree import Element, SubElement, tostring

from snugfit.pictures.colours import PAPER
from snugfit.pictures.font import glyph_of
from snugfit.pictures.picture import Outline, Point, Sheet, Writing


def svg_of(sheet: Sheet) -> bytes:
    width, height, margin, scale, shapes = sheet
    size = {"width": f"{scale * width:.2f}pt", "height": f"{scale * height:.2f}pt"}
    view = f"{-margin} {-margin} {width:.4f} {height:.4f}"
    root = Element("svg", size, xmlns="http://www.w3.org/2000/svg", viewBox=view)
    root.attrib |= {"stroke-linecap": "round", "stroke-linejoin": "round"}
    definitions = SubElement(root, "defs")
    SubElement(
        root, "rect", x=f"{-margin}", y=f"{-margin}", width="100%", height="100%", fill=PAPER
    )
    for shape in shapes:
        root.append(_outline(shape) if isinstance(shape, Outline) else _writing(shape))
    written = (shape for shape in shapes if isinstance(shape, Writing))
    for letter, bold in sorted({(letter, each.bold) for each in written for letter in each.text}):
        contours = glyph_of(letter, bold).contours
        SubElement(definitions, "path", id=_name(letter, bold), d=_path(contours, "Z"))
    content: bytes = tostring(root, "utf-8", xml_declaration=True)
    return content


def _outline(shape: Outline) -> Element:
    path = Element("path", d=_path([shape.points], "Z" if shape.fill else ""))
    path.set("fill", shape.fill or "none")
    if shape.stroke:
        path.attrib |= {"stroke": shape.stroke, "stroke-width": f"{shape.width:.4f}"}
    return path


def _writing(shape: Writing) -> Element:
    (x, y), size, left = shape.at, shape.size, 0.0
    matrix = f"matrix({size:.4f} 0 0 {-size:.4f} {x:.3f} {y:.3f})"
    group = Element("g", fill=shape.colour, transform=matrix)
    for letter in shape.text:
        SubElement(group, "use", href=f"#{_name(letter, shape.bold)}", x=f"{left:.3f}")
        left += glyph_of(letter, shape.bold).advance
    return group


def _name(letter: str, bold: bool) -> str:
    return f"{'bold' if bold else 'regular'}-{ord(letter):x}"


def _path(lines: Iterable[Sequence[Point]], ending: str) -> str:
    return "".join(f"M{' '.join(f'{x:.3f},{y:.3f}' for x, y in line)}{ending}" for line in lines)
