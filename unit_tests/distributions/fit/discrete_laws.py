"""The discrete distributions, across their domains and on both sides of each switch of method."""

import numpy as np
from scipy import stats

from fit import Case
from laws import NearlyNormal


def poisson(mean):
    if mean > 1e6:
        return NearlyNormal(mean, mean**0.5, mean**-0.5, whole=True)
    return stats.poisson(mean)


def binomial(n, p):
    sigma = (n * p * (1 - p))**0.5
    if sigma > 1e3:
        return NearlyNormal(n * p, sigma, (1 - 2 * p) / sigma, whole=True)
    return stats.binom(int(n), p)


def choice(*weights):
    return stats.rv_discrete(values=(range(len(weights)), np.divide(weights, sum(weights))))


def each(name, make_law, *parameter_sets, value_type="int64"):
    for text in parameter_sets:
        yield Case(name, value_type, text, make_law(*map(float, text.split(","))))


def uniform_int(lo, hi):
    return stats.uniform(lo - 1, hi - lo + 1)


def cases():
    for value_type, text in [("uint8", "0,99"), ("int16", "-1000,1000"), ("uint32", "0,2999999999"),
                             ("int32", "-2000000000,1000000000"),
                             ("int64", "-9000000000000000000,4000000000000000000")]:
        yield from each("uniform_int", uniform_int, text, value_type=value_type)
    for p in ("0.5", "0.003"):
        yield Case("bernoulli", "bool", p, stats.bernoulli(float(p)), lambda x: x.astype(int))
    yield from each("poisson", poisson, "0.001", "0.3", "5", "30", "31.999", "32", "45", "1000",
                    "1e6", "1e10", "1e15", "9e15")
    yield from each("binomial", binomial, "1,0.9", "20,0.9", "63,0.5", "64,0.5", "100,0.3",
                    "1459,0.4", "3199,0.99", "3201,0.01", "1000000000000000,0.7")
    yield from each("binomial", lambda n, p: poisson(n * p), "1000000000000000,1e-14",
                    "1000000000000000,1e-13")
    yield from each("geometric", lambda p: stats.geom(p, loc=-1), "0.999", "0.2", "3.8e-9",
                    "3.7e-9", "1e-15")
    yield from each("negative_binomial", stats.nbinom, "5,0.3", "1,0.5", "0.4,1e-9", "1000,0.97")
    yield from each("discrete", choice, "1,2,3,4,5", "0,1e-3,0.7,0,0.1,1e-12")
    yield from each("tabulated_poisson", poisson, "0.3", "30", "5e7")
    yield from each("tabulated_binomial", binomial, "100,0.3", "1000000,0.99")
