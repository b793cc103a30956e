"""Draw docs/distributions.png: the first case of each sampler against its law. Needs Matplotlib.

Usage: histograms.py PATH_OF_KRNG_DRAWS
"""

import sys
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from draws import Draws
from suite import CASES

SHEET = Path(__file__).resolve().parents[3] / "docs/distributions.png"
COLUMNS = 6
# Where the first case is too extreme to show anything.
PREFERRED = {"gamma": "2.5,1", "log_gamma": "0.001,1", "chi_squared": "3", "student_t": "5",
             "von_mises": "0,1", "poisson": "5", "binomial": "20,0.9", "geometric": "0.2",
             "tabulated_poisson": "30", "on_sphere": "z", "in_disc": "radius", "in_ball": "radius",
             "power_law": "-1,1,2", "henyey_greenstein": "-0.3"}


def panel(axes, case, values):
    low, high = np.quantile(values, [0.03, 0.97] if case.name == "cauchy" else [0.001, 0.999])
    whole = values.dtype.kind != "f"
    edges = np.arange(low - 1, high + 1) if whole else np.linspace(low, high, 61)
    counts = np.diff(np.searchsorted(np.sort(values), edges, side="right"))
    edges_shown = edges + (0.5 if whole else 0)
    axes.stairs(counts / len(values), edges_shown, fill=True, color="#90caf9")
    axes.plot((edges_shown[1:] + edges_shown[:-1]) / 2, np.diff(case.law.cdf(edges)),
              "." if whole else "-", color="black", linewidth=0.9, markersize=3)
    axes.set_title(f"{case.name}({case.arguments}) {case.note}", fontsize=8)
    axes.set_yticks([])
    axes.tick_params(labelsize=7)


def main():
    chosen = {}
    for case in CASES:
        if PREFERRED.get(case.name, case.note) in (case.arguments, case.note):
            chosen.setdefault(case.name, case)
    rows = -(-len(chosen) // COLUMNS)
    figure = Figure(figsize=(2.1 * COLUMNS, 1.35 * rows), layout="constrained")
    with Draws(sys.argv[1]) as draws:
        for place, case in enumerate(chosen.values(), start=1):
            panel(figure.add_subplot(rows, COLUMNS, place), case, case.sample(draws))
    figure.savefig(SHEET, dpi=90, metadata={"Software": None})


if __name__ == "__main__":
    main()
