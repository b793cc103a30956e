#!/usr/bin/env python3
"""Print the rates of krng's Python package, for krng_perf --peers and python_benchmark.cpp."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy_peer import Row, rate

import krng

LENGTH = 1_000_000
ELEMENTS = 100_000


def print_fills() -> None:
    rng = krng.Source(1)
    floats, doubles, counts, means = (np.full(LENGTH, 0, t) for t in ("f4", "f8", "i8", "f8"))
    fills: dict[str, Callable[[int], object]] = {
        "uniform float": lambda _: rng.random(out=floats),
        "normal double": lambda _: rng.normal(out=doubles),
        "gamma(2.5) double": lambda _: rng.gamma(2.5, out=doubles),
        "Poisson(30)": lambda _: rng.poisson(30, out=counts),
        "normal double, mean per element": lambda _: rng.normal(means, 2.0, out=doubles),
    }
    for work, launch in fills.items():
        print(f"CPU: fill 10^6, {work}", "Python", rate(LENGTH, launch), sep="\t")


def same_calls(rng: Any) -> list[Row]:
    """Calls that are written alike for a krng.Source and for NumPy's Generator."""
    parameters = np.random.default_rng(1).uniform(0.5, 20, (2, ELEMENTS))
    a, b = parameters
    low, high = np.floor(a), np.ceil(a + 100 * b)
    whole_low, whole_high = low.astype(int), high.astype(int)
    p = a / 21
    rows: list[Row] = [
        ("choice of 10^5 from 10^7 without replacement", ELEMENTS,
         lambda n: rng.choice(10**7, n, replace=False)),
        ("arrays, uniform", ELEMENTS, lambda _: rng.uniform(low, high)),
        ("arrays, normal", ELEMENTS, lambda _: rng.normal(a, b)),
        ("arrays, exponential", ELEMENTS, lambda _: rng.exponential(a)),
        ("arrays, log-normal", ELEMENTS, lambda _: rng.lognormal(a, b)),
        ("arrays, gamma", ELEMENTS, lambda _: rng.gamma(a, b)),
        ("arrays, beta", ELEMENTS, lambda _: rng.beta(a, b)),
        ("arrays, Poisson", ELEMENTS, lambda _: rng.poisson(a)),
        ("arrays, binomial", ELEMENTS, lambda _: rng.binomial(whole_high, p)),
        ("arrays, integers", ELEMENTS, lambda _: rng.integers(whole_low, whole_high)),
        ("arrays, integers with float bounds", ELEMENTS, lambda _: rng.integers(low, high)),
    ]
    for size in (None, 10, 1000):
        calls: dict[str, Callable[..., object]] = {
            "uniform": lambda _, size=size: rng.random(size),
            "normal": lambda _, size=size: rng.normal(1.0, 2.0, size),
            "gamma": lambda _, size=size: rng.gamma(2.5, 1.0, size),
            "Poisson": lambda _, size=size: rng.poisson(30.0, size),
            "integers": lambda _, size=size: rng.integers(0, 1000, size),
        }
        rows += [(f"{size or 1} at a time, {name}", size or 1, call)
                 for name, call in calls.items()]
    return rows


def print_calls(name: str, rng: Any, bit_generator: np.random.BitGenerator) -> None:
    numpys, out = np.random.Generator(bit_generator), np.zeros(LENGTH)
    through: Row = ("10^6 doubles through a bit generator", LENGTH,
                    lambda _: numpys.random(out=out))
    for work, count, launch in [*same_calls(rng), through]:
        print(f"CPU: Python, {work}", name, rate(count, launch), sep="\t")


def main() -> None:
    print_fills()
    print_calls("Python", krng.Source(1), krng.BitGenerator(1))
    print_calls(f"NumPy {np.__version__}", np.random.default_rng(1), np.random.PCG64(1))


if __name__ == "__main__":
    main()
