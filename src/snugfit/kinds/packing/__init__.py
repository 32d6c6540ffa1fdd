"""Packing polyominoes and polycubes into a target."""

from snugfit.core.kind import Kind
from snugfit.kinds.packing import phrases, read

KIND = Kind("packing", read.recognises, read.read, phrases.is_phrase)
