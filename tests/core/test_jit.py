"""The cache of compiled kernels."""

import os
import subprocess
import sys

import pytest
from helpers import write

KERNEL = """
from pipeline.core.jit import kernel

@kernel
def double(number):
    return 2 * number

print(double(21), sum(double.stats.cache_hits.values()))
"""


@pytest.mark.parametrize(("suffix", "size"), [("nbi", 0), ("nbi", 60), ("nbc", 300)])
@pytest.mark.slow
def test_a_kernel_cache_that_is_cut_off_is_made_again(tmp_path, suffix, size):
    def answer_and_hits():
        command = [sys.executable, script]
        environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
        return subprocess.check_output(command, env=environment, text=True).split()

    script = write(tmp_path / "script.py", KERNEL)
    answer_and_hits()
    (cached,) = tmp_path.rglob(f"*.{suffix}")
    os.truncate(cached, size)
    assert [answer_and_hits(), answer_and_hits()] == [["42", "0"], ["42", "1"]]
