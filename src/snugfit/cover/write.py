"""Exact-cover problems as Knuth's DLX text."""

from snugfit.core.errors import InputError
from snugfit.cover.model import ExactCover, Option
from snugfit.text import dlx as dlx_text


def words(option: Option) -> str:
    return " ".join(f"{item}:{colour}" if colour else str(item) for item, colour in option.items())


def dlx(puzzle: ExactCover) -> str:
    """Names and colours that Knuth's programs would reject are replaced, with a legend."""
    items = [*puzzle.primary, *puzzle.secondary]
    colours = list(dict.fromkeys(c for option in puzzle.options for c in option.values() if c))
    names = {item: str(item) for item in items}
    letters = {colour: str(colour) for colour in colours}
    legend = []
    if not all(dlx_text.fits(name, 8) for name in names.values()):
        names = {item: f"i{number}" for number, item in enumerate(items)}
        legend += [f"{name} = {item}" for item, name in names.items()]
    if not all(dlx_text.fits(letter, 1) for letter in letters.values()):
        if len(colours) > len(dlx_text.DIGITS):
            raise InputError(f"DLX text has room for only {len(dlx_text.DIGITS)} colours")
        letters = dict(zip(colours, dlx_text.DIGITS, strict=False))
        legend += [f"colour {letter} = {colour}" for colour, letter in letters.items()]
    return dlx_text.text(
        [puzzle.title, *legend],
        {names[item]: bounds for item, bounds in puzzle.primary.items()},
        [names[item] for item in puzzle.secondary],
        (
            words({names[item]: letters.get(c) for item, c in option.items()})
            for option in puzzle.options
        ),
    )
