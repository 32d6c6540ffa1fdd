"""Telling a genre's texts from others without loading its reader."""

import re

from snugfit.pencil.formats import links, pzprv3
from snugfit.text.source import Line, Source


def is_header(line: Line, kind: str) -> bool:
    """Whether a line is just the genre's name, in any case, perhaps as two words or a plural."""
    return re.sub(r"[\s_-]", "", line.bare.rstrip(":").lower()) in (kind, f"{kind}s")


def is_puzz_link(source: Source, kind: str) -> bool:
    """Whether it is a pzprv3 file, or a list of links, that begins with a puzzle of this kind."""
    if pzprv3.is_pzprv3(source):
        return pzprv3.kind_in(source) == kind
    lines = links.link_lines(source, kind)
    return bool(lines) and links.is_link_to(lines[0].bare, kind)


def names_genre(source: Source, kind: str) -> bool:
    return any(is_header(line, kind) for line in source.head[:3]) or is_puzz_link(source, kind)
