"""The package needs no Kokkos, and shares a process with an extension that has one."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

ALONE = """
import krng
assert krng.Source(1).normal(size=3).shape == (3,)
files = [line.rsplit("/", 1)[-1] for line in open("/proc/self/maps")]
assert any("_core" in file for file in files) and not any("kokkos" in file for file in files)
"""

BESIDE = """
import ctypes, sys
if sys.argv[2] == "krng first":
    import krng
extension = ctypes.CDLL(sys.argv[1], ctypes.RTLD_GLOBAL)
extension.start_kokkos()
import krng, numpy
krng.seed(42)
x = numpy.empty(100_001)
extension.fill_normal(ctypes.c_void_p(x.ctypes.data), ctypes.c_size_t(x.size))
assert krng.default_source().step() == 1
extension.stop_kokkos()
assert x.tobytes() == krng.Source(42).normal(0, 2, x.size).tobytes()
"""


@pytest.mark.skipif(not Path("/proc/self/maps").exists(), reason="it reads Linux's list of maps")
def test_no_kokkos_is_loaded():
    subprocess.run([sys.executable, "-c", ALONE], check=True)


@pytest.mark.skipif("KRNG_TEST_EXTENSION" not in os.environ, reason="it needs a shared Kokkos")
@pytest.mark.parametrize("order", ["krng first", "Kokkos first"])
def test_an_extension_draws_the_same_from_the_same_default_source(order):
    loader = os.environ["KRNG_TEST_LOADER"]
    launcher = [loader, "--library-path", os.path.dirname(loader)] if loader else []
    extension = os.environ["KRNG_TEST_EXTENSION"]
    subprocess.run([*launcher, sys.executable, "-c", BESIDE, extension, order], check=True)
