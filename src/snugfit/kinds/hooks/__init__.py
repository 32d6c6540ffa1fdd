"""Jane Street's Hooks."""

from snugfit.core.kind import Kind
from snugfit.kinds.hooks import read
from snugfit.kinds.hooks.sketch import HooksSketch

KIND = Kind("hooks", "Hooks", read.recognises, read.read, sketch=HooksSketch)
