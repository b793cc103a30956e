"""The inputs behind the digests that have any, made from integers as tools/catalog makes them."""

import functools
import itertools

import numpy as np

import krng


class Format:
    """The bits of a floating-point type, and Philox's words in its width."""

    def __init__(self, dtype, seed):
        self.dtype, info = np.dtype(dtype), np.finfo(dtype)
        self.fraction_bits, self.bias = info.nmant, info.maxexp - 1
        self.unit, self.sign = 1 << info.nmant, 1 << info.bits - 1
        self.one, self.infinity = self.bias * self.unit, self.sign - self.unit
        self.random = krng.engine("philox4x32", seed)

    def word(self):
        return self.random() | (self.random() << 32 if self.dtype.itemsize == 8 else 0)

    def reals(self, bits):
        return np.array(bits, f"u{self.dtype.itemsize}").view(self.dtype)


@functools.cache
def weights(dtype, log):
    f = Format(dtype, 7)
    sizes = [(f.word() % (8 * f.unit), f.random() % 8 == 0) for _ in range(70001)]
    if log:
        return f.reals([f.sign | (f.infinity if is_zero else f.one - 2 * f.unit + size)
                        for size, is_zero in sizes])
    return f.reals([0 if is_zero else size for size, is_zero in sizes])


@functools.cache
def function_arguments(dtype, is_formula):
    f = Format(dtype, 3)
    unit, one = f.unit, f.one
    special = [0, one, f.infinity, f.infinity + unit // 2 + 5]
    if not is_formula:
        special += [1, unit - 1, unit, one - unit, one - 1, one + 1, one + unit,
                    one + unit + unit // 2, one + f.fraction_bits * unit + 1, f.infinity - 1]
    bits = [each for a, b in itertools.product(special, special)
            for each in (a, b, a | f.sign, b, a, b | f.sign, a | f.sign, b | f.sign)]
    for _ in range(8192):
        word = f.word()
        sign, fraction = word & f.sign, word % unit >> f.random() % f.fraction_bits
        moderate = sign | (one - 5 * unit + word % (16 * unit))
        kinds = [moderate] * 3 + [moderate & -(unit // 32), word, word,
                                  sign | (one - fraction if word % 2 else one + fraction),
                                  sign | fraction]
        bits.append(moderate if is_formula else kinds[f.random() % 8])
    return f.reals(bits).reshape(-1, 2).T


@functools.cache
def quantile_arguments(dtype):
    """Returns p, a location, a scale, a shape and two bounds."""
    f = Format(dtype, 5)
    unit, one = f.unit, f.one
    bits = [0, f.sign, 1, unit, one - 2 * unit, one - unit - 1, one - unit, one - unit + 1, one - 1,
            one]
    for i in range(500):
        word = f.word()
        bits.append([one - word % (2 * unit), one - word % (12 * unit), word % one,
                     one - (word % unit >> f.random() % f.fraction_bits)][i % 4])
    sets = np.array([(0, 1, 1, 0, np.inf), (0, 0.375, 0.5, -1, 1), (-3, 2.5, 1.75, -4, 30),
                     (0, 1, 3, 40, 41), (-1, 0.125, 2, -2**-20, 0),
                     (0, 7, 2.5, np.finfo(dtype).min, -3), (-2, 2**-20, 4, 2**30, np.inf),
                     (0, 1, 0.375, 0.25, 0.5)], dtype)
    return np.tile(f.reals(bits), len(sets)), *sets.repeat(len(bits), axis=0).T


@functools.cache
def sum_terms(dtype, within_range):
    """Returns 256 rows, with a column for each of 128 groups."""
    f = Format(dtype, 4)
    highest = f.bias + (9 if within_range else f.bias)
    lowest = max(0, highest - 200) if within_range else 0
    bits = []
    for i in range(256 * 128):
        group = i % 128
        top = lowest + (highest - lowest) * group // 127
        below = f.random() % (1 << group % 5 * 2)
        word = f.word() & ~f.infinity
        bits.append((word & ~f.sign if group % 7 == 1 else word) | max(0, top - below) * f.unit)
        if group % 3 == 0 and i >= 128 * 128:
            earlier = bits[i - 128 * 128]
            is_large = (earlier & f.infinity) // f.unit > top - 2 * f.fraction_bits
            bits[i] = earlier ^ (f.sign if is_large else word)
    if not within_range:
        bits[50] = bits[52] = f.infinity
        bits[51] = bits[52 + 128] = f.infinity | f.sign
    return f.reals(bits).reshape(256, 128)
