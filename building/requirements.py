"""Print what an editable install needs, for an environment that is to keep the build's tools."""

import tomllib

from building import ROOT, libraries

project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
print(*project["build-system"]["requires"], *libraries.requirements(), "editables", sep="\n")
