"""The laws of physics codes, against their densities, which are integrated here."""

import numpy as np
from scipy import stats
from scipy.spatial.transform import Rotation

from continuous_laws import BOTH, each
from fit import Case
from laws import Tabulated
from vector_laws import component, radius, slanted

POINTS = 400001


def around(centre, width):
    """A grid of the positive numbers within `width` of `centre`, which is finer towards 0."""
    low = max(centre - width, 0)
    return low + (centre + width - low) * np.linspace(0, 1, POINTS)**(1 if low else 2)


def tabulated(x, log_density):
    return Tabulated(x, np.exp(log_density - log_density.max()))


def flux_maxwell(drift, sigma):
    a = drift / sigma
    v = around(max(a, 0), 50 / max(-a, 5))[1:]
    return tabulated(v * sigma, np.log(v) - (v * (v - 2 * a) if a < 0 else (v - a)**2) / 2)


def maxwell_juttner(theta):
    u = around(0, np.sqrt(50 * theta * (2 + 50 * theta)))[1:]
    return tabulated(u, 2 * np.log(u) - u * u / (1 + np.hypot(1, u)) / theta)


def planck(temperature):
    x = around(0, 60)[1:]
    return Tabulated(x * temperature, x**3 / np.expm1(x))


def watt(a, b):
    root = around(np.sqrt(a * b) / 2, 8)[1:]
    x = a * root**2
    if b == 0:
        return Tabulated(x, root * np.exp(-x / a))
    return tabulated(x, np.sqrt(b * x) - x / a + np.log(-np.expm1(-2 * np.sqrt(b * x))))


def power_law(exponent, lo, hi):
    reach = np.exp(min(50 / max(abs(exponent + 1), 1e-9), 200))
    x = np.geomspace(*((max(lo, hi / reach), hi) if exponent > -1 else (lo, min(hi, lo * reach))),
                     POINTS)
    return tabulated(x, exponent * np.log(x))


def henyey_greenstein(g):
    gaps = np.concatenate([[0], np.geomspace(1e-16, 1, POINTS)])
    mu = np.unique(np.concatenate([gaps - 1, 1 - gaps]))
    return Tabulated(mu, ((1 - abs(g))**2 + 2 * abs(g) * (1 - np.sign(g) * mu))**-1.5)


def drifting_cases(real, theta, drift):
    """The momentum along the drift, and its size, with the other variables integrated out."""
    speed = np.linalg.norm(drift)
    text = ",".join(str(x) for x in [theta, *drift])
    rapidities = np.arcsinh(speed) + np.linspace(-1, 1, POINTS) * np.arccosh(1 + 50 * theta)
    u = np.sinh(rapidities)
    falls = np.exp(-2 * np.sinh((rapidities - np.arcsinh(speed)) / 2)**2 / theta)
    along = Tabulated(u, (np.hypot(1, u) + theta / np.hypot(1, speed)) * falls)
    yield Case("drifting_juttner", real, text, along, lambda x: x @ drift / speed, "along")
    u, falls = u[u > 0], falls[u > 0]
    size = Tabulated(u, u * falls * -np.expm1(-2 * speed * u / theta))
    yield Case("drifting_juttner", real, text, size, radius, "size")


def axis_cases(real, axis):
    text = ",".join(str(x) for x in axis)
    unit = axis / np.linalg.norm(axis)
    across = np.linalg.svd([unit])[2][1:]

    def azimuth(rows):
        return np.arctan2(*(rows @ across.T).T)

    turn = stats.uniform(-np.pi, 2 * np.pi)
    yield Case("cosine_law", real, text, stats.beta(2, 1), lambda x: x @ unit, "cosine")
    yield Case("cosine_law", real, text, stats.beta(1.5, 1.5, -1, 2), lambda x: x @ across[0],
               "across")
    yield Case("cosine_law", real, text, turn, azimuth, "azimuth")
    for cosine in (-0.3, 0.9999):
        yield Case("on_cone", real, f"{text},{cosine}", turn, azimuth, "azimuth")


def rotation_cases(real):
    angles = np.linspace(0, np.pi, POINTS)
    yield Case("uniform_rotation", real, "", Tabulated(angles, 1 - np.cos(angles)),
               lambda q: Rotation.from_quat(q.astype(float)).magnitude(), "angle")
    yield Case("uniform_rotation", real, "", stats.uniform(-1, 2),
               lambda q: slanted(Rotation.from_quat(q.astype(float)).apply([0.6, 0, 0.8])),
               "a turned vector")
    for k in range(4):
        yield Case("uniform_rotation", real, "", stats.beta(1.5, 1.5, -1, 2), component(k), f"{k}")


def cases():
    yield from each("flux_maxwell", flux_maxwell, "1,1", "-30,1", "-3,1", "-1,1", "-0.1,0.3",
                    "-1e-9,1", "0,0.3", "1e-9,1", "0.05,1", "0.4,1", "2,1", "4,1", "11.9,1",
                    "9,0.3", "1e3,1", "-1e12,1")
    yield from each("maxwell_juttner", maxwell_juttner, "1", "1e-8", "1e-3", "0.1", "0.249", "0.25",
                    "10", "1e6", "1e12")
    yield from each("planck", planck, "1", "3e20")
    yield from each("watt", watt, "0.988,2.249", "988000,2.249e-6", "0.3,0", "1,1e-9", "2,500")
    yield from each("power_law", power_law, "-2.35,1,100", "-1,1e-30,1e30", "-1,1,2",
                    "-1.0000001,0.1,1e3", "-0.9999999,0.1,1e3", "0,2,3", "1,1,1.41", "1,1,1.43",
                    "-0.5,0,0.3", "300,0.5,7", "-300,0.5,7")
    yield from each("power_law", power_law, "-1.000000000000001,0.1,1e3", types=["double"])
    yield from each("henyey_greenstein", henyey_greenstein, "0.85", "0", "1e-20", "-1e-6", "-0.3",
                    "0.999", "-0.999")
    yield from each("henyey_greenstein", henyey_greenstein, "0.99998", types=["double"])
    for real in BOTH:
        yield from drifting_cases(real, 1, [2, 0, 0])
        yield from drifting_cases(real, 0.001, [0, 0.03, -0.04])
        yield from drifting_cases(real, 0.1, [-200, 300, 600])
        yield from drifting_cases(real, 100, [0, 0, 1])
        yield Case("drifting_juttner", real, "0.3,0,0,0", maxwell_juttner(0.3), radius, "size")
        for axis in ([0, 0, 1], [0, 1e-9, -1], [1, 0, 0], [2, -3, -6]):
            yield from axis_cases(real, axis)
        yield from rotation_cases(real)
        # Larger samples show the rare branches, and go 16 times as far into the tails.
        for name, text, law in [("planck", "2", planck(2)), ("watt", "1,2", watt(1, 2)),
                                ("flux_maxwell", "3,2", flux_maxwell(3, 2)),
                                ("flux_maxwell", "-1,2", flux_maxwell(-1, 2)),
                                ("maxwell_juttner", "0.125", maxwell_juttner(0.125)),
                                ("maxwell_juttner", "0.5", maxwell_juttner(0.5))]:
            yield Case(name, real, text, law, count=1 << 22)
