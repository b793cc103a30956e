#!/usr/bin/env python3
"""Join the ratios from two builds of krng_perf into one table, and write it as CSV.

Usage: write_ratios.py DEFAULT_TSV NATIVE_TSV OUTPUT_CSV CPU_NAME [GPU_NAME]

The first build has default flags and all rows. The second has -march=native and the CPU's rows.
docs/performance.md describes the columns.
"""

import csv
import sys
from pathlib import Path

Row = dict[str, str]


def read(path: str) -> list[Row]:
    with open(path, newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def ratio(row: Row) -> float:
    return float(row["rate"]) / float(row["peer_rate"])


def figure(value: float | str) -> str:
    return f"{float(value):.4g}"


def joined(default: Row, native: Row | None, hardware: dict[str, str]) -> Row:
    """One row of the table. Where both builds have it, the default build gives only its ratio."""
    row = native or default
    place, work = row["work"].split(": ", 1)
    aim = float(row["target"])
    return {
        "place": place,
        "work": work,
        "krng_by": row["contender"],
        "rate": figure(row["rate"]),
        "peer": row["peer"].removeprefix(f"{place}: "),
        "peer_rate": figure(row["peer_rate"]),
        "ratio": figure(ratio(row)),
        "ratio_at_default_flags": figure(ratio(default)) if native else "",
        "aim": figure(aim) if aim else "",
        "aim_met": "" if not aim else "yes" if min(ratio(row), ratio(default)) >= aim else "no",
        "hardware": hardware.get(place, hardware["CPU"]),
    }


def main() -> None:
    if len(sys.argv) not in (5, 6):
        sys.exit(__doc__)
    default, native = read(sys.argv[1]), read(sys.argv[2])
    hardware = dict(zip(("CPU", "GPU"), sys.argv[4:]))
    on_cpu = [row for row in default if row["work"].startswith("CPU: ")]
    names = [[(row["work"], row["contender"]) for row in rows] for rows in (on_cpu, native)]
    if not on_cpu or names[0] != names[1]:
        sys.exit("nothing written: the two builds did not measure the same rows")
    table = [joined(*pair, hardware) for pair in zip(on_cpu, native)]
    table += [joined(row, None, hardware) for row in default if row not in on_cpu]
    table.sort(key=lambda row: row["place"] != "GPU")
    with Path(sys.argv[3]).open("w", newline="") as file:
        writer = csv.DictWriter(file, list(table[0]), lineterminator="\n")
        writer.writeheader()
        writer.writerows(table)


if __name__ == "__main__":
    main()
