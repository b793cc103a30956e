"""Laws that SciPy lacks, or cannot compute at extreme parameters."""

import numpy as np
from scipy import integrate, special, stats


class Tabulated:
    """The integral of a density that is given on a fine grid."""

    def __init__(self, x, density):
        self._x = x
        self._below = integrate.cumulative_trapezoid(density, x, initial=0)
        self._below /= self._below[-1]

    def cdf(self, x):
        return np.interp(x, self._x, self._below)

    def sf(self, x):
        return 1 - self.cdf(x)

    def ppf(self, p):
        return np.interp(p, self._below, self._x)

    def isf(self, p):
        return self.ppf(1 - p)


class VonMises(Tabulated):
    def __init__(self, mu, kappa):
        x = np.linspace(-np.pi, np.pi, 400001) * min(1, 3 / np.sqrt(kappa) if kappa > 1e3 else 1)
        super().__init__(x, np.exp(-2 * kappa * np.sin((x - mu) / 2)**2))


class NearlyNormal:
    """Edgeworth's series to the skewness, whose square is the size of its error."""

    def __init__(self, mean, sigma, skewness, whole=False):
        self._normal = stats.norm(mean, sigma)
        self._mean, self._sigma, self._skewness = mean, sigma, skewness
        self._half = 0.5 if whole else 0
        self.ppf, self.isf = self._normal.ppf, self._normal.isf

    def _terms(self, x):
        z = (x - self._mean + self._half) / self._sigma
        return z, self._skewness / 6 * (z * z - 1) * stats.norm.pdf(z)

    def cdf(self, x):
        z, correction = self._terms(x)
        return stats.norm.cdf(z) - correction

    def sf(self, x):
        z, correction = self._terms(x)
        return stats.norm.sf(z) + correction


class LogGamma:
    """Where exp(x) underflows, P(value <= x) is exp(shape x) / gamma(shape + 1)."""

    def __init__(self, shape, scale):
        self._shape, self._shift = shape, np.log(scale)

    def cdf(self, x):
        x = x - self._shift
        return np.where(x < -40, np.exp(self._shape * x - special.gammaln(self._shape + 1)),
                        special.gammainc(self._shape, np.exp(x)))

    def sf(self, x):
        return 1 - self.cdf(x)

    def ppf(self, p):
        far = (np.log(p) + special.gammaln(self._shape + 1)) / self._shape
        return self._shift + np.where(far < -40, far, np.log(special.gammaincinv(self._shape, p)))

    def isf(self, p):
        return self.ppf(1 - p)
