"""LITS, also called Nuruomino."""

from snugfit.core.kind import Kind
from snugfit.kinds.lits import links, read
from snugfit.kinds.lits.sketch import LitsSketch

KIND = Kind("lits", "LITS", read.recognises, read.read, links.is_link, sketch=LitsSketch)
