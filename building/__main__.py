"""Compile the kernels for a checkout that is installed as editable."""

import argparse
from pathlib import Path

from building.kernels import build_libraries
from building.targets import TARGETS, this_machine, this_platform
from snugfit.kernels.native.libraries import FOLDER

parser = argparse.ArgumentParser("python -m building", description=__doc__)
parser.add_argument("--every-path", action="store_true", help="not just this processor's best")
parser.add_argument("--target", choices=TARGETS, help="another platform, with every path")
parser.add_argument("--check-bounds", action="store_true", help="fail on an index out of range")
parser.add_argument("--into", type=Path, default=FOLDER, help="a folder for SNUGFIT_KERNELS")
options = parser.parse_args()
own = this_platform() if options.every_path else this_machine()
build_libraries(TARGETS.get(options.target, own), options.into, options.check_bounds)
