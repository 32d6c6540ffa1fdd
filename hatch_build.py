"""The build hook. A wheel is for this machine alone, unless SNUGFIT_TARGET names a platform."""

import os
import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

sys.path.insert(0, str(Path(__file__).parent))

from building import ROOT, libraries
from building.fonts import make_outlines
from building.kernels import build_libraries
from building.targets import TARGETS, this_machine
from snugfit.kernels.native.libraries import FOLDER


class BuildHook(BuildHookInterface):  # type: ignore[type-arg]
    def dependencies(self) -> list[str]:
        return libraries.requirements()

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        libraries.fetch_libraries()
        make_outlines()
        build_data["artifacts"].extend(f"/{each.folder}/" for each in libraries.PACKAGES)
        build_data["artifacts"].append("!*.ttf")  # their outlines are enough
        if version == "editable":
            build_libraries(this_machine(), FOLDER)
        elif self.target_name == "wheel":
            name = os.environ.get("SNUGFIT_TARGET")
            folder = ROOT / "build" / (name or "this-machine")
            build_libraries(TARGETS[name] if name else this_machine(), folder)
            build_data["force_include"][str(folder)] = FOLDER.relative_to(ROOT / "src").as_posix()
            build_data["pure_python"] = False
            build_data |= {"tag": f"py3-none-{TARGETS[name].tag}"} if name else {"infer_tag": True}
