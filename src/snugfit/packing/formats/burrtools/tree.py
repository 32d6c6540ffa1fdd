"""XML that is safe to read from strangers, with a line for each element."""

from __future__ import annotations

from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from snugfit.core.errors import InputError, located
from snugfit.text.source import whole_number
from snugfit.text.values import require_at_most

_MOST_ELEMENTS = 500_000
_MOST_ATTRIBUTES = 2_000_000
_DEEPEST = 400


class XmlNode(Element):
    line = 0

    def number(
        self, attribute: str, default: int | None = None, least: int = 0, most: int = 2**32
    ) -> int:
        with located(line=self.line):
            if attribute in self.attrib:
                return whole_number(self.attrib[attribute], attribute, least, most)
            if default is None:
                raise InputError(f"<{self.tag}> needs the attribute {attribute!r}")
            return default

    def nodes(self, path: str) -> list[XmlNode]:
        return [node for node in self.iterfind(path) if isinstance(node, XmlNode)]


def parse(text: str) -> XmlNode:
    require_at_most(text.count("<") // 2, _MOST_ELEMENTS, "XML elements")
    require_at_most(text.count("="), _MOST_ATTRIBUTES, "XML attributes")
    parser, builder, path = expat.ParserCreate("utf-8"), TreeBuilder(XmlNode), []

    def start(tag: str, attributes: dict[str, str]) -> None:
        node = builder.start(tag, attributes)
        assert isinstance(node, XmlNode)
        node.line = parser.CurrentLineNumber
        path.append(tag)
        require_at_most(len(path), _DEEPEST, "levels of XML")

    def refuse_doctype(*_: object) -> None:
        raise InputError("a DOCTYPE is not allowed, since its entities could expand without bound")

    parser.StartElementHandler, parser.StartDoctypeDeclHandler = start, refuse_doctype
    parser.EndElementHandler = lambda _: builder.end(path.pop())
    parser.CharacterDataHandler, parser.buffer_text = builder.data, True
    try:
        parser.Parse(text.lstrip(" ").encode(errors="replace"), True)
    except expat.ExpatError as error:
        raise InputError(f"bad XML: {expat.ErrorString(error.code)}", line=error.lineno) from None
    except InputError as error:
        raise InputError(error.cause, line=parser.CurrentLineNumber) from None
    root = builder.close()
    assert isinstance(root, XmlNode)
    return root
