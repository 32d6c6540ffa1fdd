"""Building the package: compiling its kernels, and fetching the page's libraries."""

import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
# The kernels are read from the source, as the package is not installed while it is being built.
sys.path.insert(0, str(ROOT / "src"))
