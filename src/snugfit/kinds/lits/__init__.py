"""LITS, also called Nuruomino."""

from snugfit.core.kind import Kind
from snugfit.kinds.lits import links, read

KIND = Kind("lits", read.recognises, read.read, links.is_link)
