#!/usr/bin/env python3
"""Write the benchmarks' ratios into docs/performance.md, and draw docs/performance.svg.

Usage: publish_ratios.py main|second-cpu DEFAULT_TSV NATIVE_TSV HARDWARE

The two files are from builds with default flags and with -march=native. The second has the CPU's
rows only. The chart is drawn for the main section alone.
"""

import csv
import html
import re
import sys
from dataclasses import dataclass, replace
from pathlib import Path

DOCS = Path(__file__).resolve().parents[2] / "docs"
BEGIN = "<!-- begin {}: written by scripts/benchmark -->"
END = "<!-- end -->"

# The chart shows each of these works, done in that way, beside all of its peers.
CHARTED = [
    ("GPU: fill uniform float", "krng"), ("GPU: fill normal float", "krng"),
    ("GPU: fill normal double", "krng"), ("GPU: kernel, 3 double normals an item", "draw<3>"),
    ("CPU: kernel, 1 double an item", "parallel_for"),
    ("CPU: kernel, 3 double normals an item", "draws<3>"),
    ("CPU: fill uniform float", "krng"), ("CPU: fill normal float", "krng"),
]


@dataclass(frozen=True)
class Row:
    work: str
    contender: str
    rate: float
    peer: str
    peer_rate: float
    target: float
    default_ratio: float | None = None  # if the rest is from -march=native

    @property
    def ratio(self) -> float:
        return self.rate / self.peer_rate


def read(path: Path) -> list[Row]:
    with path.open(newline="") as file:
        lines = list(csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE))[1:]
    return [Row(w, c, float(r), p, float(q), float(t)) for w, c, r, p, q, t in lines]


def merged(default: list[Row], native: list[Row]) -> list[Row]:
    """The rows of both builds. Where both have one, the default build gives only its ratio."""
    works = {row.work for row in native}
    twins = [row for row in default if row.work in works]
    if [(r.work, r.contender) for r in twins] != [(r.work, r.contender) for r in native]:
        sys.exit("nothing written: the two builds did not measure the same rows")
    return [row for row in default if row.work not in works] + [
        replace(row, default_ratio=twin.ratio) for row, twin in zip(native, twins)
    ]


def text(words: str) -> str:
    """Markdown that shows the words as they are."""
    return re.sub(r"([\\`*_<>|\[\]&])", r"\\\1", words)


def figure(value: float) -> str:
    return f"{value:.0f}" if value >= 1000 else f"{value:#.3g}".rstrip(".")


def table(rows: list[Row], place: str) -> list[str]:
    has_both = rows[0].default_ratio is not None
    lines = ["| Work | krng by | Rate | Peer | Rate | Ratio |"
             + (" At default flags |" if has_both else "") + " Aim |",
             "|---|---|--:|---|--:|--:|" + ("--:|" if has_both else "") + "---|"]
    for row in rows:
        ratios = [row.ratio] if row.default_ratio is None else [row.ratio, row.default_ratio]
        aim = f"{row.target:.3g}" if row.target else ""
        cells = [text(row.work.split(": ", 1)[1]), text(row.contender), figure(row.rate),
                 text(row.peer.removeprefix(place + ": ")), figure(row.peer_rate),
                 *map(figure, ratios), aim + (" **missed**" if min(ratios) < row.target else "")]
        lines.append("| " + " | ".join(cells) + " |")
    return lines


def tables(rows: list[Row], hardware: str) -> str:
    lines = [f"Hardware: {text(hardware)}."]
    places = sorted({row.work.split(": ")[0] for row in rows}, key=lambda p: (p != "GPU", p))
    for place in places:
        if len(places) > 1:
            lines += ["", f"### {text(place)}"]
        lines += ["", *table([row for row in rows if row.work.startswith(place + ": ")], place)]
    return "\n".join(lines)


def chart(rows: list[Row], hardware: str) -> str:
    def label(x: float, y: int, words: str, attributes: str = "") -> str:
        return f'<text x="{x:.0f}" y="{y}" {attributes}>{html.escape(words)}</text>'

    parts = [label(10, 20, f"Billions of values a second. {hardware}.")]
    y = 28
    for work, contender in CHARTED:
        mine = [row for row in rows if (row.work, row.contender) == (work, contender)]
        if not mine:
            continue
        bars = [("krng", mine[0].rate)]
        bars += sorted({(row.peer, row.peer_rate) for row in mine}, key=lambda bar: -bar[1])
        y += 22
        title = work.replace("CPU", "One CPU core, -march=native")
        parts.append(label(10, y, title, 'font-weight="bold"'))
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
    if len(sys.argv) != 5:
        sys.exit(__doc__)
    section, default, native, hardware = sys.argv[1:]
    rows = merged(read(Path(default)), read(Path(native)))
    page = DOCS / "performance.md"
    before, begin, rest = page.read_text().partition(BEGIN.format(section))
    _, end, after = rest.partition(END)
    if not (rows and begin and end):
        sys.exit(f"nothing written: there are no ratios, or {page} lacks its markers")
    page.write_text(f"{before}{begin}\n{tables(rows, hardware)}\n{END}{after}")
    if section == "main":
        (DOCS / "performance.svg").write_text(chart(rows, hardware))


if __name__ == "__main__":
    main()
