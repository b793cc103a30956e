#!/usr/bin/env python3
"""Write the polynomials and tables of <krng/math.hpp> and of the normal's quantiles.

They go into include/krng/math/detail/elementary/. They decide the functions' bits, so once released
they never change. With --check, nothing is written and the exit status says whether the headers are
what this program gives. It needs mpmath.
"""

import argparse
import re
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import mpmath as mp

Real = Any
FOLDER = Path(__file__).resolve().parent.parent / "include/krng/math/detail/elementary"
FLOAT, DOUBLE = 24, 53
mp.mp.prec = 320


@dataclass(frozen=True)
class Fit:
    """A polynomial for `function`. Its error times `weight` is the result's relative error."""

    function: Callable[[Real], Real]
    weight: Callable[[Real], Real]
    interval: tuple[float, float]
    terms: int


def rounded(x: Real, bits: int) -> Real:
    with mp.workprec(bits):
        return +x


def coefficients(fit: Fit, bits: int) -> list[Real]:
    """Returns a nearly minimax polynomial whose coefficients have so many bits, lowest power first.

    Lawson's iteration reweights a least-squares fit until its largest error is nearly least. The
    coefficients are then rounded one by one, and the higher ones make up for each rounding.
    """
    low, high = map(mp.mpf, fit.interval)
    count, n = 8 * fit.terms, fit.terms
    xs = [(low + high + (high - low) * mp.cospi((i + mp.mpf(0.5)) / count)) / 2
          for i in range(count)]
    ys, weights = [fit.function(x) for x in xs], [abs(fit.weight(x)) for x in xs]
    powers = [[x**k for x in xs] for k in range(2 * n - 1)]
    shares = [w * w for w in weights]

    def solve(precision: int) -> list[Real]:
        moments = [mp.fdot(shares, row) for row in powers]
        weighted = [share * y for share, y in zip(shares, ys)]
        rows = [moments[k:k + n] + [mp.fdot(weighted, powers[k])] for k in range(n)]
        for k in reversed(range(n)):  # eliminates the higher powers from the lower rows
            for row in rows[:k]:
                factor = row[k] / rows[k][k]
                row[:] = [a - factor * b for a, b in zip(row, rows[k])]
        result: list[Real] = []
        for k, row in enumerate(rows):
            result.append(rounded((row[n] - mp.fdot(row[:k], result)) / row[k], precision))
        return result

    for _ in range(4):
        polynomial = solve(mp.mp.prec)[::-1]
        errors = [w * abs(mp.polyval(polynomial, x) - y) for x, y, w in zip(xs, ys, weights)]
        floor = max(errors) / 16  # keeps a point where the error changes sign in the fit
        shares = [share * (error + floor) for share, error in zip(shares, errors)]
    return solve(bits)


def odd_tail(function: Callable[[Real], Real], reach: float, terms: int) -> Fit:
    """Q, where function(x) = x + x^3 Q(x^2)."""
    return Fit(lambda z: (function(mp.sqrt(z)) / mp.sqrt(z) - 1) / z,
               lambda z: z * mp.sqrt(z) / function(mp.sqrt(z)), (0, reach**2), terms)


def exp_tail(terms: int) -> Fit:
    return Fit(lambda x: (mp.expm1(x) - x) / x**2, lambda x: x**2 / mp.expm1(x),
               (-0.3467, 0.3467), terms)


def log_tail(interval: tuple[float, float], terms: int) -> Fit:
    return Fit(lambda x: (mp.log1p(x) - x) / x**2, lambda x: x**2 / mp.log1p(x), interval, terms)


def erf_complement(end: float, bits: int, terms: int) -> Fit:
    # The weight has a floor, since an error in an exponent acts linearly only while it is small.
    return Fit(lambda t: mp.log(mp.erfc(1 + t)), lambda t: mp.erfc(1 + t) + 2.0**(6 - bits),
               (0, end - 1), terms)


def erfc_factor(centre: int, end: float, terms: int) -> Fit:
    def function(q: Real) -> Real:
        x = centre * (1 + q) / (1 - q)
        return (1 + 2 * x) * mp.exp(x * x) * mp.erfc(x) - 1

    ends = (0.5 - centre) / (0.5 + centre), (end - centre) / (end + centre)
    return Fit(function, lambda q: 1 / (1 + function(q)), ends, terms)


def lgamma_factor(t: Real) -> Real:
    return mp.loggamma(2 + t) / (t * (1 + t))


def stirling(z: Real) -> Real:
    x = 1 / mp.sqrt(z)
    return x * (mp.loggamma(x) - (x - 0.5) * mp.log(x) + x - mp.log(2 * mp.pi) / 2)


def central_deviate(x: Real) -> Real:
    excess = mp.sqrt(-mp.expm1(-x - 2)) / 2  # p - 1/2
    return mp.sqrt(2) * mp.erfinv(2 * excess) / excess


def outer_deviate(x: Real) -> Real:
    v = mp.exp(x + 4)
    root = mp.sqrt(2 * v)
    return mp.findroot(lambda z: mp.log(mp.ncdf(-z)) + v, root) / root - 1


def mills_factor(x: Real) -> Real:
    a = 4 * (1 + x) / (1 - x)
    return (1 + a) * mp.sqrt(mp.pi / 2) * mp.exp(a * a / 2) * mp.erfc(a / mp.sqrt(2)) - 1


def in_both(make: Callable[[int], Fit], float_terms: int, double_terms: int) -> dict[int, Fit]:
    return {FLOAT: make(float_terms), DOUBLE: make(double_terms)}


EIGHTH_TURN = 0.7855  # a little more, as the nearest quarter turn is found with a rounded 2/pi

# The name, the comment, and the fit for each precision in which it is evaluated.
SERIES: list[tuple[str, str, dict[int, Fit]]] = [
    ("exp_tail", "Q(x), where exp(x) = 1 + x + x^2 Q(x), for |x| <= log(2) / 2.",
     in_both(exp_tail, 5, 11)),
    ("short_exp_tail", "The same in double, with the accuracy that a float needs.",
     {DOUBLE: exp_tail(5)}),
    ("exp2_tail", "Q(x), where 2^x = 1 + x Q(x), for |x| <= 1/2.",
     in_both(lambda n: Fit(lambda x: (2**x - 1) / x, lambda x: x / 2**x, (-0.5, 0.5), n), 6, 11)),
    ("log_tail", "Q(x), where log(1 + x) = x + x^2 Q(x), for 1 + x in [0.707, 1.415].",
     in_both(lambda n: log_tail((-0.29297, 0.41407), n), 9, 20)),
    ("near_log_tail", "Q(x), where log(1 + x) = x - x^2 / 2 + x^3 Q(x), for |x| <= 2^-7.",
     {DOUBLE: Fit(lambda x: (mp.log1p(x) - x + x**2 / 2) / x**3, lambda x: x**2,
                  (-2**-7, 2**-7), 7)}),
    ("short_log_tail", "Q(x), where log(1 + x) = x + x^2 Q(x), for |x| <= 2^-7 and a float's pow.",
     {DOUBLE: log_tail((-2**-7, 2**-7), 4)}),
    ("sin_tail", "Q(z), where sin(x) = x + x^3 Q(x^2), for |x| <= pi/4.",
     in_both(lambda n: odd_tail(mp.sin, EIGHTH_TURN, n), 3, 6)),
    ("cos_tail", "Q(z), where cos(x) = 1 - x^2 / 2 + x^4 Q(x^2), for |x| <= pi/4.",
     in_both(lambda n: Fit(lambda z: (mp.cos(mp.sqrt(z)) - 1 + z / 2) / z**2, lambda z: z**2,
                           (0, EIGHTH_TURN**2), n), 3, 6)),
    ("tan_tail", "Q(z), where tan(x) = x + x^3 Q(x^2), for |x| <= pi/4.",
     in_both(lambda n: odd_tail(mp.tan, EIGHTH_TURN, n), 6, 14)),
    ("asin_tail", "Q(z), where asin(x) = x + x^3 Q(x^2), for |x| <= 1/2.",
     in_both(lambda n: odd_tail(mp.asin, 0.5, n), 5, 12)),
    ("atan_tail", "Q(z), where atan(x) = x + x^3 Q(x^2), for |x| <= 1.",
     in_both(lambda n: odd_tail(mp.atan, 1, n), 8, 20)),
    ("sinh_tail", "Q(z), where sinh(x) = x + x^3 Q(x^2), for |x| <= log(2) / 2.",
     in_both(lambda n: odd_tail(mp.sinh, 0.3467, n), 2, 5)),
    ("cosh_tail", "Q(z), where cosh(x) = 1 + x^2 Q(x^2), for |x| <= log(2) / 2.",
     in_both(lambda n: Fit(lambda z: (mp.cosh(mp.sqrt(z)) - 1) / z, lambda z: z,
                           (0, 0.3467**2), n), 3, 5)),
    ("cbrt_tail", "Q(x), where (1 - x)^(-1/3) = 1 + x Q(x), for |x| <= 0.11.",
     in_both(lambda n: Fit(lambda x: (1 / mp.cbrt(1 - x) - 1) / x, lambda x: x, (-0.11, 0.11), n),
             3, 7)),
    ("erf_tail", "Q(z), where erf(x) = x + x Q(x^2), for |x| <= 1.",
     in_both(lambda n: Fit(lambda z: mp.erf(mp.sqrt(z)) / mp.sqrt(z) - 1, lambda z: 1, (0, 1), n),
             7, 12)),
    ("log_erfc", "log(erfc(1 + x)), as closely as erf needs, for 1 + x up to 4 (float) or 6.",
     {FLOAT: erf_complement(4, FLOAT, 7), DOUBLE: erf_complement(6, DOUBLE, 18)}),
    ("erfc_factor", "(1 + 2 a) exp(a^2) erfc(a) - 1, where x = (a - c) / (a + c).\n"
     "/// In float, c = 2 and a is from 1/2 to 11. In double, c = 4 and a is from 1/2 to 28.",
     {FLOAT: erfc_factor(2, 11, 10), DOUBLE: erfc_factor(4, 28, 22)}),
    ("lgamma_factor", "Q(x), where lgamma(2 + x) = x (1 + x) (7/16 + Q(x)), for |x| <= 1.",
     in_both(lambda n: Fit(lambda t: lgamma_factor(t) - 0.4375, lambda t: 1 / lgamma_factor(t),
                           (-1, 1), n), 13, 28)),
    ("stirling_tail", "Q(z), where Q(1 / x^2) / x is what Stirling's formula lacks, for x >= 3.",
     in_both(lambda n: Fit(stirling, lambda z: mp.sqrt(z) / mp.loggamma(1 / mp.sqrt(z)),
                           (0, 1 / 9), n), 3, 10)),
]

QUANTILE_SERIES: list[tuple[str, str, dict[int, Fit]]] = [
    ("central_deviate", "The normal quantile of p over p - 1/2, where x = w - 2 and\n"
     "/// w = -log(4 p (1 - p)) is from 0 to 4.5.",
     {DOUBLE: Fit(central_deviate, lambda x: 1, (-2, 2.5), 20)}),
    ("outer_deviate", "The size of the quantile over sqrt(2 v), less 1, where x = log(v) - 4 and\n"
     "/// v = -log(p) is from 5.88 to 710.",
     {DOUBLE: Fit(outer_deviate, lambda x: 1, (-2.23, 2.57), 22)}),
    ("mills_factor", "(1 + a) R(a) - 1, where x = (a - 4) / (a + 4), a >= 0, and R is Mills'\n"
     "/// ratio: the normal's mass beyond a over its density at a.",
     {DOUBLE: Fit(mills_factor, lambda x: 1, (-1, 1), 25)}),
]

# In a longer polynomial, the powers from the fourth up run as two chains, of the even and the odd
# ones, to shorten its latency. The lowest powers decide the rounding error, and stay in one.
LONGEST_CHAIN = 13


def literal(x: Real) -> str:
    return re.sub(r"\.?0*p", "p", float(x).hex())


def evaluation(fit: Fit, bits: int) -> str:
    literals = [literal(c) for c in coefficients(fit, bits)]
    if len(literals) <= LONGEST_CHAIN:
        return f"return polynomial(x, {', '.join(literals)});"
    return (
        "const X square = x * x;\n"
        f"const X even = polynomial(square, {', '.join(literals[4::2])});\n"
        f"const X odd = polynomial(square, {', '.join(literals[5::2])});\n"
        f"return horner(x, {', '.join(literals[:4])}, fma(odd, x, even));"
    )


def series(rows: list[tuple[str, str, dict[int, Fit]]]) -> str:
    text = ""
    for name, comment, fits in rows:
        body = evaluation(fits[DOUBLE], DOUBLE)
        if FLOAT in fits:
            body = ("if constexpr (Ieee<typename X::value_type>::is_float) {\n"
                    f"{evaluation(fits[FLOAT], FLOAT)}\n}} else {{\n{body}\n}}")
        text += f"/// {comment}\ntemplate <class X>\n"
        text += f"KRNG_FORCEINLINE X {name}(X x) {{\n{body}\n}}\n\n"
    return text


def log_row(index: int) -> str:
    """Returns the row for one of 128 intervals, which follow each other from 0x1.6ap-1."""
    def edge(i: int) -> Real:
        return mp.mpf(181 + i) / 256 if i <= 75 else 1 + mp.mpf(i - 75) / 128

    ends = edge(index), edge(index + 1)
    inverse = mp.mpf(1) if 1 in ends else rounded(2 / sum(ends), 8)
    assert all(abs(end * inverse - 1) <= 2**-7 for end in ends)
    high = mp.ldexp(mp.nint(mp.ldexp(-mp.log(inverse), 42)), -42)
    return f"{{{literal(inverse)}, {literal(high)}, {literal(-mp.log(inverse) - high)}}},"


def tables() -> str:
    with mp.workprec(1400):
        bits = int(mp.ldexp(2 / mp.pi, 64 * 19))
    words = ", ".join(f"0x{bits >> 64 * i & 2**64 - 1:016X}" for i in reversed(range(20)))
    rows = "\n".join(map(log_row, range(128)))
    tails = ", ".join("{" + ", ".join(map(literal, coefficients(fits[DOUBLE], DOUBLE))) + "}"
                      for name, _, fits in SERIES if name in ("sin_tail", "cos_tail"))
    return f"""\
/// The six coefficients of a double's sin_tail (row 0) or cos_tail (row 1), lowest power first.
KRNG_FORCEINLINE const double* circular_tail(unsigned row) {{
alignas(16) static constexpr double rows[2][6] = {{{tails}}};
return rows[row];
}}

/// Word `index` of 2/pi. Word 0 is the integer part, and the fraction follows from its top bit.
KRNG_FORCEINLINE std::uint64_t two_over_pi_word(unsigned index) {{
static constexpr std::uint64_t words[] = {{{words}}};
return words[index];
}}

/// For the m in one short interval, `inverse` has 8 bits and brings m within 2^-7 of 1, so that
/// m inverse - 1 is exact. high + low is -log(inverse), and high is a multiple of 2^-42.
struct LogRow {{
double inverse, high, low;
}};

/// The 128 intervals divide the doubles from 0x1.6ap-1 to 0x1.6ap0 evenly by their bits.
KRNG_FORCEINLINE const LogRow& log_row(unsigned index) {{
static constexpr LogRow rows[] = {{
{rows}
}};
return rows[index];
}}

"""


def header(name: str, subject: str, includes: list[str], body: str) -> tuple[Path, str]:
    guard = f"KRNG_MATH_DETAIL_ELEMENTARY_{name.upper()}_HPP"
    space = "namespace krng::detail::elementary"
    return FOLDER / f"{name}.hpp", (
        f"// {subject} Written by scripts/make_elementary.py; do not edit.\n"
        f"#ifndef {guard}\n#define {guard}\n\n"
        + "".join(f"#include <{include}>\n" for include in includes)
        + f"\n{space} {{\n\n{body}}}  // {space}\n\n#endif\n"
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="compare instead of writing")
    check = parser.parse_args().check
    for path, text in (
        header("series", "Polynomials.", ["krng/math/detail/polynomial.hpp"], series(SERIES)),
        header("quantile_series", "Polynomials for the normal's quantiles.",
               ["krng/math/detail/polynomial.hpp"], series(QUANTILE_SERIES)),
        header("tables", "Tables.", ["cstdint", "krng/base/detail/basics.hpp"], tables()),
    ):
        if not check:
            path.write_text(text)
            subprocess.run(["clang-format-19", "-i", str(path)], check=True)
        elif "".join(text.split()) != "".join(path.read_text().split()):
            print(f"{path} is not what this program writes", file=sys.stderr)
            return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
