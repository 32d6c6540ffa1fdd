"""Users' words in the XML of a 3MF or an SVG file."""

from __future__ import annotations

import html


def escaped(text: str) -> str:
    """Fit for an attribute or an element. XML cannot hold control characters at all."""
    return html.escape("".join(each if each.isprintable() else " " for each in text))
