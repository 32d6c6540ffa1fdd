"""Each set of vector instructions that this machine has gives the same answers."""

import json
import os
import subprocess
import sys

import pytest

from snugfit.kernels.compiling.processor import processor

TARGETS = {
    512: ("skylake-avx512", "+avx512f,+avx512vl,+avx512bw,+avx512dq,+avx2,+bmi2"),
    256: ("haswell", "+avx2,+bmi2"),
    128: ("generic", ""),
}
PROGRAM = """
import snugfit
from snugfit.kernels.compiling.processor import processor
box, soma = snugfit.load("solid-pentominoes-2x3x10"), snugfit.load("soma")
cube = snugfit.load("n-cube")
bits = processor().vector_bits
print([bits, box.count().total, len(list(soma.solutions())), cube.count().total])
"""


@pytest.mark.parametrize("bits", TARGETS)
def test_instruction_set(bits):
    name, features = TARGETS[bits]
    if missing := set(filter(None, features.split(","))) - set(processor().features.split(",")):
        pytest.skip(f"this processor lacks {sorted(missing)}")
    env = dict(os.environ)
    if bits != processor().vector_bits:  # whose kernels the other tests have compiled already
        env |= {"NUMBA_CPU_NAME": name, "NUMBA_CPU_FEATURES": features}
    output = subprocess.check_output([sys.executable, "-c", PROGRAM], env=env)
    assert json.loads(output) == [bits, 96, 240, 192]
