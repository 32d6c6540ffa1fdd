"""LITS, also called Nuruomino."""

from importlib import import_module

from snugfit.core.kind import Kind
from snugfit.kinds.lits import links, read
from snugfit.kinds.lits.sketch import LitsSketch

KIND = Kind(
    "lits",
    "LITS",
    read.recognises,
    read.read,
    links.is_link,
    sketch=LitsSketch,
    generator=lambda: import_module(f"{__name__}.generate").generate,
    usual_sizes=("10x10", "6x6", "14x14", "17x17"),
)
