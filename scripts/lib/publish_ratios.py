#!/usr/bin/env python3
"""Write the benchmarks' ratios into docs/performance.md, and draw docs/performance.svg.

Usage: publish_ratios.py RATIOS_TSV HARDWARE
"""

import csv
import html
import re
import sys
from dataclasses import dataclass
from pathlib import Path

DOCS = Path(__file__).resolve().parents[2] / "docs"
BEGIN = "<!-- begin: written by scripts/benchmark -->"
END = "<!-- end -->"

# The chart shows these, each beside all of its peers.
CHARTED = [
    "GPU: fill uniform float", "GPU: fill normal float", "GPU: fill normal double",
    "GPU: kernel, 3 double normals an item", "CPU: fill uniform float", "CPU: fill normal float",
    "CPU: kernel, 3 double normals an item",
]


@dataclass(frozen=True)
class Row:
    work: str
    contender: str
    rate: float
    peer: str
    peer_rate: float
    target: float


def read(path: Path) -> list[Row]:
    with path.open(newline="") as file:
        lines = list(csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE))[1:]
    return [Row(w, c, float(r), p, float(q), float(t)) for w, c, r, p, q, t in lines]


def text(words: str) -> str:
    """Markdown that shows the words as they are."""
    return re.sub(r"([\\`*_<>|\[\]&])", r"\\\1", words)


def figure(value: float) -> str:
    return f"{value:.0f}" if value >= 1000 else f"{value:#.3g}".rstrip(".")


def tables(rows: list[Row], hardware: str) -> str:
    lines = [f"Hardware: {text(hardware)}."]
    for place in sorted({row.work.split(": ")[0] for row in rows}, key=lambda p: (p != "GPU", p)):
        lines += ["", f"### {text(place)}", "",
                  "| Work | krng by | Rate | Peer | Rate | Ratio | Aim |",
                  "|---|---|--:|---|--:|--:|---|"]
        for row in rows:
            if not row.work.startswith(place + ": "):
                continue
            ratio = row.rate / row.peer_rate
            aim = f"{row.target:.3g}" if row.target else ""
            cells = [text(row.work.split(": ", 1)[1]), text(row.contender), figure(row.rate),
                     text(row.peer.removeprefix(place + ": ")), figure(row.peer_rate),
                     figure(ratio), aim + (" **missed**" if ratio < row.target else "")]
            lines.append("| " + " | ".join(cells) + " |")
    return "\n".join(lines)


def chart(rows: list[Row], hardware: str) -> str:
    def label(x: float, y: int, words: str, attributes: str = "") -> str:
        return f'<text x="{x:.0f}" y="{y}" {attributes}>{html.escape(words)}</text>'

    parts = [label(10, 20, f"Billions of values a second. {hardware}.")]
    y = 28
    for work in CHARTED:
        mine = [row for row in rows if row.work == work]
        if not mine:
            continue
        bars = [("krng", mine[0].rate)]
        bars += sorted({(row.peer, row.peer_rate) for row in mine}, key=lambda bar: -bar[1])
        y += 22
        parts.append(label(10, y, work.replace("CPU", "One CPU core"), 'font-weight="bold"'))
        for name, rate in bars:
            y += 17
            width = 440 * rate / max(bar[1] for bar in bars)
            colour = "#1565c0" if name == "krng" else "#b0b7bd"
            parts += [label(190, y, name, 'text-anchor="end"'),
                      f'<rect x="198" y="{y - 11}" width="{width:.1f}" height="13" '
                      f'fill="{colour}"/>',
                      label(204 + width, y, figure(rate))]
    return (f'<svg xmlns="http://www.w3.org/2000/svg" width="700" height="{y + 14}" '
            'font-family="sans-serif" font-size="12">\n'
            '<rect width="100%" height="100%" fill="white"/>\n' + "\n".join(parts) + "\n</svg>\n")


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    rows, hardware = read(Path(sys.argv[1])), sys.argv[2]
    page = DOCS / "performance.md"
    before, begin, rest = page.read_text().partition(BEGIN)
    _, end, after = rest.partition(END)
    if not (rows and begin and end):
        sys.exit(f"nothing written: there are no ratios, or {page} lacks its markers")
    page.write_text(f"{before}{BEGIN}\n{tables(rows, hardware)}\n{END}{after}")
    (DOCS / "performance.svg").write_text(chart(rows, hardware))


if __name__ == "__main__":
    main()
