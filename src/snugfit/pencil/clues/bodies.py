"""How puzz.link writes numbers, circles and pieces. None stands for a place with no clue."""

import re
from collections.abc import Sequence

from snugfit.core.errors import InputError, quoted
from snugfit.geometry.cells import squares
from snugfit.pencil.banks import Polyomino, size_of
from snugfit.pencil.formats.links import DIGITS, bits_in, digits_for, require_length

UNKNOWN = -2  # the number of a clue that is there, but has no value
_NUMBER = re.compile(r"([0-9a-f])|-([0-9a-f]{2})|\+([0-9a-f]{3})|([g-z])|\.")
_LONGEST_GAP = 20

Numbers = Sequence[int | None]


def read_numbers(body: str, counts: Sequence[int]) -> list[int | None]:
    """Read several lists of these lengths as one. A letter from g up is a run of empty places."""
    numbers: list[int | None] = []
    at, body = 0, body.lower()
    for count in counts:
        end = len(numbers) + count
        while len(numbers) < end:
            if not (found := _NUMBER.match(body, at)):
                stray = f"{quoted(body[at : at + 1])} cannot stand in a link's body"
                raise InputError(stray if at < len(body) else "the link is cut short")
            if found[4]:
                numbers += [None] * (int(found[4], 36) - 15)
            else:
                numbers.append(UNKNOWN if found[0] == "." else int(found[0].lstrip("-+"), 16))
            at = found.end()
        if len(numbers) > end:
            raise InputError("the link's body does not fit its grid")
    require_length(body, at)
    return numbers


def numbers_body(numbers: Numbers) -> str:
    def written(number: int | None) -> str:
        if number is None or number == UNKNOWN:
            return " " if number is None else "."
        return f"{'' if number < 16 else '-' if number < 256 else '+'}{number:x}"

    gaps = f" {{1,{_LONGEST_GAP}}}"
    return re.sub(gaps, lambda gap: DIGITS[15 + len(gap[0])], "".join(map(written, numbers)))


def read_circles(body: str, count: int) -> list[int | None]:
    """Each digit holds three cells, in base 3."""
    if strange := re.search("[^0-9a-qA-Q]", body):
        raise InputError(f"{quoted(strange[0])} cannot stand in a link's body")
    require_length(body, (count + 2) // 3)
    return [int(digit, 27) // unit % 3 or None for digit in body for unit in (9, 3, 1)][:count]


def circles_body(numbers: Numbers) -> str:
    digits = "".join(str(number or 0) for number in numbers)
    threes = (digits[at : at + 3].ljust(3, "0") for at in range(0, len(digits), 3))
    return "".join(DIGITS[int(three, 3)] for three in threes)


def read_piece(code: str) -> Polyomino:
    """A width, a height, and a bit for each cell."""
    if not re.fullmatch("[1-9a-z]{2}[0-9a-v]+", code.lower()):
        raise InputError(f"{quoted(code)} is not the code of a piece")
    cells = squares(int(code[0], 36), int(code[1], 36))
    return tuple(cell for cell, bit in zip(cells, bits_in(code[2:]), strict=False) if bit == "1")


def piece_code(shape: Polyomino) -> str:
    width, height = size_of(shape)
    bits = "".join(str(int(cell in shape)) for cell in squares(width, height))
    return (DIGITS[width] + DIGITS[height] + digits_for(bits)).rstrip("0")
