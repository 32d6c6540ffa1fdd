"""Any exact-cover problem, in Knuth's DLX text."""

from snugfit.core.kind import Kind
from snugfit.kinds.cover import read

KIND = Kind("cover", "Exact cover", read.recognises, read.read)
