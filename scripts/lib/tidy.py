"""Runs clang-tidy on C++ sources, a folder at a time. Called by scripts/lint."""

import argparse
import sys
import tempfile
from pathlib import Path

import units
from gpu_compilers import KOKKOS_HEADERS, ROCM, hip_flags

# Joining files puts main() into a namespace, and one file's macros before the next one's.
WARNINGS = ["-Wall", "-Wextra", "-Wno-return-type", "-Wno-macro-redefined"]


def command(unit: units.Unit) -> list[str]:
    tidy = ["clang-tidy-19", "--quiet", f"--config-file={units.ROOT / '.clang-tidy'}"]
    return [*tidy, str(unit.path), "--", "-std=c++17", *WARNINGS, *unit.flags]


def hip_model_unit(path: Path) -> units.Unit:
    """Returns a file of the model of an AMD GPU, with the flags that check_hip.py gives it."""
    flags = ["-D__HIP_PLATFORM_AMD__", f"-isystem{ROCM}/usr/include"]
    if "#include <Kokkos_" in path.read_text():
        flags = [*hip_flags("gfx90a"), "--cuda-host-only", "-nogpulib", f"-isystem{KOKKOS_HEADERS}"]
        flags += [f"-I{units.ROOT / folder}" for folder in ("include", "tools")]
    return units.alone(units.Source(path, tuple(flags)))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a configured build folder")
    parser.add_argument("files", type=Path, nargs="+", help="the .cpp files to check")
    arguments = parser.parse_args()

    known = units.read_sources(arguments.build)
    # Files that this build does not compile get the flags of a test.
    fallback = known[units.ROOT / "unit_tests/main.cpp"][0].flags
    fallback += (f"-I{units.ROOT / 'include'}",)
    model = [file.resolve() for file in arguments.files if file.parent.name == "hip_model"]
    paths = [file.resolve() for file in arguments.files if file.resolve() not in model]
    sources = [each for path in paths for each in known.get(path, [units.Source(path, fallback)])]
    with tempfile.TemporaryDirectory() as scratch:
        joined = [*units.join(sources, Path(scratch)), *map(hip_model_unit, model)]
        passed = units.check_all(joined, command, lambda text: "clang-diagnostic-error" in text)
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
