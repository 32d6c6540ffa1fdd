"""The build hook that fetches Vue and three.js, with a folder for its registry."""

import base64
import hashlib
import json
import os
import runpy
import sys
import tarfile
from pathlib import Path
from types import SimpleNamespace

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture
def hook(monkeypatch):
    """Hatchling is installed only while the package is built."""
    interface = SimpleNamespace(BuildHookInterface=object)
    monkeypatch.setitem(sys.modules, "hatchling.builders.hooks.plugin.interface", interface)
    return SimpleNamespace(**runpy.run_path(ROOT / "hatch_build.py"))


def test_only_the_pinned_tarball_is_unpacked_and_only_once(hook, tmp_path):
    tarball, folder = tmp_path / "tiny/-/tiny-1.0.tgz", tmp_path / "out"
    tarball.parent.mkdir(parents=True)
    with tarfile.open(tarball, "w:gz") as archive:
        archive.add(__file__, "package/dist/tiny.js")
        archive.add(__file__, "package/unwanted.js")
    digest = base64.b64encode(hashlib.sha512(tarball.read_bytes()).digest()).decode()
    package = hook.Package("tiny", "1.0", f"sha512-{digest}", ("dist/tiny.js",))

    with pytest.raises(RuntimeError, match="pinned hash"):
        hook.install(package._replace(integrity="sha512-other"), folder, tmp_path.as_uri())
    assert not folder.exists()
    hook.install(package, folder, tmp_path.as_uri())
    assert {path.name for path in folder.iterdir()} == {"tiny.js", "source.txt"}
    tarball.unlink()
    hook.install(package, folder, tmp_path.as_uri())
    with pytest.raises(RuntimeError, match="set npm_config_registry"):
        hook.install(package._replace(version="2.0"), folder, tmp_path.as_uri())


def test_the_registry_is_the_one_that_npm_would_use(hook, tmp_path, monkeypatch):
    monkeypatch.setattr(os, "environ", {"NPM_CONFIG_USERCONFIG": str(tmp_path / "users")})
    monkeypatch.setattr(hook.shutil, "which", lambda _: None)
    assert hook.registry_for(tmp_path) is None
    (tmp_path / "users").write_text('; registry=old\n@scope:registry=no\nregistry = "users"\n')
    assert hook.registry_for(tmp_path) == "users"
    (tmp_path / ".npmrc").write_text("registry=projects")
    assert hook.registry_for(tmp_path) == "projects"
    monkeypatch.setenv("npm_config_registry", "variable")
    assert hook.registry_for(tmp_path) == "variable"


def test_the_scripts_are_checked_against_the_versions_that_ship(hook):
    checked = json.loads((ROOT / "package.json").read_text())["devDependencies"]
    assert [each.version for each in hook.PACKAGES] == [checked["vue"], checked["@types/three"]]
