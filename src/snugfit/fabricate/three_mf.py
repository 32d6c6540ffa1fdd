"""The 3MF format: a zip of XML, in which each part is an object with a name and a colour."""

import io
import zipfile
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from snugfit.fabricate.markup import escaped

_XML = '<?xml version="1.0" encoding="UTF-8"?>\n'
_PACKAGE = "http://schemas.openxmlformats.org/package/2006"
_SCHEMAS = "http://schemas.microsoft.com/3dmanufacturing"
_TYPES = f"""<Types xmlns="{_PACKAGE}/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="model" ContentType="application/vnd.ms-package.3dmanufacturing-3dmodel+xml"/>
</Types>"""
_RELATIONSHIPS = f"""<Relationships xmlns="{_PACKAGE}/relationships">
<Relationship Target="/3D/3dmodel.model" Id="model" Type="{_SCHEMAS}/2013/01/3dmodel"/>
</Relationships>"""


class MeshPart(NamedTuple):
    name: str
    colour: str
    points: Any  # in millimetres, with z up
    triangles: Any


def packaged(parts: Sequence[MeshPart], title: str) -> bytes:
    files = {
        "[Content_Types].xml": _TYPES,
        "_rels/.rels": _RELATIONSHIPS,
        "3D/3dmodel.model": "\n".join(_model(parts, title)),
    }
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, text in files.items():
            # With no date, the same parts give the same bytes.
            archive.writestr(zipfile.ZipInfo(name), _XML + text, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def _model(parts: Sequence[MeshPart], title: str) -> Iterator[str]:
    yield f'<model unit="millimeter" xml:lang="en" xmlns="{_SCHEMAS}/core/2015/02">'
    if title:
        yield f'<metadata name="Title">{escaped(title)}</metadata>'
    yield '<resources><basematerials id="1">'
    for part in parts:
        yield f'<base name="{escaped(part.name)}" displaycolor="{part.colour.upper()}"/>'
    yield "</basematerials>"
    for index, (name, _, points, triangles) in enumerate(parts):
        material = f'pid="1" pindex="{index}"'
        yield f'<object id="{index + 2}" name="{escaped(name)}" type="model" {material}>'
        yield "<mesh><vertices>"
        yield from (f'<vertex x="{x:.9g}" y="{y:.9g}" z="{z:.9g}"/>' for x, y, z in points.tolist())
        yield "</vertices><triangles>"
        yield from (f'<triangle v1="{a}" v2="{b}" v3="{c}"/>' for a, b, c in triangles.tolist())
        yield "</triangles></mesh></object>"
    yield "</resources><build>"
    yield from (f'<item objectid="{index + 2}"/>' for index in range(len(parts)))
    yield "</build></model>"
