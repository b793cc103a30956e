"""krng.BitGenerator, under NumPy and SciPy."""

import copy
import pickle

import numpy as np
import pytest
import scipy.stats
from numpy.random.tests import test_smoke

import krng

dtype = getattr(test_smoke, "dtype", None)  # a fixture of those tests in older releases


class TestByNumpy(test_smoke.RNG):
    """NumPy's own tests of a bit generator. Its releases set them up in one of these two ways."""

    bit_generator, advance, seed, seed_vector_bits = krng.BitGenerator, 2**63 + 2**31, [12345], 64

    @classmethod
    def setup_class(cls):
        if hasattr(cls, "_extra_setup"):
            cls.rg = np.random.Generator(krng.BitGenerator(12345))
            cls.initial_state = cls.rg.bit_generator.state
            cls._extra_setup()

    @classmethod
    def _create_rng(cls):
        rg = np.random.Generator(krng.BitGenerator(12345))
        return test_smoke.RNGData(cls.bit_generator, cls.advance, cls.seed, rg, 64)


def test_the_bit_generator_gives_krngs_words():
    gen = krng.Source(42).at(0)(0)
    rng = np.random.default_rng(krng.BitGenerator(42))
    assert rng.random(3).tolist() == [gen.random() for _ in range(3)]
    assert rng.integers(2**32, dtype=np.uint32) == gen()
    assert rng.bit_generator.random_raw() == gen() | gen() << 32
    assert np.random.Generator(krng.BitGenerator(gen)).random() == gen.random()


def test_the_bit_generator_serves_numpy_and_scipy():
    rng = np.random.Generator(krng.BitGenerator(42))
    state = rng.bit_generator.state
    values = scipy.stats.levy.rvs(size=5000, random_state=rng)
    assert scipy.stats.kstest(values, "levy").pvalue > 1e-4
    for twin in (pickle.loads(pickle.dumps(rng)), copy.deepcopy(rng)):
        assert twin.bit_generator.state == rng.bit_generator.state != state
    assert twin.normal() == rng.normal()
    rng.bit_generator.state = state
    assert np.array_equal(scipy.stats.levy.rvs(size=5000, random_state=rng), values)
    assert scipy.stats.qmc.Sobol(2, seed=rng).random(4).shape == (4, 2)
    children = rng.bit_generator._seed_seq.spawn(2)
    assert len({krng.BitGenerator(seed).random_raw() for seed in [42, *children]}) == 3


def test_long_runs_have_the_words_of_a_lease():
    streams = krng.Streams(1)
    rng = np.random.Generator(krng.BitGenerator(streams))
    with streams.state(0).acquire() as gen:
        for _ in range(3):  # so that doubles straddle the runs of blocks
            assert rng.integers(2**32, dtype=np.uint32) == gen()
            assert np.array_equal(rng.random(1500), gen.random(1500))


@pytest.mark.parametrize("start", [0, -10, 2**57 - 10, 2**64 - 10, 3**70])
def test_advancing_is_drawing(start):
    drawn, advanced = (krng.BitGenerator(1).advance(start) for _ in range(2))
    values = drawn.random_raw(30)
    assert advanced.advance(30).state == drawn.state
    assert [copy.copy(advanced).advance(k - 30).random_raw() for k in range(30)] == values.tolist()
    assert drawn.advance(-30 - start).state == krng.BitGenerator(1).state


def test_jumps_and_children_are_new():
    streams = krng.Streams(1)
    bits = krng.BitGenerator(streams)
    assert bits.jumped(3).state == krng.BitGenerator(streams).advance(3 * 2**64).state
    others = [bits.jumped(), bits.jumped(2), *bits.spawn(2), *bits.spawn(1),
              *bits.jumped().spawn(1), krng.BitGenerator(streams(1)), krng.BitGenerator(),
              krng.BitGenerator(None), krng.BitGenerator(streams).advance(2**57)]
    assert bits.state == krng.BitGenerator(streams).state
    assert len({each.random_raw() for each in [bits, *others]}) == 11


def test_the_entropy_of_no_seed_repeats_the_run():
    bits = krng.BitGenerator()
    again = krng.BitGenerator(bits._seed_seq.entropy)
    assert again.state == bits.state and again.spawn(1)[0].state == bits.spawn(1)[0].state
