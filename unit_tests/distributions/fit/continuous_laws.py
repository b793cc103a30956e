"""The continuous distributions, across their domains and on both sides of each switch of method."""

import numpy as np
from scipy import stats

from fit import Case
from laws import LogGamma, NearlyNormal, Tabulated, VonMises

BOTH = ("float", "double")


def each(name, make_law, *parameter_sets, types=BOTH):
    """The law gets the parameters as the sampler sees them, rounded to its type."""
    for value_type in types:
        rounded = np.float32 if value_type == "float" else float
        for text in parameter_sets:
            parameters = [float(rounded(word)) for word in text.split(",") if word]
            yield Case(name, value_type, text, make_law(*parameters))


def gamma(shape, scale):
    if shape > 1e6:
        return NearlyNormal(shape * scale, shape**0.5 * scale, 2 / shape**0.5)
    return stats.gamma(shape, scale=scale)


def truncated_normal(mean, sigma, lo, hi):
    return stats.truncnorm((lo - mean) / sigma, (hi - mean) / sigma, mean, sigma)


def triangular(lo, mode, hi):
    return stats.triang((mode - lo) / (hi - lo), lo, hi - lo)


def piecewise_linear(*pairs):
    knots, densities = np.array(pairs[0::2]), np.array(pairs[1::2])
    x = np.concatenate([np.linspace(a, b, 20001) for a, b in zip(knots, knots[1:])])
    y = np.concatenate([np.linspace(a, b, 20001) for a, b in zip(densities, densities[1:])])
    return Tabulated(x, y)


def inverse_gaussian(mean, shape):
    """SciPy's quantiles are too slow and its tails overflow, so this integrates the density."""
    width = min(np.sqrt(mean / shape), 1) * 12 + abs(np.log(max(mean / shape, 1)))
    x = mean * np.exp(np.linspace(-width, width, 400001))
    return Tabulated(x, (x / mean)**-1.5 * np.exp(-shape * (x - mean)**2 / (2 * mean**2 * x)))


def cases():
    yield from each("uniform", lambda a, b: stats.uniform(a, b - a), "0,1", "-3,5.1", "-3e38,3e38")
    yield from each("uniform_open", stats.uniform, "")
    yield from each("normal", stats.norm, "0,1", "-3,0.3")
    yield from each("exponential", lambda rate: stats.expon(scale=1 / rate), "1", "1e-20")
    yield from each("log_normal", lambda mu, sigma: stats.lognorm(sigma, scale=np.exp(mu)),
                    "0,1", "-3,12", "2,0.001")
    yield from each("cauchy", stats.cauchy, "0,1", "-3,0.3")
    yield from each("laplace", stats.laplace, "0,1", "-3,0.3")
    yield from each("logistic", stats.logistic, "0,1", "-3,0.3")
    yield from each("gumbel", stats.gumbel_r, "0,1", "-3,0.3")
    yield from each("weibull", lambda shape, scale: stats.weibull_min(shape, scale=scale),
                    "1.5,1", "0.05,0.3", "300,7")
    yield from each("pareto", lambda shape, scale: stats.pareto(shape, scale=scale),
                    "3,1", "0.27,0.3", "50,7")
    yield from each("rayleigh", lambda sigma: stats.rayleigh(scale=sigma), "1", "0.3")
    yield from each("maxwell", lambda sigma: stats.maxwell(scale=sigma), "1", "0.3")
    yield from each("triangular", triangular, "0,0.5,1", "-1.1,0,0", "0,0,3", "-5,-4.9,7")
    yield from each("student_t", stats.t, "0.27", "1", "2", "5", "1000")
    yield from each("student_t", lambda n: stats.norm(), "1e20")
    yield from each("inverse_gaussian", inverse_gaussian, "1,1", "3,0.2", "0.3,1e-9", "2,1e4")
    yield from each("gamma", gamma, "0.001,1", "0.05,1", "0.3,3", "0.999,1", "1,1", "1.001,1",
                    "2.5,1", "30,0.1", "1e4,1", "1e8,1")
    yield from each("gamma", gamma, "1e20,1", types=["double"])
    yield from each("log_gamma", LogGamma, "1e-25,1", "0.001,1", "0.999,3", "1,1", "300,0.3")
    yield from each("chi_squared", stats.chi2, "0.1", "1", "2", "3", "100")
    yield from each("beta", stats.beta, "2,5", "1,1", "0.999,1.001", "0.5,3", "3,0.5", "0.5,0.5",
                    "0.01,0.02", "1e-4,1e-4", "1000,3000", "0.01,1000")
    yield from each("truncated_normal", truncated_normal, "0,1,-1,2", "0,1,-1e30,1e30",
                    "0,1,0,2.49", "0,1,0,2.51", "0,1,-1,1", "0,1,0.001,0.99", "0,1,0.001,1.01",
                    "0,1,5.5,1e6", "0,1,10,11", "0,1,10,10.09", "1,0.3,-2.01,-2", "1,0.3,-9,0",
                    "-100,1,0,1")
    yield from each("von_mises", VonMises, "0,0", "3,0.39", "0,0.4", "0,1", "-5,10", "0,1e12")
    yield from each("piecewise_linear", piecewise_linear, "0,0,1,3,2,1,4,2", "-1,1,0,1,0,5,0.25,0")
