"""The colours of pictures, which terminals and the page use too."""

from functools import cache

INK, FAINT, PAPER, BLANK, ALERT = "#1f2933", "#c3cad2", "#ffffff", "#f1f3f5", "#d7191c"
MUTED = "#5b6673"

# Light enough to carry black letters, and ordered so that the first few differ most.
PALETTE = (
    *("#8ecae6", "#ffb703", "#95d5a2", "#f4978e", "#cdb4f0", "#f9f079", "#5fd0c5", "#ffafd7"),
    *("#d4a373", "#a0a8ff", "#c4dd5a", "#c9ced6", "#ff9f5a", "#d98fd9", "#b7f0e4", "#ffdcc0"),
)


def colour_of(index: int) -> str:
    """The palette's colours first, then as many more light ones as are asked for."""
    if index < len(PALETTE):
        return PALETTE[index]
    return "#" + "".join(f"{140 + index * step % 113:02x}" for step in (47, 71, 29))


@cache
def shaded(colour: str, light: float) -> str:
    return "#" + "".join(f"{round(light * int(colour[at : at + 2], 16)):02x}" for at in (1, 3, 5))


@cache
def ink_on(colour: str) -> str:
    """The colour for letters on this one. A piece's own paint may be dark."""
    red, green, blue = bytes.fromhex(colour[1:])
    return INK if 0.3 * red + 0.59 * green + 0.11 * blue > 100 else PAPER
