#!/usr/bin/env python3
"""Print, as rows of the benchmarks' ratios, how fast krng compiles beside Kokkos' own header.

Usage: compile_time.py BUILD_FOLDER
"""

import os
import resource
import subprocess
import sys
from pathlib import Path

KRNG = "#include <krng/krng.hpp>\n"
KOKKOS = "#include <Kokkos_Core.hpp>\n"

FILLS = {
    "float": ["Uniform<float>{}", "Normal<float>{}", "Cauchy<float>{}", "Gumbel<float>{}",
              "Beta<float>{2, 3}", "VonMises<float>{0, 2}"],
    "double": ["Uniform<>{}", "Normal<>{}", "Exponential<>{}", "LogNormal<>{}", "Laplace<>{}",
               "Weibull<>{1.5}", "Gamma<>{2.5}", "StudentT<>{5}", "TruncatedNormal<>{0, 1, -1, 2}"],
    "int": ["UniformInt<int>{0, 99}", "Bernoulli{0.3}", "Geometric<int>{0.2}", "Poisson<int>{30}",
            "Binomial<int>{100, 0.3}"],
}


def fills() -> str:
    """A file that fills a vector from each distribution."""
    text = KRNG
    for element, laws in FILLS.items():
        calls = "".join(f"  krng::fill(view, krng::{law});\n" for law in laws)
        text += f"void fills(const Kokkos::View<{element}*>& view) {{\n{calls}}}\n"
    return text


def seconds(build: Path, source: str) -> float:
    """The processor time that the build folder's compiler takes for this source."""
    (build / "perf_tests/users_file.cpp").write_text(source)
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(["cmake", "--build", build, "--target", "krng_users_file"], check=True,
                   stdout=sys.stderr, env={**os.environ, "CCACHE_DISABLE": "1"})
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    kokkos, ours, filling = (seconds(Path(sys.argv[1]), text) for text in (KOKKOS, KRNG, fills()))
    print("Compiler: an include", "krng.hpp", 1 / ours, "Kokkos_Core.hpp", 1 / kokkos, 1 / 1.2,
          sep="\t")
    print(f"Compiler: {sum(map(len, FILLS.values()))} fills", "krng.hpp", 1 / filling,
          "Kokkos_Core.hpp", 1 / kokkos, 0, sep="\t")


if __name__ == "__main__":
    main()
