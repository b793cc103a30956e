#!/usr/bin/env python3
"""Print the rates of NumPy's default Generator and of SciPy's Sobol, for krng_perf --peers.

Both have one thread. A row has the name and the length of its group in a *_benchmark.cpp file.
"""

import importlib.util
import statistics
import timeit
from collections.abc import Callable

import numpy as np

# krng fills 256 KiB, so the length follows from the size of its values.
BYTES = 1 << 18
FLOATS = INTS = BYTES // 4
DOUBLES = BYTES // 8

# The work, how many values one launch makes, and the launch given that number.
Row = tuple[str, int, Callable[[int], object]]


def rate(count: int, launch: Callable[[int], object]) -> float:
    """From the median of 11 batches of at least 2 ms, after a warm-up, as in harness.cpp."""
    timer = timeit.Timer(lambda: launch(count))
    timer.timeit(1)
    launches = 1
    while timer.timeit(launches) < 2e-3:
        launches *= 2
    return count * launches / statistics.median(timer.repeat(11, launches))


def fills(rng: np.random.Generator) -> list[Row]:
    """They write into an existing array wherever NumPy can."""
    f32 = np.empty(FLOATS, np.float32)
    f64 = np.empty(DOUBLES, np.float64)
    ramp = np.arange(1, 101) / 5050
    return [
        ("uniform float", FLOATS, lambda n: rng.random(n, np.float32, f32)),
        ("uniform double", DOUBLES, lambda n: rng.random(n, out=f64)),
        ("normal float", FLOATS, lambda n: rng.standard_normal(n, np.float32, f32)),
        ("normal double", DOUBLES, lambda n: rng.standard_normal(n, out=f64)),
        ("exponential float", FLOATS, lambda n: rng.standard_exponential(n, np.float32, out=f32)),
        ("exponential double", DOUBLES, lambda n: rng.standard_exponential(n, out=f64)),
        ("log-normal double", DOUBLES, lambda n: rng.lognormal(0, 1, n)),
        ("Cauchy double", DOUBLES, lambda n: rng.standard_cauchy(n)),
        ("Laplace double", DOUBLES, lambda n: rng.laplace(0, 1, n)),
        ("logistic double", DOUBLES, lambda n: rng.logistic(0, 1, n)),
        ("Gumbel double", DOUBLES, lambda n: rng.gumbel(0, 1, n)),
        ("Weibull(1.5) double", DOUBLES, lambda n: rng.weibull(1.5, n)),
        ("Pareto(3) double", DOUBLES, lambda n: rng.pareto(3, n)),
        ("Rayleigh double", DOUBLES, lambda n: rng.rayleigh(1, n)),
        ("triangular double", DOUBLES, lambda n: rng.triangular(0, 0.3, 1, n)),
        ("Student's t(5) double", DOUBLES, lambda n: rng.standard_t(5, n)),
        ("Wald(1, 2) double", DOUBLES, lambda n: rng.wald(1, 2, n)),
        ("gamma(0.5) float", FLOATS, lambda n: rng.standard_gamma(0.5, n, np.float32, f32)),
        ("gamma(2.5) float", FLOATS, lambda n: rng.standard_gamma(2.5, n, np.float32, f32)),
        ("gamma(0.5) double", DOUBLES, lambda n: rng.standard_gamma(0.5, n, out=f64)),
        ("gamma(2.5) double", DOUBLES, lambda n: rng.standard_gamma(2.5, n, out=f64)),
        ("chi-squared(1) double", DOUBLES, lambda n: rng.chisquare(1, n)),
        ("chi-squared(5) double", DOUBLES, lambda n: rng.chisquare(5, n)),
        ("beta(0.5, 0.5) double", DOUBLES, lambda n: rng.beta(0.5, 0.5, n)),
        ("beta(2, 5) double", DOUBLES, lambda n: rng.beta(2, 5, n)),
        ("beta(0.3, 40) double", DOUBLES, lambda n: rng.beta(0.3, 40, n)),
        ("von Mises(0.2) double", DOUBLES, lambda n: rng.vonmises(0, 0.2, n)),
        ("von Mises(4) double", DOUBLES, lambda n: rng.vonmises(0, 4, n)),
        ("Dirichlet(0.5, 0.5, 0.5, 0.5) double", DOUBLES // 4,
         lambda n: rng.dirichlet([0.5] * 4, n)),
        ("Dirichlet(2, 3, 4, 5) double", DOUBLES // 4, lambda n: rng.dirichlet([2, 3, 4, 5], n)),
        ("int32 below 1000", INTS, lambda n: rng.integers(0, 1000, n, np.int32)),
        ("int32 below 10^9", INTS, lambda n: rng.integers(0, 10**9, n, np.int32)),
        ("Poisson(3)", INTS, lambda n: rng.poisson(3, n)),
        ("Poisson(30)", INTS, lambda n: rng.poisson(30, n)),
        ("Poisson(1000)", INTS, lambda n: rng.poisson(1000, n)),
        ("binomial(100, 0.3)", INTS, lambda n: rng.binomial(100, 0.3, n)),
        ("binomial(10000, 0.3)", INTS, lambda n: rng.binomial(10000, 0.3, n)),
        ("geometric(0.2)", INTS, lambda n: rng.geometric(0.2, n)),
        ("negative binomial(5, 0.3)", INTS, lambda n: rng.negative_binomial(5, 0.3, n)),
        ("multinomial(100), 4 classes", INTS // 4,
         lambda n: rng.multinomial(100, [0.125, 0.25, 0.25, 0.375], n)),
        ("choice of 100", INTS, lambda n: rng.choice(100, n, p=ramp)),
    ]


def per_element(rng: np.random.Generator) -> list[Row]:
    """Each parameter is an array that is uniform over an interval."""
    out = np.empty(DOUBLES, np.float64)
    means = rng.uniform(0, 255, DOUBLES)
    sigmas = rng.uniform(1, 10, DOUBLES)

    def poisson(lo: float, hi: float) -> Row:
        rates = rng.uniform(lo, hi, DOUBLES)
        return f"Poisson({lo} to {hi})", DOUBLES, lambda _: rng.poisson(rates)

    def gamma(lo: float, hi: float) -> Row:
        shapes = rng.uniform(lo, hi, DOUBLES)
        return f"gamma({lo} to {hi}) double", DOUBLES, lambda _: rng.standard_gamma(shapes, out=out)

    return [("normal double", DOUBLES, lambda _: rng.normal(means, sigmas)),
            poisson(0, 10), poisson(0, 100), poisson(100, 1000), gamma(0.1, 2), gamma(1, 10)]


def choices(rng: np.random.Generator) -> list[Row]:
    """The weights already sum to 1, as NumPy needs."""
    p = rng.random(1 << 20)
    p /= p.sum()
    return [("resample 2^20", p.size, lambda n: rng.choice(n, n, p=p)),
            ("weighted sample of 2^10 from 2^20", p.size,
             lambda n: rng.choice(n, 1 << 10, False, p)),
            ("weighted sample of 2^19 from 2^20", p.size,
             lambda n: rng.choice(n, 1 << 19, False, p))]


def print_sobol() -> None:
    import scipy.stats

    for kind in ("plain", "scrambled"):
        for dimensions, count, size in ((2, DOUBLES, ""), (16, DOUBLES, ""), (256, DOUBLES, ""),
                                        (16, 1 << 24, ", 2^24 values")):
            sobol = scipy.stats.qmc.Sobol(dimensions, scramble=kind == "scrambled")
            print(f"CPU: {kind} Sobol double, {dimensions} dimensions{size}",
                  f"SciPy {scipy.__version__}",
                  rate(count, lambda n: sobol.random(n // dimensions)), sep="\t")


def main() -> None:
    rng = np.random.default_rng(1)
    for kind, rows in (("fill ", fills(rng)), ("per element, ", per_element(rng)),
                       ("", choices(rng))):
        for work, count, launch in rows:
            print(f"CPU: {kind}{work}", f"NumPy {np.__version__}", rate(count, launch), sep="\t")
    if importlib.util.find_spec("scipy") is not None:
        print_sobol()


if __name__ == "__main__":
    main()
