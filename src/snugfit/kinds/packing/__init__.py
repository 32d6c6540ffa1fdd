"""Packing polyominoes and polycubes into a target."""

from snugfit.core.kind import Kind
from snugfit.kinds.packing import phrases, read
from snugfit.kinds.packing.sketch import PackingSketch

KIND = Kind(
    "packing", "Packing", read.recognises, read.read, phrases.is_phrase, sketch=PackingSketch
)
