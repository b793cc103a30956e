"""krng's streams and basic samplers, written from docs/specification.md and not from the C++.

Reals are exact fractions, and each rounding that the page asks for is a call of Type.round. Nothing
here depends on the machine's floating point.
"""

import itertools
import math
import re
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

SERIES = Path(__file__).resolve().parents[3] / "include/krng/math/detail/series.hpp"
TWO = Fraction(2)


def philox_block(key, stream, n):
    (c1, c0), (c3, c2), (k1, k0) = (divmod(x, 2**32) for x in (n, stream, key))
    for _ in range(10):
        p_high, p_low = divmod(0xD2511F53 * c0, 2**32)
        q_high, q_low = divmod(0xCD9E8D57 * c2, 2**32)
        c0, c1, c2, c3 = q_high ^ c1 ^ k0, q_low, p_high ^ c3 ^ k1, p_low
        k0, k1 = (k0 + 0x9E3779B9) % 2**32, (k1 + 0xBB67AE85) % 2**32
    return c0, c1, c2, c3


def philox(key, stream, first_block=0):
    """Yields 32-bit words."""
    for n in itertools.count(first_block):
        yield from philox_block(key, stream, n)


def word(generator, bits):
    low = next(generator)
    return low if bits == 32 else low + 2**32 * next(generator)


@dataclass(frozen=True)
class Family:
    key: int
    mask: int

    @staticmethod
    def of_seed(seed):
        return Family(seed, 0).derive(1, 0)

    def generator(self, domain, number):
        return philox(self.key, number ^ self.mask, domain * 2**56)

    def derive(self, domain, number):
        generator = self.generator(domain, number)
        return Family(word(generator, 64), word(generator, 64))

    def at(self, step):
        return self.derive(2, step)

    def child(self, name):
        text = name.encode()
        root = self.derive(3, len(text))
        for i in range(0, len(text), 8):
            root = root.derive(3, int.from_bytes(text[i:i + 8], "little"))
        return root

    def split(self, k):
        return self.derive(4, k)

    def __call__(self, *indices):
        if len(indices) == 1:
            return self.generator(5, indices[0] % 2**64)
        domain = 11 + len(indices)
        padded = [0] * (6 - len(indices)) + [i % 2**32 for i in indices]
        p, q, r = (padded[k] * 2**32 + padded[k + 1] for k in (0, 2, 4))
        family = self.derive(domain, p) if len(indices) > 4 else self
        return Family(family.key ^ q, family.mask).generator(domain, r)

    def pair(self, a, b):
        return Family(self.key ^ min(a, b), self.mask).generator(6, max(a, b))

    def state(self, number):
        return State(self.key, number ^ self.mask)

    def slot(self, number):
        return self.generator(8, number)


@dataclass
class State:
    """A GeneratorState, which has drawn or skipped `used` words."""

    key: int
    stream: int
    used: int = 0

    def __iter__(self):
        return self

    def __next__(self):
        self.used += 1
        block, place = divmod(self.used - 1, 4)
        return philox_block(self.key, self.stream, 5 * 2**56 + block)[place]

    def spawn(self):
        generator = philox(self.key, self.stream, 18 * 2**56 + self.used // 4)
        self.used += 4
        return State(word(generator, 64), word(generator, 64))

    def layout(self):
        return [self.key, self.stream, 5 * 2**58 + self.used]


def shuffled(family, n, count):
    """The first items of range(n) after the Fisher-Yates shuffle that shuffle.hpp defines."""
    moved = {}
    for i in range(count):
        t = UniformInt(64, i, n - 1).call(family.generator(9, i))
        moved[i], moved[t] = moved.get(t, t), moved.get(i, i)
    return [moved[i] for i in range(count)]


def floor_log2(x):
    guess = x.numerator.bit_length() - x.denominator.bit_length()
    return guess if TWO**guess <= x else guess - 1


def coefficients(name, is_float):
    """Returns the lists of coefficients of a series: one, or the even and the odd ones."""
    body = SERIES.read_text().split(f" {name}(")[1].split("\n}")[0]
    branch = body.split("else")[0 if is_float else 1]
    lists = re.findall(r"(?:polynomial\(x,|= \{)([^)}]*)", branch)
    return [[Fraction(float.fromhex(literal)) for literal in terms.split(",")] for terms in lists]


class Type:
    """A binary floating-point type that takes words of W bits and has P bits of precision."""

    def __init__(self, word_bits, precision, max_exponent):
        self.W, self.P, self.max_exponent = word_bits, precision, max_exponent
        self.series = {name: coefficients(f"{name}_series", word_bits == 32)
                       for name in ("log", "sin", "cos")}

    def ulp(self, x):
        exponent = floor_log2(abs(x)) if x else -self.max_exponent
        return TWO**(max(exponent, 1 - self.max_exponent) + 1 - self.P)

    def round(self, x):
        ulp = self.ulp(Fraction(x))
        return round(x / ulp) * ulp  # a Fraction's ties go to even

    def round_down(self, x):
        return math.floor(x / self.ulp(x)) * self.ulp(x)

    def below(self, x):
        return self.round_down(x - self.ulp(0) / 2)

    def fma(self, a, b, c):
        return self.round(a * b + c)

    def sqrt(self, x):
        # Far more bits than P, and a half that stands for any remainder.
        scaled = x * 4**200
        root = math.isqrt(math.floor(scaled))
        return self.round((root + Fraction(root * root != scaled, 2)) / 2**200)

    def horner(self, terms, x):
        value = self.round(terms[-1])
        for term in reversed(terms[:-1]):
            value = self.fma(value, x, self.round(term))
        return value

    def polynomial(self, name, x):
        if len(self.series[name]) == 1:
            return self.horner(self.series[name][0], x)
        even, odd = (self.horner(terms, self.round(x * x)) for terms in self.series[name])
        return self.fma(odd, x, even)

    def log(self, u):
        e = floor_log2(u / Fraction(0x16A, 0x200))
        f = u / TWO**e - 1
        log2 = self.round(Fraction(0x162E42FEFA39EF, 2**53))
        return self.fma(e, log2, self.fma(self.round(f * f), self.polynomial("log", f), f))

    def unit(self, w):
        return Fraction(w >> (self.W - self.P), 2**self.P)

    def open(self, w):
        return Fraction(w >> (self.W - self.P) | 1, 2**self.P)

    def tail(self, w):
        return min(self.fma(self.round(w), TWO**-self.W, TWO**-(self.W + 1)), 1 - TWO**-self.P)


FLOAT, DOUBLE = Type(32, 24, 127), Type(64, 53, 1023)
HALF, BHALF = Type(32, 11, 15), Type(32, 8, 127)


class Sampler:
    """Has K values a block. A group of n <= K values takes one word for each by default."""

    def __init__(self, real, *parameters):
        self.real, self.K = real, 128 // real.W
        self.parameters = [real.round(Fraction(text)) for text in parameters]

    def group(self, generator, n):
        return [self.value(word(generator, self.real.W), *self.parameters) for _ in range(n)]

    def call(self, generator):
        return self.group(generator, 1)[0]

    def draw(self, generator, n):
        return [x for i in range(0, n, self.K) for x in self.group(generator, min(self.K, n - i))]

    def fill(self, family, first, count):
        blocks = range(first // self.K, (first + count - 1) // self.K + 1)
        values = [x for block in blocks for x in self.draw(family.generator(7, block), self.K)]
        return values[first % self.K:][:count]


class Uniform(Sampler):
    def value(self, w, a, b):
        real = self.real
        if a == b:
            return a
        if real.round(b - a) < TWO**(real.max_exponent + 1):
            return min(real.fma(real.unit(w), real.round(b - a), a), real.below(b))
        return min(real.fma(2 * real.unit(w), real.round(b / 2 - a / 2), a), real.below(b))


class Uniform16(Uniform):
    def __init__(self, narrow, a, b):
        super().__init__(FLOAT, a, b)
        self.narrow = narrow

    def value(self, w, a, b):
        return self.narrow.round_down(super().value(w, a, b))


class UniformComplex(Uniform):
    def __init__(self, real, a, b):
        super().__init__(real, a, b)
        self.K //= 2

    def group(self, generator, n):
        parts = super().group(generator, 2 * n)
        return list(zip(parts[0::2], parts[1::2]))


class UniformOpen(Sampler):
    def value(self, w):
        return self.real.open(w)


class Exponential(Sampler):
    def value(self, w, rate):
        real = self.real
        return real.round(real.log(real.tail(w)) * real.round(-1 / rate))


class Normal(Sampler):
    def pair(self, w, v, mean, sigma):
        real, W = self.real, self.real.W
        s = real.round(real.sqrt(-2 * real.log(real.tail(w))) * sigma)
        if v >> (W - 1):
            s = -s
        n = (4 * v + 2 + 2**(W - 1)) % 2**W - 2**(W - 1)
        t = real.round(n) / 2**W
        z = real.round(t * t)
        x, y = real.polynomial("cos", z), real.round(t * real.polynomial("sin", z))
        if v >> (W - 2) & 1:
            x, y = y, x
        return [real.fma(s, x, mean), real.fma(s, y, mean)]

    def group(self, generator, n):
        values = []
        while len(values) < n:
            w, v = (word(generator, self.real.W) for _ in range(2))
            values += self.pair(w, v, *self.parameters)
        return values[:n]


class UniformInt(Sampler):
    def __init__(self, bits, lo, hi):
        self.W = max(bits, 32)
        self.K, self.lo, self.n = 128 // self.W, int(lo), int(hi) - int(lo) + 1

    def group(self, generator, n):
        words = [word(generator, self.W) for _ in range(self.K)][:n]
        return [self.accept(w, generator) for w in words]

    def call(self, generator):
        return self.accept(word(generator, self.W), generator)

    def accept(self, w, generator):
        while w * self.n % 2**self.W < 2**self.W % self.n:
            w = word(generator, self.W)
        return self.lo + (w * self.n >> self.W)
