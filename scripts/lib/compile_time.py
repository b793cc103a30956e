#!/usr/bin/env python3
"""Print, as a row of the benchmarks' ratios, how fast krng's header compiles beside Kokkos' own.

Usage: compile_time.py BUILD_FOLDER. The compiler and flags are those of the benchmarks.
"""

import json
import resource
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path


def seconds(entry: dict[str, str], header: str, folder: Path) -> float:
    source = folder / "include.cpp"
    source.write_text(f"#include <{header}>\n")
    command = [str(source) if word == entry["file"] else word
               for word in shlex.split(entry["command"]) if Path(word).name != "ccache"]
    command[command.index("-o") + 1] = str(folder / "include.o")
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, cwd=entry["directory"], check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    entries = json.loads((Path(sys.argv[1]) / "compile_commands.json").read_text())
    entry = next(entry for entry in entries if entry["file"].endswith("perf_tests/harness.cpp"))
    with tempfile.TemporaryDirectory() as folder:
        runs = [[seconds(entry, header, Path(folder))
                 for header in ("krng/krng.hpp", "Kokkos_Core.hpp")] for _ in range(3)]
    ours, kokkos = (min(times) for times in zip(*runs))
    print("Compiler: an include", "krng.hpp", 1 / ours, "Kokkos_Core.hpp", 1 / kokkos, 1 / 1.2,
          sep="\t")


if __name__ == "__main__":
    main()
