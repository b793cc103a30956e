"""Compares the digests' values with the reference's definitions of weights and of point sets.

Usage: designs_test.py PROGRAM
"""

import bisect
import io
import itertools
import math
import subprocess
import sys
import unittest
from fractions import Fraction

import numpy as np
from model import DOUBLE, Family, floor_log2, philox, word
from scipy.stats import qmc

PROGRAM = sys.argv.pop(1)
FAMILY = Family.of_seed(20111115)
GOLDEN = 0x9E3779B97F4A7C15


def values(key):
    command = [PROGRAM, "dump", "--digest", key, "-f", "npy"]
    output = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout
    return np.load(io.BytesIO(output)).ravel().tolist()


def stratum(j, w, m):
    high, low = divmod((2**128 - 1) // m, 2**64)
    return j * high + (j * low >> 64) + (w * high >> 64)


def order(family, n, x):
    def mix(r, y):
        z = (family.key + (2**32 * r + y) * GOLDEN) % 2**64
        z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        return (z ^ z >> 27 ^ family.mask) * 0x94D049BB133111EB % 2**64 >> 32

    last = max(n - 1, 15)
    columns = 2 ** math.ceil(last.bit_length() / 2)
    rows = last // columns + 1
    while True:
        row, column = divmod(x, columns)
        for r in range(max(4, math.ceil(64 / last.bit_length()))):
            column = (column + mix(2 * r, row)) % columns
            row = (row + (mix(2 * r + 1, column) * rows >> 32)) % rows
        x = row * columns + column
        if x < n:
            return x


def reverse(x):
    return int(f"{x:032b}"[::-1], 2)


def scramble(digits, d):
    a, b, c, e = itertools.islice(FAMILY.generator(22, d), 4)
    x = reverse(digits >> 32)
    x = (x ^ x * 0x3D20ADEA) % 2**32
    x = (x + a) * (b | 1) % 2**32
    x = (x ^ x * 0x05526C56) % 2**32
    x = (x ^ x * 0x53A22864) % 2**32
    return reverse(x) << 32 | (digits ^ (x * (e | 1) + c)) % 2**32


def catalog_weights():
    bits = philox(7, 0)
    drawn = [(word(bits, 64) % 2**55, next(bits) % 8) for _ in range(70001)]
    weights = np.array([size * (keep != 0) for size, keep in drawn], np.uint64).view(float)
    return [Fraction(w) for w in weights]


def running_sums(weights):
    unit = Fraction(2) ** (floor_log2(max(weights)) - 62)
    sums = list(itertools.accumulate(w // unit for w in weights))
    return [s >> max(sums[-1].bit_length() - 63, 0) for s in sums]


def owner(sums, point):
    return bisect.bisect_right(sums, point * sums[-1] >> 64)


class Designs(unittest.TestCase):
    def test_resampling(self):
        sums = running_sums(catalog_weights())
        generator, m = FAMILY.generator(19, 0), 50001
        words = [word(generator, 64) for _ in range(m)]
        for scheme, points in (("systematic", [stratum(j, words[0], m) for j in range(m)]),
                               ("stratified", [stratum(j, words[j], m) for j in range(m)]),
                               ("multinomial", words)):
            expected = [owner(sums, p) for p in points]
            self.assertTrue(values(f"resample/{scheme}_double") == expected, scheme)

    def test_tables(self):
        weights, drawn = catalog_weights(), values("tables/double")
        for i in range(200):
            row, generator = weights[70 * i:70 * i + 70], FAMILY(i)
            self.assertEqual(drawn[3 * i], owner(running_sums(row), word(generator, 64)))
            areas = [row[(t + 1) // 2] * (t // 2 * 2 + 1) for t in range(138)]
            rounded = [DOUBLE.round(area * 2**1000) for area in areas]
            triangle = owner(running_sums(rounded), word(generator, 64))
            tip, base = (triangle // 2 + 1 - triangle % 2) ** 2, ((triangle + 1) // 2) ** 2
            place = DOUBLE.fma(DOUBLE.sqrt(DOUBLE.tail(word(generator, 64))), base - tip, tip)
            self.assertEqual(np.uint64(drawn[3 * i + 1]).view(float), float(place))
            sums = list(itertools.accumulate(row))
            level = sums[-1] * word(generator, 64) / 2**64
            self.assertEqual(drawn[3 * i + 2], bisect.bisect_right(sums, level))

    def test_permutation(self):
        for i, value in enumerate(values("Permutation/sizes")[:1024]):
            n = GOLDEN >> i // 2 % 64
            before, after = (i % n, value) if i % 2 == 0 else (value, i % n)
            self.assertEqual(order(FAMILY.derive(21, n), n, before), after)

    def test_latin_hypercube(self):
        for i, value in enumerate(values("LatinHypercube/points")[:1024]):
            n = (GOLDEN >> i % 64 >> 12) + 1
            real, size, precision = (np.float32, np.uint32, 24) if n <= 2**23 else (
                np.float64, np.uint64, 53)
            family = FAMILY.derive(23, i % 5)
            k = order(family, n, i % n)
            odd = stratum(k, word(family.generator(24, i % n), 64), n) >> (64 - precision) | 1
            odd += 2 * (k - (odd * n >> precision))
            self.assertEqual(odd * n >> precision, k)
            self.assertEqual(size(value).view(real), odd / 2**precision)

    def test_sobol_in_every_dimension_up_to_64_bit_indices(self):
        directions = qmc.Sobol(21201, scramble=False, bits=64)._sv.tolist()
        plain = []
        for d, numbers in enumerate(directions):
            i, digits = GOLDEN >> d % 64, 0
            for k, number in enumerate(numbers):
                digits ^= number * ((i ^ i >> 1) >> k & 1)
            plain.append(digits)
        self.assertTrue(values("Sobol/plain_points") == plain)
        scrambled = [scramble(digits, d) for d, digits in enumerate(plain)]
        self.assertTrue(values("Sobol/scrambled_points") == scrambled)


if __name__ == "__main__":
    unittest.main()
