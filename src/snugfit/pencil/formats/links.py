"""puzz.link's addresses, as far as they are the same for every genre. None is ever fetched.

A genre's `kind` is its name in an address, and its `label` is its name in a message.
"""

import re
from typing import NamedTuple
from urllib.parse import unquote

from snugfit.core.errors import InputError, quoted
from snugfit.core.search import log
from snugfit.pencil import MOST_CELLS
from snugfit.text.source import Line, Source, whole_number
from snugfit.text.values import require_at_most

DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
_ADDRESS = r"https?://\S*\?\S*|[\w.-]+\.[a-z]+/\S*\?\S+"


class LinkFields(NamedTuple):
    width: int
    height: int
    flags: str
    body: str
    rest: list[str]


def is_link(text: str, kind: str) -> bool:
    """Whether it is any address, or one to this kind with its host left off."""
    link = rf"{_ADDRESS}|{kind}(_edit|_play)?/\S*\d/\d\S*"
    return bool(re.fullmatch(link, text.strip().strip("<>"), re.I)) and "penpa" not in text.lower()


def is_link_to(text: str, kind: str) -> bool:
    named = rf"(^|[?&/]){kind}((_edit|_play)?(/|%2F)|\.html)"
    return is_link(text, kind) and bool(re.search(named, text.strip().strip("<>"), re.I))


def link_lines(source: Source, kind: str) -> list[Line]:
    """The links of a file that holds little else: a link above a grid is only its title."""
    if not any(is_link(line.bare, kind) for line in source.head[:3]):
        return []
    are_links = [is_link(line.bare, kind) for line in source.head]
    others = are_links.count(False)
    if others > (2 if are_links[-1] else min(1, len(are_links) - 1)):
        return []
    return [line for line in source.lines_up_to(MOST_CELLS) if is_link(line.bare, kind)]


def page_and_query(link: str) -> tuple[str, str]:
    address = link.strip().strip("<>")
    page, query = address.split("?")[:2] if "?" in address else ("", address)
    if not query:
        raise InputError("the link is cut short: it needs a type, columns, rows and a body")
    return page, unquote(query)


def file_in(link: str) -> Source | None:
    """The pzprv3 file that some links hold whole."""
    whole = re.fullmatch(r"(?:[^/&]*&)*(pzprv3.*)", page_and_query(link)[1], re.DOTALL)
    return Source.of(whole[1], link) if whole else None


def fields_of(link: str, kind: str, label: str) -> LinkFields:
    page, query = page_and_query(link)
    fields = re.sub(r"^([^/&]*&)+|^pzpr=|&.*", "", query).split("/")
    if not re.search(rf"{kind}(\.html|/s[ac]/)", page):  # as the older sites name a genre
        found = fields.pop(0)
        if found.lower() not in (kind, f"{kind}_edit", f"{kind}_play"):
            raise InputError(f"this link is to a puzzle of type {quoted(found)}, not to {label}")
    flags = ""
    while fields and not fields[0].isdecimal():
        if (field := fields.pop(0)).startswith("v:"):
            warn_of_variant()
        else:
            flags += field
    if len(fields) < 3:
        raise InputError("the link is cut short: it needs columns, rows and a body")
    return LinkFields(*board_size(fields[0], fields[1]), flags, fields[2], fields[3:])


def address(kind: str, width: int, height: int, body: str) -> str:
    return f"https://puzz.link/p?{kind}/{width}/{height}/{body}\n"


def bits_in(digits: str) -> str:
    """Each digit holds five bits, the highest first."""
    if strange := re.search("[^0-9a-vA-V]", digits):
        raise InputError(f"{quoted(strange[0])} cannot stand in a link's body")
    return "".join(f"{int(digit, 32):05b}" for digit in digits)


def digits_for(bits: str) -> str:
    fives = (bits[at : at + 5].ljust(5, "0") for at in range(0, len(bits), 5))
    return "".join(DIGITS[int(five, 2)] for five in fives)


def require_length(body: str, length: int) -> None:
    if len(body) != length:
        problem = "cut short" if len(body) < length else "too long"
        raise InputError(
            f"the link is {problem}: its body has {len(body)} characters, not {length}"
        )


def board_size(columns: str, rows: str) -> tuple[int, int]:
    width, height = whole_number(columns, "the width", 1), whole_number(rows, "the height", 1)
    require_at_most(width * height, MOST_CELLS, "cells")
    return width, height


def warn_of_variant() -> None:
    log.warning("this puzzle is marked as having its own rules; the usual ones are applied")
