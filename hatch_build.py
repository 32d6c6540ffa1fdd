"""The build hook that fetches the page's libraries from npm, so that installing needs no Node.

They go into a folder that git ignores, and that the wheel and the sdist both carry. A folder that
is up to date is left alone, so building from the sdist needs no npm registry.
"""

import base64
import hashlib
import io
import os
import re
import shutil
import subprocess
import tarfile
from pathlib import Path
from typing import Any, NamedTuple
from urllib.request import urlopen

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

FOLDER = "src/snugfit/web/libraries"


class Package(NamedTuple):
    name: str
    version: str
    integrity: str  # as `npm view NAME@VERSION dist.integrity` prints it
    files: tuple[str, ...]


# package.json names the same versions, for their types.
PACKAGES = [
    Package(
        "vue",
        "3.5.48",
        "sha512-gKZNTRN5XnjUZsCxzP8FmJPh2CjeyQhigwnmCFugna0DrXhPFm6MQJvq2VBaE5sFcargITTOkpExdhUXzn6SOQ==",
        ("LICENSE", "dist/vue.runtime.esm-browser.prod.js"),
    ),
    Package(
        "three",
        "0.187.0",
        "sha512-Qiu7R+Cmh8CstZsY1uJOSWnVlfo7ZtNLV7mF8Jltk3LB3AtDu9cRZlcnRKkAk8Y4z6KKw35z7Y7Urd7jWY8etA==",
        ("LICENSE", "build/three.module.js", "build/three.core.js"),
    ),
]


class LibrariesHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        if registry := registry_for(root):
            for package in PACKAGES:
                install(package, root / FOLDER / package.name, registry)
        elif not (root / FOLDER).is_dir():  # all but the page works without them
            self.app.display_warning("The web page is left out: set npm_config_registry for it.")
        build_data["artifacts"].append(f"/{FOLDER}/")


def install(package: Package, folder: Path, registry: str) -> None:
    """Put a package's files into a folder, unless the record there says that it has them."""
    record, wanted = folder / "source.txt", f"{package}\n"
    if record.is_file() and record.read_text("utf-8") == wanted:
        return
    with tarfile.open(fileobj=io.BytesIO(download(package, registry))) as archive:
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        for name in package.files:
            (folder / Path(name).name).write_bytes(archive.extractfile(f"package/{name}").read())
    record.write_text(wanted, "utf-8")


def download(package: Package, registry: str) -> bytes:
    """Fetch a package's tarball, and refuse it unless it has the pinned hash."""
    address = f"{registry.rstrip('/')}/{package.name}/-/{package.name}-{package.version}.tgz"
    try:
        with urlopen(address, timeout=120) as response:
            tarball = response.read()
    except OSError as error:
        advice = "to use another registry, set npm_config_registry"
        raise RuntimeError(f"cannot fetch {package.name} from npm ({error}); {advice}") from None
    if f"sha512-{base64.b64encode(hashlib.sha512(tarball).digest()).decode()}" != package.integrity:
        raise RuntimeError(f"{package.name} {package.version} does not have its pinned hash")
    return tarball


def registry_for(project: Path) -> str | None:
    """Look where npm does: in the environment, the project's .npmrc, and then the user's.

    Failing those, npm is asked for its default, if it is installed.
    """
    environment = {name.lower(): value for name, value in os.environ.items()}
    if registry := environment.get("npm_config_registry"):
        return registry
    users = environment.get("npm_config_userconfig", "~/.npmrc")
    for path in project / ".npmrc", Path(users).expanduser():
        text = path.read_text("utf-8") if path.is_file() else ""
        if found := re.findall(r"""^\s*registry\s*=\s*["']?([^\s"']+)""", text, re.MULTILINE):
            return os.path.expandvars(found[-1])
    if npm := shutil.which("npm"):
        return subprocess.check_output([npm, "config", "get", "registry"], text=True).strip()
    return None
