"""Users' words in the XML of a 3MF or an SVG file."""

from xml.sax.saxutils import escape


def escaped(text: str) -> str:
    """Make text safe in an attribute or an element. XML cannot hold control characters."""
    printable = "".join(each if each.isprintable() else " " for each in text)
    # The reference reader of 3MF knows the named entities, but no numbered ones such as &#x27;.
    return escape(printable, {'"': "&quot;"})
