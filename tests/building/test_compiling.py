"""Compiling kernels, and finding them again."""

import ctypes
import os
import re
import shutil
from pathlib import Path

import numpy as np
import pytest

import snugfit
from building import ROOT, kernels
from building.targets import this_machine
from snugfit.kernels.native import libraries, loading
from snugfit.kernels.native.loading import call_kernel


@pytest.fixture(scope="module")
def planted(tmp_path_factory):
    """A source tree with one module of kernels, and a function that compiles it."""
    folder = tmp_path_factory.mktemp("planted")
    source = Path(shutil.copy(Path(__file__).with_name("planted_kernel.py"), folder))

    def compiled():
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(kernels, "_SOURCE", folder)
            patch.setattr(kernels, "_CACHE", folder / "cache")
            patch.setenv("PYTHONPATH", str(folder))
            kernels.build_libraries(this_machine(), folder / "out", checks_bounds=True)
        return next((folder / "out").iterdir())

    return source, compiled


@pytest.mark.parametrize("name", ["set_element", "set_block"])
def test_an_index_out_of_range_is_caught(name, planted, monkeypatch):
    library = ctypes.CDLL(planted[1]())
    monkeypatch.setattr(loading, "_library", lambda: library)
    memory = np.zeros((3, 32), np.uint64)
    rows = memory[1:2]
    call_kernel(name, rows, 31)
    assert rows[0, 31]
    for at in (32, -1):
        with pytest.raises(snugfit.SnugfitError, match="this is a bug"):
            call_kernel(name, rows, at)
    assert not memory[[0, 2]].any()


def test_only_an_edit_compiles_again(planted, capsys):
    source, compiled = planted
    compiled()
    capsys.readouterr()
    compiled()
    assert not capsys.readouterr().err
    source.write_text(f"{source.read_text()}# edited\n")
    compiled()
    assert "lowering planted_kernel" in capsys.readouterr().err


def test_a_kernel_depends_on_what_it_imports():
    sources = kernels.sources_of("snugfit.kernels.cover.vector.kernel")
    assert {"snugfit.kernels.simd.item_sets", "snugfit.kernels.cover.vector.state"} < set(sources)
    assert "snugfit.kernels.cover.sparse.kernel" not in sources


def test_every_kernel_is_called_and_every_call_has_its_kernel():
    text = "".join(path.read_text() for path in (ROOT / "src").rglob("*.py"))
    declared = re.findall(r"^@kernel.*\ndef (\w+)", text, re.MULTILINE)
    called = re.findall(r'(?:_kernel\(\s*|__init__\(state, )"(\w+)"', text)
    assert sorted(declared) == sorted(set(called))


def test_arguments_of_another_type_never_reach_a_kernel():
    steps, pairs, ways = np.array([[0, 0, 0, 1]]), np.zeros((1, 2), np.uint32), np.ones(1, "u4")
    call_kernel("carry_ways", steps, pairs, ways.copy(), ways)
    assert ways[0] == 2
    with pytest.raises(snugfit.SnugfitError, match=r"not compiled for \(2D int32, 2D uint32"):
        call_kernel("carry_ways", steps.astype(np.int32), pairs, ways, ways)


@pytest.mark.parametrize(
    ("lacking", "built", "expected"),
    [
        ("", [128, 256, 512], 512),
        ("AVX512BW", [128, 256, 512], 256),
        ("AVX512F AVX2", [128, 256, 512], 128),
        ("", [256], 256),
        ("AVX512F", [512], None),
    ],
)
def test_the_widest_library_that_can_run_is_chosen(lacking, built, expected, tmp_path, monkeypatch):
    features = {name: name not in lacking.split() for name in libraries.__cpu_features__}
    monkeypatch.setattr(libraries, "__cpu_features__", features)
    monkeypatch.setattr(os, "environ", {"SNUGFIT_KERNELS": str(tmp_path)})
    for bits in built:
        libraries.library_for(bits).touch()
    if expected:
        assert libraries.vector_bits.__wrapped__() == expected
    else:
        with pytest.raises(snugfit.SnugfitError, match="not compiled for this processor"):
            libraries.vector_bits.__wrapped__()
