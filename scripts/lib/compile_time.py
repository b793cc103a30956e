#!/usr/bin/env python3
"""Print, as a row of the benchmarks' ratios, how fast krng's header compiles beside Kokkos' own.

Usage: compile_time.py BUILD_FOLDER
"""

import os
import resource
import subprocess
import sys
from pathlib import Path


def seconds(build: Path, name: str) -> float:
    """The processor time of one of the targets in perf_tests/CMakeLists.txt."""
    (build / f"perf_tests/include_{name}.cpp").touch()
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(["cmake", "--build", build, "--target", f"krng_include_{name}"], check=True,
                   stdout=sys.stderr, env={**os.environ, "CCACHE_DISABLE": "1"})
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    runs = [[seconds(Path(sys.argv[1]), name) for name in ("krng", "kokkos")] for _ in range(3)]
    ours, kokkos = (min(times) for times in zip(*runs))
    print("Compiler: an include", "krng.hpp", 1 / ours, "Kokkos_Core.hpp", 1 / kokkos, 1 / 1.2,
          sep="\t")


if __name__ == "__main__":
    main()
