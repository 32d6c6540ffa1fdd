"""BurrTools' .xmpuzzle files."""

import string

COLOURS = string.ascii_letters + string.digits + "\N{LATIN SMALL LETTER E WITH ACUTE}"  # 1 to 63
UNSOLVED, UNKNOWN = "0", "3"  # states of a problem. The second has solutions, but no count
