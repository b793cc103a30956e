"""Compares the model with the krng program, bit for bit. Usage: model_test.py PROGRAM"""

import functools
import io
import itertools
import math
import subprocess
import sys
import unittest
from fractions import Fraction

import model
import numpy as np
from model import BHALF, DOUBLE, FLOAT, HALF, Family

PROGRAM = sys.argv.pop(1)
SEEDS = [0, 1, 2**32, 2**64 - 1]
REALS = {"float": FLOAT, "double": DOUBLE}


def krng(*arguments):
    command = [PROGRAM, *map(str, arguments)]
    return subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout


def dump(name, type_name, parameters, *options):
    given = [f"--parameters={parameters}"] if parameters else []
    return np.load(io.BytesIO(krng("dump", name, "-t", type_name, *given, "-f", "npy", *options)))


def cases():
    """Yields a distribution's name, type and parameters, and its model."""
    def case(name, type_name, parameters, sampler, of):
        return name, type_name, parameters, sampler(of, *filter(None, parameters.split(",")))

    for name, real in REALS.items():
        wide = "-3e38,3.1e38" if real is FLOAT else "-1e308,1.1e308"
        narrow = "1,1.0000002" if real is FLOAT else "1,1.0000000000000004"
        for parameters in ("0,1", "-3,5.1", "2,2", wide, narrow):
            yield case("uniform", name, parameters, model.Uniform, real)
        yield case("uniform", f"complex_{name}", "-3,5.1", model.UniformComplex, real)
        yield case("uniform_open", name, "", model.UniformOpen, real)
        yield case("exponential", name, "0.3", model.Exponential, real)
        for parameters in ("0,1", "-3,0.3"):
            yield case("normal", name, parameters, model.Normal, real)
    yield case("uniform", "half", "-3,5", model.Uniform16, HALF)
    yield case("uniform", "bhalf", "-3,5", model.Uniform16, BHALF)
    yield case("uniform_int", "uint8", "0,99", model.UniformInt, 8)
    # These two reject three words in ten.
    yield case("uniform_int", "int32", "-2000000000,1000000000", model.UniformInt, 32)
    yield case("uniform_int", "int64", f"{-9 * 10**18},{4 * 10**18}", model.UniformInt, 64)
    yield case("uniform_int", "uint64", f"0,{2**64 - 1}", model.UniformInt, 64)


def xoshiro256pp(seed, count):
    """The first outputs of Blackman and Vigna's generator, with its state from SplitMix64."""
    def rotate(x, k):
        return (x << k | x >> (64 - k)) % 2**64

    s = []
    for n in range(1, 5):
        z = (seed + n * 0x9E3779B97F4A7C15) % 2**64
        z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        z = (z ^ z >> 27) * 0x94D049BB133111EB % 2**64
        s.append(z ^ z >> 31)
    for _ in range(count):
        yield (rotate((s[0] + s[3]) % 2**64, 23) + s[0]) % 2**64
        even, odd = s[0] ^ s[2], s[1] ^ s[3]
        s = [s[0] ^ odd, s[1] ^ even, (even ^ s[1] << 17) % 2**64, rotate(odd, 45)]


def folded(words):
    return functools.reduce(lambda h, word: (h * 0x100000001B3 + word) % 2**64, words, 0)


class Arithmetic(unittest.TestCase):
    def test_philox_gives_the_value_that_the_cpp26_standard_requires(self):
        self.assertEqual(next(itertools.islice(model.philox(20111115, 0), 9999, None)), 1955073260)

    def test_rounding_agrees_with_the_machine(self):
        for x in np.random.default_rng(1).lognormal(0, 20, 200).tolist():
            self.assertEqual(FLOAT.round(Fraction(x)), float(np.float32(x)))
            self.assertEqual(DOUBLE.round(Fraction(x) / 3), x / 3)
            self.assertEqual(DOUBLE.sqrt(Fraction(x)), math.sqrt(x))


class Words(unittest.TestCase):
    def check(self, generators, each, *options):
        expected = [w for generator in generators for w in itertools.islice(generator, each)]
        actual = np.frombuffer(krng("stream", "--count", len(expected), *options), "<u4")
        self.assertEqual(actual.tolist(), expected)

    def test_engine(self):
        for seed in SEEDS:
            self.check([model.philox(seed, 0)], 101, "--seed", seed)

    def test_interleavings(self):
        def children(family):
            for parent in map(family.state, range(5)):
                for _ in range(4):
                    yield from (parent, parent.spawn())

        def chain(state):
            for _ in range(40):
                yield state
                state = state.spawn()

        items = range(40)
        for seed, each in zip(SEEDS, (1, 4, 7, 9)):
            root = Family.of_seed(seed)
            for across, generators in {
                "ids": [root.at(0)(i) for i in items],
                "steps": [root.at(i)(0) for i in items],
                "seeds": [Family.of_seed((seed + i) % 2**64).at(0)(0) for i in items],
                "splits": [root.at(0).split(i)(0) for i in items],
                "pairs": [root.at(0).pair(b, a) for b in range(10) for a in range(b)],
                "children": children(root.at(0)),
                "chain": chain(root.at(0).state(0)),
            }.items():
                with self.subTest(seed=seed, across=across):
                    self.check(generators, each, "--seed", seed, "--across", across,
                               "--words-each", each)


def fold(generator):
    """What an item of the kernels' digests computes, as list/kernels.cpp defines it."""
    value = next(generator)
    for word in itertools.islice(generator, 1000 if value % 64 == 0 else value % 41):
        value = (value * 0x100000001B3 + word) % 2**64
    return value


def bits(value, real):
    return np.array(float(value), f"f{real.W // 8}").view(f"u{real.W // 8}").item()


class Digests(unittest.TestCase):
    family = Family.of_seed(20111115)

    def values(self, key):
        return np.load(io.BytesIO(krng("dump", "--digest", key, "-f", "npy")))

    def check(self, key, expected):
        with self.subTest(key):
            self.assertEqual(self.values(key).tolist(), expected)

    def test_ranges_and_boxes(self):
        for rank in range(1, 7):
            halves = [2**((12 + d) // rank) // 2 for d in range(rank)]
            points = itertools.product(*(range(-half, half) for half in halves))
            values = [fold(self.family(*point)) for point in points]
            route = "range" if rank == 1 else f"box{rank}"
            self.check(f"parallel_for/{route}", values)
            if rank in (1, 3):
                self.check(f"parallel_reduce/{route}", [sum(values) % 2**64])

    def test_pool(self):
        slots = [self.family.slot(i) for i in range(4096)]
        launches = [[fold(slot) for slot in slots] for _ in range(3)]
        self.check("parallel_for/pool", sum(launches, []))
        self.check("parallel_reduce/pool", [sum(values) % 2**64 for values in launches])

    def test_shuffles(self):
        def rows(n):
            return [5 * i + k for i in model.shuffled(self.family, n, 4096) for k in range(5)]

        whole = model.shuffled(self.family, 70001, 70001)
        self.check("random_permutation/short", model.shuffled(self.family, 1000, 1000))
        self.check("random_permutation/long", whole)
        self.check("shuffle/column", [5 * i + 1 for i in whole])
        self.check("shuffle/left_rows", rows(4096))
        self.check("shuffle/right_rows", rows(4096))
        self.check("sample_without_replacement/rows", rows(70001))
        for route, n in (("dense", 5000), ("sparse", 10**12)):
            self.check(f"sample_without_replacement/{route}", model.shuffled(self.family, n, 4096))

    def test_cells(self):
        def below(n, generator, bits=32):
            return model.UniformInt(bits, "0", str(n - 1)).call(generator)

        def shuffled(n, steps, generator):
            items = list(range(n))
            for i in range(steps):
                target = i + below(n - i, generator)
                items[i], items[target] = items[target], items[i]
            return items

        lists, draws = [], []
        for i in range(600):
            lists += [*shuffled(i % 25, i % 25 - 1, self.family(i)), *range(i % 25, 24)]
            generator = self.family(i)
            words = shuffled(3 + i % 20, 3, generator)[:3]
            size = abs(i - 300) // 64 + (next(generator) < abs(i - 300) % 64 * 2**26)
            words += [size if i >= 300 else -size, 2**48 + below(2**63 - 2**48, generator, 64)]
            draws.append(folded(words))
        self.check("cell/shuffle", lists)
        self.check("cell/draws", draws)

    def test_pairs_and_splits(self):
        ids = [k * 0x9E3779B97F4A7C15 % 2**64 for k in range(64)]
        pairs = [self.family.pair(a, b) for a in ids for b in ids]
        splits = [self.family.split(ids[i // 64]).split(i % 64)(i) for i in range(4096)]
        self.check("pair/streams", [model.word(generator, 64) for generator in pairs])
        self.check("split/streams", [model.word(generator, 64) for generator in splits])

    def test_states(self):
        expected = []
        for i in range(4096):
            parent = self.family.state(i * 0x9E3779B97F4A7C15 % 2**64)
            parent.used = 1 + i % 7
            child = parent.spawn()
            expected += [*map(next, (parent, child, child.spawn())), *parent.layout()]
        self.check("state/spawn", expected)

    def test_particles(self):
        def of_words(i, generator):
            return folded(itertools.islice(generator, 1 + i % 23))

        def of_values(sampler, generator, n):
            return folded(bits(value, sampler.real) for value in sampler.draw(generator, n))

        ids = [i * 0x9E3779B97F4A7C15 % 2**64 for i in range(600)]
        normal = model.Normal(DOUBLE, "0", "1")
        self.check("by_id/words", [of_words(i, self.family(own)) for i, own in enumerate(ids)])
        uniform = model.Uniform(FLOAT, "0", "1")
        for route, sampler, n in (("normal", normal, 3), ("long", uniform, 101)):
            self.check(f"by_id/{route}", [of_values(sampler, self.family(own), n) for own in ids])
            states = [self.family.state(i).spawn() for i in range(600)]
            expected = [of_words(i, state) for i, state in enumerate(states)]
            expected += [of_values(sampler, state, n) for state in states]
            expected += [of_words(i, state) for i, state in enumerate(states)]
            self.check(f"carried/{route}", expected)

        # The model is slow, so it takes only some items of the keys that have many normal values.
        for (name, real), i in itertools.product(REALS.items(), (0, 1, 7, 298, 299)):
            generator = itertools.islice(self.family(i), i % 4, None)
            size = 128 // real.W
            values = model.Normal(real, "0", "1").draw(generator, -(-i // size) * size)
            words = [*(bits(value, real) for value in values[:i]), next(generator)]
            self.assertEqual(self.values(f"variates/{name}")[i].item(), folded(words))
        for i in (0, 3, 32, 69, 149):
            pairs = (self.family.pair(ids[i], ids[i // 2 + k]) for k in range(i))
            words = (bits(normal.call(generator), DOUBLE) for generator in pairs)
            self.assertEqual(self.values("pair_variates/normal")[i].item(), folded(words))

    def test_named_children_and_checkpoints(self):
        child = self.family.child("thermostat")
        for key, step in (("split/source", 0), ("checkpoint/source", 1)):
            steps = [root.at(step) for root in (self.family, child, child.child("x"))]
            self.check(key, [half for each in steps for half in (each.key, each.mask)])
        self.check("checkpoint/pool", [
            next(itertools.islice(self.family.slot(i), 2 * (i % 7) + 1, None)) for i in range(4096)
        ])

    def test_drop_in(self):
        slots = map(self.family.at(0).slot, range(4096))
        words = [[model.word(slot, 64) for _ in range(10)] for slot in slots]
        firsts = self.values("get_state/indexed").reshape(2, 4096, 8)[:, :, 0]
        self.assertEqual(firsts.T.tolist(), [[own[0], own[9]] for own in words])

        # An odd slot is not reseeded. An even one goes on with the second output of its generator.
        reseeded = self.values("get_state/reseeded")
        after = reseeded[4096:].reshape(4096, 8)[:, 0].tolist()
        for i, own in enumerate(words):
            first, second = xoshiro256pp(i * 0x9E3779B97F4A7C15 % 2**64, 2)
            self.assertEqual((int(reseeded[i]), after[i]), (first, own[0] if i % 2 else second))

    def test_layouts_and_windows(self):
        samplers = [model.Uniform(FLOAT, "0", "1"), model.Normal(DOUBLE, "0", "1")]
        shapes = {"2": (131, 77), "3": (37, 5, 67), "5": (7, 3, 9, 2, 11), "r": (10001,)}
        keys = [f"fill/{layout}{rank}" for layout in ("left", "right") for rank in (2, 3, 5)]
        keys += [f"window/{layout}{rank}" for layout in ("left", "right") for rank in (2, 3)]
        for key in [*keys, "fill/strided2", "window/vector"]:
            shape, is_window = shapes[key[-1]], key.startswith("window")
            origin = np.array([2**33, *[7] * (len(shape) - 1)]) * is_window
            whole = origin + shape + 4 * is_window
            for sampler, actual in zip(samplers, self.values(key).reshape(3, *shape)):
                for point in list(np.ndindex(shape))[::499]:
                    index = int(np.ravel_multi_index(origin + point, whole))
                    expected = bits(sampler.fill(self.family, index, 1)[0], sampler.real)
                    self.assertEqual(int(actual[point]), expected, (key, point))


class Values(unittest.TestCase):
    def check(self, actual, expected):
        # The model's values are exact in the type, so these conversions do not round.
        scalar = actual.real.dtype
        convert = float if scalar.kind == "f" else int
        flat = np.array([convert(x) for x in np.array(expected, object).flat], scalar)
        bits = f"u{scalar.itemsize}"
        np.testing.assert_array_equal(actual.ravel().view(bits), flat.view(bits))

    def test_fill(self):
        family = Family.of_seed(42).at(0)
        for *which, sampler in cases():
            count = 1001 if which[0] == "normal" else 301
            with self.subTest(which):
                self.check(dump(*which, "-s", 42, "-n", count), sampler.fill(family, 0, count))

    def test_generators_in_a_kernel(self):
        family = Family.of_seed(7).at(0)
        for *which, sampler in cases():
            expected = [[sampler.call(g), *sampler.draw(g, 3)] for g in map(family, range(20))]
            with self.subTest(which):
                self.check(dump(*which, "-s", 7, "-n", 20, "--route", "streams"), expected)

    def test_pool(self):
        slots = range(2**32 - 10, 2**32 + 10)
        family = Family.of_seed(7).at(0)
        for *which, sampler in cases():
            expected = [[sampler.call(g) for _ in range(4)] for g in map(family.slot, slots)]
            with self.subTest(which):
                actual = dump(*which, "-s", 7, "-n", 20, "--route", "pool", "--first", slots[0])
                self.check(actual, expected)

    def test_steps_names_and_windows(self):
        sampler = model.Normal(FLOAT, "0", "1")
        for seed, names, step, first in zip(
            SEEDS, (["a"], ["8 bytes.", "thermostat"], ["", "Größe"], []),
            (0, 1, 2**32, 2**64 - 1), (1, 2**32 - 7, 2**34 - 7, 2**62 + 3)
        ):
            root, options = Family.of_seed(seed), ["-s", seed, "--step", step, "--first", first]
            for name in names:
                root = root.child(name)
                options += ["--split", name]
            with self.subTest(options):
                self.check(dump("normal", "float", "0,1", "-n", 30, *options),
                           sampler.fill(root.at(step), first, 30))


if __name__ == "__main__":
    unittest.main()
