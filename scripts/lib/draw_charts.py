#!/usr/bin/env python3
"""Draw docs/performance.svg and docs/performance_ratios.svg from docs/performance.csv."""

import csv
import re
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.figure import Figure

DOCS = Path(__file__).resolve().parents[2] / "docs"
BLUE, GREY, RED = "#1565c0", "#b0b7bd", "#c62828"
Row = dict[str, str]

# The first chart shows each of these works, done in that way, beside all of its peers.
HEADLINES = {
    "GPU": [("fill uniform float", "krng"), ("fill normal double", "krng"),
            ("kernel, 3 double normals an item", "draw<3>")],
    "CPU": [("fill normal float", "krng"), ("kernel, 1 double an item", "parallel_for"),
            ("kernel, 3 double normals an item", "draws<3>")],
}

# The second has a line for each of these: its place, its label, and a pattern for the peer's name.
PEERS = [
    ("GPU", "cuRAND", "cuRAND"), ("GPU", "rocRAND", "rocRAND"), ("GPU", "Kokkos' pools", "Kokkos"),
    ("GPU", "PyTorch", "PyTorch"), ("CPU", "Kokkos' pools", "Kokkos"),
    ("CPU", "NumPy and SciPy", "NumPy|SciPy"), ("CPU", "MKL", "MKL"),
    ("CPU", "<random>, one call at a time", "std with"),
]


def draw_bars(axes: Any, rows: list[Row]) -> None:
    peers = sorted({(float(row["peer_rate"]), row["peer"]) for row in rows}, reverse=True)
    call = rows[0]["krng_by"]
    ours = (float(rows[0]["rate"]), call if call == "krng" else f"krng::{call}")
    rates, names = zip(ours, *peers)
    bars = axes.barh(range(len(names)), rates, tick_label=names, color=[BLUE] + [GREY] * len(peers))
    axes.bar_label(bars, fmt="%.3g", padding=3)
    axes.set(xticks=[], ylim=(3.5, -0.5), xlim=(0, 1.2 * max(rates)), frame_on=False)
    axes.tick_params(length=0)
    axes.set_title(rows[0]["work"], loc="left", fontsize="medium", fontweight="bold")


def headlines(table: list[Row]) -> Figure:
    figure = Figure(figsize=(9, 3.6), layout="constrained")
    for half, (place, works) in zip(figure.subfigures(1, 2), HEADLINES.items()):
        for axes, work in zip(half.subplots(len(works)), works):
            rows = [r for r in table if r["place"] == place and (r["work"], r["krng_by"]) == work]
            if not rows:
                axes.set_axis_off()
                continue
            draw_bars(axes, rows)
            where = "One CPU core, -march=native" if place == "CPU" else rows[0]["hardware"]
            half.suptitle(f"{where}: billions of values a second", fontsize="medium")
    return figure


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
