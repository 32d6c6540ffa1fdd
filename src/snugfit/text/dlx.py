"""Writing Knuth's DLX text, to which more than one kind can be exported."""

import string
from collections.abc import Iterable, Mapping, Sequence

from snugfit.text.source import MOST_BYTES
from snugfit.text.styled import one_line
from snugfit.text.values import require_at_most

MOST_LINES = 4_000_000
_START = "start_"
DIGITS = string.digits + string.ascii_lowercase + string.ascii_uppercase


def fits(word: str, longest: int) -> bool:
    """Whether Knuth's programs take it. They allow 8 bytes for a name, and 1 for a colour."""
    return len(word) <= longest and word.isascii() and word.isprintable()


def text(
    comments: Iterable[str],
    primary: Mapping[str, tuple[int, int]],
    secondary: Sequence[str],
    options: Iterable[str],
) -> str:
    def declared(name: str, least: int, most: int) -> str:
        if least != most:
            return f"{least}:{most}|{name}"
        return name if most == 1 else f"{most}|{name}"

    if not primary:  # a line of secondary items alone would be a comment
        comments = [*comments, f"{_START} = an item and an option that every solution has"]
        primary, options = {_START: (1, 1)}, [_START, *options]
    items = [declared(name, *bounds) for name, bounds in primary.items()]
    items += ["|", *secondary] if secondary else []
    remarks = (f"| {one_line(comment)}" for comment in comments if comment)
    lines = [f"{line}\n" for line in (*remarks, " ".join(items), *options)]
    require_readable(len(lines), sum(len(line.encode()) for line in lines))
    return "".join(lines)


def require_readable(lines: int, size: int) -> None:
    """Refuse to write what would be refused when it was read."""
    require_at_most(lines, MOST_LINES, "lines in a DLX file")
    require_at_most(size, MOST_BYTES, "bytes in a DLX file")
