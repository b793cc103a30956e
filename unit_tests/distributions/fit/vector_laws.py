"""The distributions of vectors, by their margins and by statistics that join the components."""

import numpy as np
from scipy import stats

from fit import Case


def component(k):
    return lambda rows: rows[:, k]


def angle(rows):
    return np.arctan2(rows[:, 1], rows[:, 0], dtype=float)


def radius(rows):
    return np.linalg.norm(rows.astype(float), axis=1)


def slanted(rows):
    return rows.astype(float) @ [2 / 7, 3 / 7, -6 / 7]


def cases():
    turn, side = stats.uniform(-np.pi, 2 * np.pi), stats.uniform(-1, 2)
    for real in ("float", "double"):
        for name in ("on_circle", "on_sphere", "in_disc", "in_ball"):
            yield Case(name, real, "", turn, angle, "angle")
        yield Case("on_sphere", real, "", side, component(2), "z")
        yield Case("on_sphere", real, "", side, slanted, "along a slanted axis")
        yield Case("in_disc", real, "", stats.beta(2, 1), radius, "radius")
        yield Case("in_ball", real, "", stats.beta(3, 1), radius, "radius")
        yield Case("in_ball", real, "", stats.beta(2, 2, -1, 2), slanted, "along a slanted axis")
        for text in ("1,2,7", "0.1,0.5,3", "0.7,0.8,0.9"):
            alpha = [float(word) for word in text.split(",")]
            for k in range(3):
                margin = stats.beta(alpha[k], sum(alpha) - alpha[k])
                yield Case("dirichlet", real, text, margin, component(k), f"share {k}")
        yield Case("dirichlet", real, "1,2,7", stats.beta(1, 2),
                   lambda x: x[:, 0] / (x[:, 0].astype(float) + x[:, 1]), "a ratio")
    for k, p in enumerate([0.1, 0.2, 0.7]):
        yield Case("multinomial", "int64", "1000,1,2,7", stats.binom(1000, p), component(k), f"{k}")
