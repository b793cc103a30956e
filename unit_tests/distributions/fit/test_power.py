"""Show that test_samplers.py, at its own level and sample size, catches small faults.

Each fault is made from the library's values, and must pass without the fault.
"""

import sys

import numpy as np
from scipy import stats

from draws import Draws
from fit import Case, p_value
from suite import LEVEL


def faults(draws):
    def sample(name, arguments, value_type="double"):
        return Case(name, value_type, arguments, None).sample(draws)

    def with_first(values, count, value):
        return np.concatenate([np.full(count, value, values.dtype), values[count:]])

    z, normal = sample("normal", "0,1"), stats.norm()
    yield "a mean off by 0.02 sigma", normal, z, z + 0.02
    yield "a sigma off by 2%", normal, z, z * 1.02
    yield "a skewness of 0.06", normal, z, z + 0.01 * (z * z - 1)
    yield "tails that end at 3.5 sigma", normal, z, np.clip(z, -3.5, 3.5)
    yield "ten values too many at 6 sigma", normal, z, with_first(z, 10, 6)
    yield "one NaN", normal, z, with_first(z, 1, np.nan)
    yield "values on a grid of 0.01", normal, z, np.round(z, 2)

    gamma = sample("gamma", "2.5,1", "float")
    yield "a gamma shape off by 1%", stats.gamma(2.5), gamma, sample("gamma", "2.525,1", "float")
    yield "a gamma without its rejection step", stats.gamma(2.5), gamma, 13 / 6 * (
        1 + z / np.sqrt(19.5)) ** 3
    yield "a normal in place of gamma(1000)", stats.gamma(1000), sample(
        "gamma", "1000,1"), 1000 + z * np.sqrt(1000)

    poisson = stats.poisson(300)
    counts = np.searchsorted(poisson.cdf(np.arange(600)), sample("uniform", "0,1"))
    yield "a normal in place of Poisson(300)", poisson, counts, np.rint(
        300 + z * np.sqrt(300)).astype(int)
    words = sample("uniform_int", "0,4294967295", "uint32")
    yield "the bias of a modulo", stats.randint(0, 100), words % 100, words % 1024 % 100


def main():
    failures = 0
    with Draws(sys.argv[1]) as draws:
        for fault, law, sound, faulty in faults(draws):
            p_sound, p_faulty = p_value(sound, law), p_value(faulty, law)
            caught = p_faulty < LEVEL <= p_sound
            failures += not caught
            print(f"{fault}: {'caught' if caught else 'FAILED'}, p = {p_faulty:.2g} "
                  f"and {p_sound:.2g} without it")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
