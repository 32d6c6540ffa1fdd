"""Packing polyominoes and polycubes into a target."""

from importlib import import_module

from snugfit.core.kind import Kind
from snugfit.kinds.packing import phrases, read
from snugfit.kinds.packing.sketch import PackingSketch

KIND = Kind(
    "packing",
    "Packing",
    read.recognises,
    read.read,
    phrases.is_phrase,
    sketch=PackingSketch,
    generator=lambda: import_module(f"{__name__}.generate").generate,
    usual_sizes=("4x4x4", "3x3x3", "8x6"),
)
