"""Jane Street's Hooks."""

from snugfit.core.kind import Kind
from snugfit.kinds.hooks import read

KIND = Kind("hooks", read.recognises, read.read)
