"""Compiling kernels once, keeping them, and doing without them."""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest
from running import COMMAND, spawn

import snugfit
from snugfit.kernels.compiling import cache

# The smallest kernel there is.
PROGRAM = """
import logging, sys
import numpy as np
from snugfit.icosoku.search.count import _KERNELS
logging.basicConfig()
arguments = np.array([[0, 0, 0, 1]]), np.zeros((1, 2), np.uint32), np.array([5]), np.array([2])
_KERNELS.load(carry=arguments)["carry"](*arguments)
print(arguments[-1][0], "numba" in sys.modules)
"""


def keeping_in(folder, **more):
    return os.environ | {"SNUGFIT_CACHE": str(folder)} | more


def compiles(folder, **more):
    environment = keeping_in(folder, **more)
    done = subprocess.run(
        [sys.executable, "-c", PROGRAM], env=environment, capture_output=True, text=True
    )
    assert done.stdout == "7 False\n", done.stderr
    return "compiling" in done.stderr


def test_damage_costs_one_compile(tmp_path):
    assert compiles(tmp_path)
    assert not compiles(tmp_path)
    (kept,) = tmp_path.iterdir()
    whole = kept.read_bytes()
    for damaged in (b"", whole[:200] + bytes(50) + whole[250:-1]):
        kept.write_bytes(damaged)
        assert compiles(tmp_path)
    assert not compiles(tmp_path)


def test_a_folder_that_cannot_be_made_costs_a_compile(tmp_path):
    (tmp_path / "file").touch()
    assert compiles(tmp_path / "file/cache")


def test_an_edit_recompiles_only_the_kernels_that_use_it(tmp_path):
    copy = shutil.copytree(Path(snugfit.__file__).parent, tmp_path / "source/snugfit")

    def compiles_after_editing(path):
        with (copy / path).open("a") as source:
            source.write("# edited\n")
        return compiles(tmp_path / "cache", PYTHONPATH=str(copy.parent))

    assert compiles_after_editing("core/results.py")
    assert not compiles_after_editing("kernels/cover/vector/kernel.py")
    assert compiles_after_editing("icosoku/search/count_kernel.py")


def test_a_kernel_depends_on_what_it_imports():
    sources = cache.sources_of("snugfit.kernels.cover.vector.kernel")
    assert {"snugfit.kernels.simd.item_sets", "snugfit.kernels.cover.vector.state"} < set(sources)
    assert "snugfit.kernels.cover.sparse.kernel" not in sources


@pytest.mark.parametrize(
    ("command", "puzzle", "says"),
    [("count", "2 L4 in 4x2", "2 in total"), ("count", "soma", "11,520"), ("solve", "soma", "V")],
)
def test_a_small_puzzle_compiles_nothing(tmp_path, command, puzzle, says):
    output = subprocess.check_output([*COMMAND, command, puzzle], env=keeping_in(tmp_path))
    assert says in output.decode()
    assert not list(tmp_path.iterdir())


def test_the_time_limit_holds_while_compiling(tmp_path):
    with spawn("count", "bedlam", "--minutes", 0.03, env=keeping_in(tmp_path)) as process:
        output, _ = process.communicate()
    assert process.returncode == 3
    assert "stopped" in output.lower()
    assert not list(tmp_path.iterdir())


def test_ctrl_c_ends_the_compiler_too(tmp_path):
    with spawn("count", "bedlam", env=keeping_in(tmp_path)) as process:
        assert "compiling" in process.stderr.readline()
        while not (compilers := psutil.Process(process.pid).children()):
            assert process.poll() is None
        process.send_signal(signal.SIGINT)
        assert process.wait() == 130
    psutil.wait_procs(compilers, timeout=1)
    assert all(not each.is_running() or each.status() == "zombie" for each in compilers)
    assert not list(tmp_path.iterdir())
