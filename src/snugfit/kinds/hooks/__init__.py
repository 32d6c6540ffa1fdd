"""Jane Street's Hooks."""

from importlib import import_module

from snugfit.core.kind import Kind
from snugfit.kinds.hooks import read
from snugfit.kinds.hooks.sketch import HooksSketch

KIND = Kind(
    "hooks",
    "Hooks",
    read.recognises,
    read.read,
    sketch=HooksSketch,
    generator=lambda: import_module(f"{__name__}.generate").generate,
    usual_sizes=("5", "9"),
)
