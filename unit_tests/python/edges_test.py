"""The arguments that NumPy takes and the C++ classes refuse, or would lose the value of."""

import zlib

import numpy as np
import pytest
import scipy.stats

import krng

STREAMS = krng.Streams(1)
ORIGINS = [lambda: krng.Source(1), lambda: STREAMS(5)]

# Each has a method, its parameters at an edge, and ordinary ones that take as many words.
EDGES = [
    ("exponential", [0], [3]), ("exponential", [1e-310], [3]), ("pareto", [0.05], [3]),
    ("pareto", [0.001], [3]), ("pareto", [1e9], [3]), ("pareto", [np.inf], [3]),
    ("weibull", [0], [3]), ("weibull", [0.005], [3]), ("weibull", [np.inf], [3]),
    ("lognormal", [3, 100], [1, 2]), ("lognormal", [-1000, 1], [1, 2]),
    ("lognormal", [709, 0.5], [1, 2]), ("standard_t", [1e30], [3]),
    ("vonmises", [10, 2], [1, 2]), ("vonmises", [-1000, 2], [1, 2]),
    ("vonmises", [0, 1e25], [1, 1e20]),
]


@pytest.mark.parametrize("origin", ORIGINS)
@pytest.mark.parametrize("name, edge, usual", EDGES)
def test_an_edge_has_numpys_law(origin, name, edge, usual):
    theirs = getattr(np.random.default_rng(1), name)(*edge, size=5000)
    if name == "vonmises" and edge[1] > 1e20:  # NumPy's wrapping rounds such angles away
        theirs = np.random.default_rng(1).normal(0, edge[1]**-0.5, 5000)
    with np.errstate(all="raise"):
        ours = getattr(origin(), name)(*edge, size=5000)
    assert scipy.stats.ks_2samp(ours, theirs, method="asymp").pvalue > 1e-4


@pytest.mark.parametrize("dtype", ["f4", "f8"])
@pytest.mark.parametrize("name, edge, usual", EDGES)
def test_an_edge_changes_no_other_element_and_takes_one_step(name, edge, usual, dtype):
    is_edge = np.arange(40) % 3 == 0
    mixed = [np.where(is_edge, *pair) for pair in zip(edge, usual)]
    rng = krng.Source(1)
    values = getattr(rng, name)(*mixed, dtype=dtype)
    assert rng.step() == 1 and values.dtype == dtype
    method = getattr(rng.at(0), name)
    assert np.array_equal(values, np.where(is_edge, method(*edge, 40, dtype=dtype),
                                           method(*usual, 40, dtype=dtype)))
    assert method(*edge, dtype=dtype) == float(values[0])
    assert getattr(rng, name)(*edge, 0).shape == (0,) and rng.step() == 2

    gen, twin, plain = STREAMS(5), STREAMS(5), STREAMS(5)
    assert getattr(gen, name)(*mixed, dtype=dtype).tolist() == [
        getattr(twin, name)(*each, dtype=dtype) for each in zip(*mixed)]
    getattr(plain, name)(*(np.full(40, each) for each in usual), dtype=dtype)
    assert gen() == twin() == plain()

    expected = method(*mixed)
    out = mixed[0].astype(float)
    assert np.array_equal(method(out, *mixed[1:], out=out), expected)


@pytest.mark.parametrize("dtype, a", [("f8", 0.02), ("f8", 0.05), ("f8", 1e8), ("f8", 1e17),
                                      ("f8", 1e300), ("f4", 0.2), ("f4", 3000), ("f4", 1e17)])
def test_pareto_keeps_its_digits(dtype, a):
    a, eps = float(np.array(a, dtype)), float(np.finfo(dtype).eps)
    e = STREAMS.exponential(size=5000, dtype=dtype).astype(float)
    values = STREAMS.pareto(a, 5000, dtype=dtype).astype(float)
    # An exponential value is itself known only to eps (1 + e).
    assert np.all(abs(np.log1p(values) * a - e) < 4 * eps * (1 + e)) and values.min() > 0


@pytest.mark.parametrize("dtype, most", [("f4", 2**11), ("f8", 2**26)])
def test_the_values_of_cpp_are_kept_as_far_as_it_goes(dtype, most):
    def takes(name, a):
        try:
            return STREAMS.draw(name, a, 1, size=99, dtype=dtype)
        except ValueError:
            return None

    for name, shift in [("pareto", -1), ("weibull", 0)]:
        refused, taken = np.array([1e-3, 1], dtype)
        while (middle := np.mean([refused, taken], dtype=dtype)) not in (refused, taken):
            refused, taken = (middle, taken) if takes(name, middle) is None else (refused, middle)
        method = getattr(STREAMS, name)
        for a in (taken, most):
            assert np.array_equal(method(a, 99, dtype=dtype), takes(name, a) + shift)
        beyond = method(refused, 99, dtype=dtype)
        assert np.allclose(beyond, takes(name, taken) + shift, 1e-3, 1e-30)
    for mu in (-2 * np.pi, 2 * np.pi):
        assert STREAMS.vonmises(mu, 2, dtype=dtype) == STREAMS.draw("von_mises", mu, 2, dtype=dtype)


def test_an_infinite_kappa_gives_the_mean_angle():
    assert STREAMS.vonmises([1, 4, -10], np.inf).tolist() == [1, 4 - 2 * np.pi, 4 * np.pi - 10]


def test_the_edges_have_the_same_bits_on_every_machine():
    values = [getattr(STREAMS, name)(*edge, 999, dtype=dtype)
              for name, edge, _ in EDGES for dtype in ("f4", "f8")]
    assert zlib.crc32(b"".join(each.tobytes() for each in values)) == 2514411386


@pytest.mark.parametrize("origin", ORIGINS)
def test_integers_may_be_booleans(origin):
    values = origin().integers(2, size=99, dtype=bool)
    assert values.dtype == bool
    assert np.array_equal(values, origin().integers(2, size=99, dtype="i4"))
    assert origin().integers(1, 2, dtype=bool) is True
    assert origin().integers([False, True], [False, True], None, "?", True).tolist() == [0, 1]


@pytest.mark.parametrize("call", [
    lambda r: r.integers(0, 0, size=0), lambda r: r.integers(5, 1, (2, 0), endpoint=True),
    lambda r: r.integers(0, size=0, dtype="u8"), lambda r: r.integers(1000, size=0, dtype="i1"),
    lambda r: r.integers([1, 2], 0, 0, bool), lambda r: r.choice([], 0),
    lambda r: r.choice(5, 3, False, None, 0, False), lambda r: r.exponential(0, (0, 2)),
    lambda r: r.standard_exponential(3, "f4", "zig", np.empty(3, "f4"))])
def test_a_call_that_numpy_takes_has_its_shape_and_dtype(call):
    rng = krng.Source(1)
    ours, theirs = call(rng), call(np.random.default_rng(1))
    assert (ours.shape, ours.dtype, rng.step()) == (theirs.shape, theirs.dtype, 1)
