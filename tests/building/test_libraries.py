"""Fetching Vue and three.js, with a folder for its registry."""

import base64
import hashlib
import json
import os
import tarfile

import pytest

from building import ROOT, libraries


def test_only_the_pinned_tarball_is_unpacked_and_only_once(tmp_path, monkeypatch):
    monkeypatch.setattr(libraries, "ROOT", tmp_path)
    tarball, folder = tmp_path / "tiny/-/tiny-1.0.tgz", tmp_path / "out/tiny"
    tarball.parent.mkdir(parents=True)
    with tarfile.open(tarball, "w:gz") as archive:
        archive.add(__file__, "package/dist/tiny.js")
        archive.add(__file__, "package/unwanted.js")
    digest = base64.b64encode(hashlib.sha512(tarball.read_bytes()).digest()).decode()
    package = libraries.Package("tiny", "1.0", f"sha512-{digest}", ("dist/tiny.js",), "out/tiny")

    with pytest.raises(RuntimeError, match="pinned hash"):
        libraries.install(package._replace(integrity="sha512-other"), tmp_path.as_uri())
    assert not folder.exists()
    libraries.install(package, tmp_path.as_uri())
    assert {path.name for path in folder.iterdir()} == {"tiny.js", "source.txt"}
    versions = [package, package._replace(version="2.0")]
    assert [each.version for each in libraries.missing_packages(versions)] == ["2.0"]
    with pytest.raises(RuntimeError, match="set npm_config_registry"):
        libraries.install(package._replace(version="2.0"), tmp_path.as_uri())


def test_the_registry_is_the_one_that_npm_would_use(tmp_path, monkeypatch):
    monkeypatch.setattr(libraries, "ROOT", tmp_path)
    monkeypatch.setattr(os, "environ", {"NPM_CONFIG_USERCONFIG": str(tmp_path / "users")})
    monkeypatch.setattr(libraries.shutil, "which", lambda _: None)
    assert libraries.registry_of_machine() is None
    assert len(libraries.requirements()) == 1
    (tmp_path / "users").write_text('; registry=old\n@scope:registry=no\nregistry = "users"\n')
    assert libraries.registry_of_machine() == "users"
    assert libraries.requirements() == []
    (tmp_path / ".npmrc").write_text("registry=projects")
    assert libraries.registry_of_machine() == "projects"
    monkeypatch.setenv("npm_config_registry", "variable")
    assert libraries.registry_of_machine() == "variable"


def test_the_scripts_are_checked_against_the_versions_that_ship():
    checked = json.loads((ROOT / "package.json").read_text())["devDependencies"]
    assert [each.version for each in libraries.PACKAGES[:2]] == [
        checked["vue"],
        checked["@types/three"],
    ]
