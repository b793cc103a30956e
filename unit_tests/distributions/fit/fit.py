"""Goodness of fit of a sample to a law that is computed without the library.

The law's quantiles cut the line into 64 equal parts, and then halve each tail until less than a
tenth of a value is expected beyond. Two tests look at the counts: Pearson's, for the shape, and an
exact binomial test of the count beyond each cut, for shifts and tails.
"""

import zlib
from dataclasses import dataclass
from typing import Any, Callable, Optional

import numpy as np
from scipy import stats

# The chance that correct samplers fail any case at all, for a fresh choice of seeds.
FALSE_ALARM_BUDGET = 1e-3
SMALLEST_EXPECTED_COUNT = 100


@dataclass(frozen=True)
class Case:
    """A sampler of the catalog and its law.

    The law has cdf, sf, ppf and isf on arrays, like a frozen distribution of SciPy. The quantiles
    only place the cuts, and may be rough. A vector needs a statistic, which makes one number of
    each row.
    """

    name: str
    type: str
    arguments: str
    law: Any
    statistic: Optional[Callable] = None
    note: str = ""
    count: int = 1 << 18

    @property
    def label(self):
        return f"{self.name}<{self.type}>({self.arguments}) {self.note}".strip()

    def sample(self, draws, scale=1, seed=0):
        seed = (seed << 32) + zlib.crc32(self.label.encode())
        values = draws(self.name, self.type, self.arguments, seed, int(self.count * scale))
        return self.statistic(values) if self.statistic else values


def cuts_of(law, dtype, count):
    """Values of the sample's type, and the largest real numbers that round to them."""
    tail = 2.0 ** -np.arange(7, np.log2(count) + 4)
    levels = np.concatenate([tail, np.arange(1, 33) / 64])
    with np.errstate(all="ignore"):
        cuts = np.concatenate([law.ppf(levels), law.isf(levels)]).astype(float)
    cuts = cuts[np.isfinite(cuts)]
    if dtype.kind != "f":
        cuts = np.unique(np.floor(np.concatenate([cuts - 1, cuts])))
        return cuts, cuts
    # Values that would be subnormal are flushed, so no cut may lie among them.
    smallest = 2 * float(np.finfo(dtype).tiny)
    cuts = np.unique(np.where(abs(cuts) < smallest, smallest, cuts).astype(dtype))
    return cuts, cuts.astype(float) / 2 + np.nextafter(cuts, dtype.type(np.inf)).astype(float) / 2


def pearson(below, p_below, count):
    kept = [0]
    p_below = np.concatenate([[0], p_below, [1]])
    for i in range(1, len(p_below) - 1):
        if min(p_below[i] - p_below[kept[-1]], 1 - p_below[i]) * count >= SMALLEST_EXPECTED_COUNT:
            kept.append(i)
    kept.append(-1)
    # With few bins the binomial tests say it all, and exactly.
    if len(kept) <= 3:
        return 1.0
    observed = np.diff(np.concatenate([[0], below, [count]])[kept])
    expected = np.diff(p_below[kept]) * count
    return stats.chi2.sf(np.sum((observed - expected) ** 2 / expected), len(expected) - 1)


def binomial(below, p_below, p_above, count):
    beyond = np.where(p_below < p_above, below, count - below)
    p = np.minimum(p_below, p_above)
    one_sided = np.minimum(stats.binom.cdf(beyond, count, p), stats.binom.sf(beyond - 1, count, p))
    return 2 * len(p) * one_sided.min()


def p_value(values, law):
    """At most this share of the law's own samples fit as badly; 0 if a value is not finite."""
    if not np.isfinite(values).all():
        return 0.0
    cuts, bounds = cuts_of(law, values.dtype, len(values))
    with np.errstate(all="ignore"):
        p_below, p_above = np.clip(law.cdf(bounds), 0, 1), np.clip(law.sf(bounds), 0, 1)
    if not np.any(np.minimum(p_below, p_above) > 0) or not np.allclose(p_below + p_above, 1):
        raise ValueError("the law gives no usable cuts")
    below = np.searchsorted(np.sort(values), cuts, side="right")
    count = len(values)
    return min(1, 2 * pearson(below, p_below, count), 2 * binomial(below, p_below, p_above, count))
