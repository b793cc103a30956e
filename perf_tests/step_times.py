#!/usr/bin/env python3
"""Print, as rows of the benchmarks' ratios, the rate of a whole step of the examples pic and dsmc.

The peer is the same program on Kokkos' pool, with plain sums and unsorted lists.

Usage: step_times.py BUILD_FOLDER PLACE...
"""

import os
import re
import statistics
import subprocess
import sys
from pathlib import Path

PARTICLES_A_CELL = 20  # per_cell in both examples
RUNS = 3
AIM = 1 / 1.15  # a reproducible step should take at most 15% longer
# Each size is a number of cells and a number of the host's threads, where None means all.
SIZES: dict[str, list[tuple[int, int | None]]] = {
    "CPU": [(4096, 1), (32768, None)],
    "GPU": [(32768, None), (524288, None)],
}


def rate(program: str, cells: int, threads: int | None) -> float:
    """In 10^9 particles a second."""
    environment = os.environ | ({"OMP_NUM_THREADS": str(threads)} if threads else {})
    output = subprocess.check_output([program, "--cells", str(cells)], env=environment, text=True)
    milliseconds, = re.findall(r"(\S+) ms a step", output)
    return cells * PARTICLES_A_CELL / float(milliseconds) / 1e6


def main() -> None:
    for place in sys.argv[2:]:
        for program in sorted(Path(sys.argv[1], "perf_tests").glob(f"krng_step_*_{place}")):
            for cells, threads in SIZES[place]:
                # The two programs take turns, so that a busy spell slows both.
                runs = [[rate(f"{program}{way}", cells, threads) for way in ("", "_ordinary")]
                        for _ in range(RUNS)]
                ours, theirs = map(statistics.median, zip(*runs))
                work = f"step of {program.name.split('_')[2]}, {cells} cells"
                if place == "CPU" and not threads:
                    work += ", all threads"
                print(f"{place}: {work}", "reproducible", ours, "Kokkos' pool and plain sums",
                      theirs, AIM, sep="\t")


if __name__ == "__main__":
    main()
