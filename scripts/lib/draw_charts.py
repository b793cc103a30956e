#!/usr/bin/env python3
"""Draw docs/performance.svg and docs/performance_ratios.svg from docs/performance.csv."""

import csv
import re
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.figure import Figure

DOCS = Path(__file__).resolve().parents[2] / "docs"
BLUE, RED = "#1565c0", "#c62828"
Row = dict[str, str]

# The first chart sets each of these beside Kokkos' pool: its label, a pattern for the work, and the
# way in which krng does it.
HEADLINES = [
    ("Langevin kick, by_id with draws<3>", "Langevin", "by_id with draws<3>"),
    ("Langevin kick, in a plain kernel", "Langevin", "single calls"),
    ("Path of 252 normals, by variates", "path, 252 double", "variates"),
    ("Noise for 32 pairs, by pair_variates", "pairs.* 32 ", "pair_variates"),
    ("Collision of 5 uniforms, by_id", "collision, 5 ", "by_id"),
    ("The same, pool.acquire in a plain kernel", "collision, 5 ", "pool.acquire(i)"),
    ("Reproducible step of PIC", r"step of pic, (4096|524288) ", "reproducible"),
    ("Reproducible step of DSMC", r"step of dsmc, (4096|524288) ", "reproducible"),
]

# The second has a line for each of these: its place, its label, and a pattern for the peer's name.
PEERS = [
    ("GPU", "cuRAND", "cuRAND"), ("GPU", "rocRAND", "rocRAND"), ("GPU", "Kokkos' pools", "Kokkos"),
    ("GPU", "PyTorch", "PyTorch"), ("CPU", "Kokkos' pools", "Kokkos"),
    ("CPU", "NumPy and SciPy", "NumPy|SciPy"), ("CPU", "MKL", "MKL"),
    ("CPU", "<random>, one call at a time", "std with"),
]


def headlines(table: list[Row]) -> Figure:
    bars = [(label, row) for label, work, way in HEADLINES for row in table
            if re.match(work, row["work"]) and row["krng_by"] == way
            and row["peer"].startswith("Kokkos")]
    labels = list(dict.fromkeys(label for label, _ in bars))
    figure = Figure(figsize=(9, 2.8), layout="constrained")
    gpu, cpu = figure.subplots(1, 2, sharex=True, sharey=True)
    for label, row in bars:
        axes, title = (gpu, row["hardware"]) if row["place"] == "GPU" else (cpu, "One CPU core")
        draw_bar(axes, labels.index(label), float(row["ratio"]))
        axes.set_title(title, fontsize="medium")
    for axes in (gpu, cpu):
        axes.axvline(1, color="black", linewidth=0.8)
        axes.set(xscale="log", xlim=(0.3, 20), frame_on=False, ylim=(len(labels) - 0.5, -0.5),
                 yticks=range(len(labels)), yticklabels=labels)
        axes.tick_params(which="both", length=0, labelbottom=False)
    figure.supxlabel("krng's rate over that of the same code on Kokkos' pool", fontsize="medium")
    return figure


def draw_bar(axes: Any, line: int, ratio: float) -> None:
    bar = axes.barh(line, ratio - 1, left=1, color=BLUE if ratio >= 1 else RED)
    axes.bar_label(bar, labels=[f"{ratio:#.2g}".rstrip(".")], padding=3)


def ratios(table: list[Row]) -> Figure:
    figure = Figure(figsize=(9, 2.6), layout="constrained")
    axes = figure.subplots()
    labels: list[str] = []
    for place, label, pattern in PEERS:
        found = [float(row["ratio"]) for row in table
                 if row["place"] == place and re.match(pattern, row["peer"])]
        if found:
            axes.scatter(found, [len(labels)] * len(found), alpha=0.5, linewidths=0,
                         color=[BLUE if ratio >= 1 else RED for ratio in found])
            labels.append(f"{place}: {label}")
    axes.axvline(1, color="black", linewidth=0.8)
    axes.set(xscale="log", yticks=range(len(labels)), yticklabels=labels,
             ylim=(len(labels) - 0.5, -0.5),
             xlabel="krng's rate over the peer's, with one dot for each row of the table")
    axes.xaxis.set_major_formatter("{x:g}")
    return figure


def main() -> None:
    with (DOCS / "performance.csv").open(newline="") as file:
        table = list(csv.DictReader(file))
    # With these settings the same table always gives the same files.
    matplotlib.rcParams.update({"font.size": 9, "svg.fonttype": "none", "svg.hashsalt": "krng"})
    for name, chart in (("performance", headlines), ("performance_ratios", ratios)):
        chart(table).savefig(DOCS / f"{name}.svg", metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    main()
