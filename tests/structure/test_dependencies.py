"""One short use of each dependency. `make lowest-check` runs these on the lowest versions."""

import re
import subprocess
import sys
from urllib.request import ProxyHandler, build_opener

import pytest
from distributed import Client

import snugfit
from snugfit.fabricate.voxels import cubes_of_mesh

COMMAND = [sys.executable, "-m", "snugfit"]


def test_the_command():
    assert "solve" in subprocess.check_output([*COMMAND, "--help"], text=True)
    assert "--minutes" in subprocess.check_output([*COMMAND, "solve", "--help"], text=True)
    assert subprocess.check_output([*COMMAND, "hooks"], text=True).split()[-1] == "1620"
    assert subprocess.run([*COMMAND, "solve"], capture_output=True).returncode == 2


def test_a_kernel():
    assert snugfit.load("pentominoes-3x20").count().total == 8


def test_toml_with_odd_letters():
    puzzle = snugfit.Packing("#.\n##", {"L": "L3"}, title='a\x1b\x9b"\\\u00e9')
    assert snugfit.loads(puzzle.dumps("toml")).title == puzzle.title


@pytest.mark.parametrize(
    ("format", "start"),
    [("png", b"\x89PNG"), ("pdf", b"%PDF"), ("stl", b"\0"), ("3mf", b"PK"), ("glb", b"glTF")],
)
def test_pictures_and_meshes(format, start):
    assert snugfit.load("2 L3 in 3x2").solve().dumps(format).startswith(start)


def test_outlines_for_a_laser():
    assert b'stroke="#0000ff"' in snugfit.load("calendar").dumps("laser")


@pytest.mark.parametrize("format", ["stl", "3mf", "glb"])
def test_reading_a_mesh(format, tmp_path):
    snugfit.Packing("2x2x2", {"A": "2x2x2"}).solve().save(path := tmp_path / f"block.{format}")
    assert len(cubes_of_mesh(path, 2)) == 8


def test_a_cluster():
    local = {"host": "127.0.0.1", "protocol": "tcp://", "dashboard_address": "127.0.0.1:0"}
    with Client(processes=False, n_workers=1, set_as_default=False, **local) as client:
        assert snugfit.load("pentominoes-3x20").count(cluster=client).total == 8


def test_the_page():
    command = [*COMMAND, "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().split()[-1]
            fetch = build_opener(ProxyHandler({})).open
            page = fetch(address, timeout=60).read().decode()
            vue, three = re.findall(r'"\./(libraries/.*?)"', page)
            assert b"Vue" in fetch(address + vue, timeout=60).read()
            assert b"WebGLRenderer" in fetch(address + three, timeout=60).read()
        finally:
            server.kill()
