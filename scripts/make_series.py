#!/usr/bin/env python3
"""Write include/krng/math/detail/series.hpp: minimax polynomials from Sollya's fpminimax.

The coefficients decide the values a seed gives, so the header changes only by gaining a series.
With --check, nothing is written and the exit status says whether the header is what Sollya gives.
"""

import argparse
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

HEADER = Path(__file__).resolve().parent.parent / "include/krng/math/detail/series.hpp"


@dataclass(frozen=True)
class Series:
    """function(x) ~ fixed + sum of c[i] x^(first + step i), in relative error on the interval."""

    name: str
    comment: str
    function: str
    interval: str
    fixed: str
    first: int
    step: int
    float_terms: int
    double_terms: int
    leading: str = ""  # a fixed coefficient to put in front of the fitted ones


SERIES = [
    Series("log_series", "Q(x), where log(1 + x) = x + x^2 Q(x), for 1 + x in [0.707, 1.415].",
           "log1p(x)", "[0x1.6ap-1 - 1; 0x1.6ap0 - 1]", "x", 2, 1, 8, 20),
    Series("exp_series", "Q(x), where exp(x) = 1 + x + x^2 Q(x), for |x| <= log(2) / 2.",
           "exp(x)", "[-0.3467; 0.3467]", "1 + x", 2, 1, 5, 10),
    Series("sin_series", "sin(t pi/2) / t, where x = t^2 <= 1/4.",
           "sin(x * pi / 2)", "[2^-70; 0.5]", "0", 1, 2, 4, 7),
    Series("cos_series", "cos(t pi/2), where x = t^2 <= 1/4.",
           "cos(x * pi / 2)", "[2^-70; 0.5]", "1", 2, 2, 4, 7, leading="1"),
]

# Longer polynomials run as two chains, of the even and the odd powers, to halve their latency.
LONGEST_CHAIN = 12


def fit(series: Series, terms: int, precision: str) -> list[float]:
    powers = [series.first + series.step * i for i in range(terms)]
    program = (
        "prec = 400!; verbosity = 0!; display = hexadecimal!;"
        f"p = fpminimax({series.function}, [|{', '.join(map(str, powers))}|],"
        f" [|{precision}...|], {series.interval}, floating, relative, {series.fixed});"
        + "".join(f"coeff(p, {power});" for power in powers)
        + "quit;\n"
    )
    output = subprocess.run(["sollya"], input=program, text=True, capture_output=True, check=True)
    return [float.fromhex(line) for line in output.stdout.split()]


def array(name: str, literals: list[str]) -> str:
    """Only the long polynomials get arrays. More would cost a GPU's kernels registers."""
    return f"KRNG_COEFFICIENTS {name}[] = {{{', '.join(literals)}}};\n"


def evaluation(series: Series, terms: int, precision: str) -> str:
    literals = [series.leading] if series.leading else []
    literals += [re.sub(r"\.?0*p", "p", c.hex()) for c in fit(series, terms, precision)]
    if len(literals) <= LONGEST_CHAIN:
        return f"return polynomial(x, {', '.join(literals)});"
    return (
        "const X square = x * x;\n"
        + array("even_powers", literals[0::2])
        + array("odd_powers", literals[1::2])
        + "const X even = polynomial(square, even_powers);\n"
        "const X odd = polynomial(square, odd_powers);\n"
        "return fma(odd, x, even);"
    )


def header() -> str:
    functions = "".join(
        f"/// {series.comment}\n"
        f"template <class X>\nKRNG_FORCEINLINE X {series.name}(X x) {{\n"
        "if constexpr (Ieee<typename X::value_type>::is_float) {\n"
        f"{evaluation(series, series.float_terms, 'single')}\n}} else {{\n"
        f"{evaluation(series, series.double_terms, 'double')}\n}}\n}}\n\n"
        for series in SERIES
    )
    return (
        "// Minimax polynomials. Written by scripts/make_series.py; do not edit.\n"
        "#ifndef KRNG_MATH_DETAIL_SERIES_HPP\n#define KRNG_MATH_DETAIL_SERIES_HPP\n\n"
        "#include <krng/math/detail/polynomial.hpp>\n\nnamespace krng::detail {\n\n"
        f"{functions}}}  // namespace krng::detail\n\n#endif\n"
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="compare instead of writing")
    if parser.parse_args().check:
        if "".join(header().split()) == "".join(HEADER.read_text().split()):
            return 0
        print(f"{HEADER} is not what this program writes", file=sys.stderr)
        return 1
    HEADER.write_text(header())
    return subprocess.run(["clang-format-19", "-i", str(HEADER)], check=False).returncode


if __name__ == "__main__":
    sys.exit(main())
