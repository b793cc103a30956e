"""Shapes, `out`, steps and threads, and what bad input does."""

import sys
import threading

import numpy as np
import pytest
from numpy.lib.stride_tricks import as_strided

import krng

STREAMS = krng.Streams(1)
MEANS = np.arange(24.0).reshape(4, 6)


def unaligned(shape):
    return np.zeros(8 * np.prod(shape) + 1, np.uint8)[1:].view(float).reshape(shape)


LAYOUTS = {
    "Fortran": lambda: np.empty((4, 6), order="F"),
    "gaps": lambda: np.empty((8, 20))[::2, 1:19:3],
    "backwards": lambda: np.empty((4, 6))[::-1, ::-1],
    "a field": lambda: np.empty((4, 6), "f8,i4")["f0"],
    "unaligned": lambda: unaligned((4, 6)),
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("origin", [lambda: STREAMS, lambda: STREAMS(5)])
def test_no_layout_changes_a_value(layout, origin):
    out, means = LAYOUTS[layout](), LAYOUTS[layout]()
    means[...] = MEANS
    assert origin().normal(out=out) is out
    assert np.array_equal(out, origin().normal(size=(4, 6)))
    expected = origin().normal(MEANS, 2)
    assert np.array_equal(origin().normal(means, 2, out=out), expected)
    assert np.array_equal(origin().normal(means, 2, out=means), expected)


def test_parameters_broadcast_and_may_overlap_the_output():
    assert np.array_equal(STREAMS.gamma(np.full((3, 1), 2), [1, 1]), STREAMS.gamma(2, 1, (3, 2)))
    assert np.array_equal(STREAMS.poisson([1, 50], (9, 2)), STREAMS.poisson([[1, 50]] * 9))
    x = np.arange(10_000.0)
    assert np.array_equal(STREAMS.normal(x[:-1].copy()), STREAMS.normal(x[:-1], out=x[1:]))
    gen, twin = STREAMS(3), STREAMS(3)
    assert gen.normal([1, 2, 3]).tolist() == [twin.normal(mean) for mean in (1, 2, 3)]


SHIFTS = [(0, 1), (-3, 0.3), (5, 0), (1e6, 40)]


@pytest.mark.parametrize("dtype", ["f4", "f8"])
@pytest.mark.parametrize("name, cases", {
    **dict.fromkeys(["normal", "laplace", "logistic", "gumbel", "cauchy"], SHIFTS),
    **dict.fromkeys(["exponential", "rayleigh", "chi_squared"], [(1,), (0.3,), (70,)]),
    **dict.fromkeys(["weibull", "pareto", "gamma", "beta"], [(1.5, 1), (0.4, 0.3), (9, 2)]),
    "log_normal": [(0, 1), (-3, 2), (5, 0)],
    "uniform": [(0, 1), (-3, 5.1), (2, 2), (-3e38, 3e38)],
    "triangular": [(0, 0.5, 1), (-1.1, 0, 0), (2, 2, 9)],
}.items())
def test_an_element_gets_what_a_fill_with_its_parameters_would(name, cases, dtype):
    which = STREAMS.integers(len(cases), size=1003)
    fills = [STREAMS.draw(name, *case, size=which.size, dtype=dtype) for case in cases]
    values = STREAMS.draw(name, *np.array(cases)[which].T, dtype=dtype)
    assert values.tobytes() == np.choose(which, fills).tobytes()


def test_a_call_leaves_its_arrays_alone():
    scales, highs = MEANS + 1, np.arange(1, 25)
    assert np.array_equal(STREAMS.exponential(scales), STREAMS.draw("exponential", 1 / scales))
    assert np.array_equal(STREAMS.integers(highs), STREAMS.draw("uniform_int", 0, highs - 1))
    assert np.array_equal(scales, MEANS + 1) and np.array_equal(highs, np.arange(1, 25))


def test_shapes_and_types():
    flat = STREAMS.normal(size=2**10)
    assert np.array_equal(STREAMS.normal(size=(2,) * 10).ravel(), flat)
    assert np.array_equal(STREAMS.normal(np.zeros((2,) * 10)).ravel(), flat)
    assert STREAMS.normal() == flat[0] and STREAMS.normal(size=()).shape == ()
    assert [type(x) for x in (STREAMS.normal(), STREAMS.poisson(), STREAMS.bernoulli())] == [
        float, int, bool]
    assert STREAMS.normal(size=(0, 3)).shape == STREAMS.normal(np.empty((0, 3))).shape == (0, 3)
    assert STREAMS.random(3, np.float16).dtype == np.float16
    assert np.array_equal(STREAMS.on_sphere(out=np.empty((5, 3), order="F")), STREAMS.on_sphere(5))
    assert np.array_equal(STREAMS.binomial(99, 0.3, 50, dtype="i4"), STREAMS.binomial(99, 0.3, 50))
    window = ((1, 2), MEANS.shape)
    assert np.array_equal(STREAMS.normal(MEANS[1:3, 2:], window=window),
                          STREAMS.normal(MEANS)[1:3, 2:])


@pytest.mark.parametrize("length", [1, 2, 16, 17, 40])
def test_vectors_of_any_length(length):
    alpha = np.linspace(0.3, 3, length)
    for name, *parameters in [("dirichlet", alpha), ("multinomial", 500, alpha)]:
        whole = STREAMS.draw(name, *parameters, size=(5, 900))
        assert np.allclose(whole.mean((0, 1)) / whole[0, 0].sum(), alpha / alpha.sum(), 0.1)
        # A window of one element is drawn without SIMD.
        for origin, shape in [((1, 7), (3, 800)), ((4, 899), (1, 1))]:
            part = STREAMS.draw(name, *parameters, size=shape, window=(origin, (5, 900)))
            assert np.array_equal(part, whole[origin[0]:, origin[1]:][:shape[0], :shape[1]])
    assert np.array_equal(STREAMS(1).dirichlet([2, 0.5], 9)[:, 0], STREAMS(1).beta(2, 0.5, 9))
    assert np.array_equal(STREAMS.multinomial([9] * 6, alpha / alpha.sum(), (2, 6)),
                          STREAMS.multinomial(9, alpha / alpha.sum(), (2, 6)))


def test_the_digest_follows_its_definition():
    def mix(x):
        for turn in range(4):
            x = (x << 32 | x >> 32) % 2**64 if turn else x
            x ^= 0x9E3779BA * (x % 2**32)
        return x

    def defined(words):
        return sum(mix(w ^ k * 0x6A09E667F3BCC909 % 2**64) for k, w in enumerate(words, 1)) % 2**64

    structs = np.full(32, 0xFF, np.uint8).view(np.dtype("u1,u8", align=True))
    structs[:] = [(1, 2), (3, 4)]
    packed = np.array([(1, 0x302)], "u1,<u2")
    matrix = np.arange(1, 5, dtype="u2").reshape(2, 2)
    for arrays in [[structs], [packed, np.uint8(4)], [matrix.astype(">u4")], [matrix.T.copy().T],
                   [matrix[::-1].copy()[::-1]], [np.empty(0), matrix[0], matrix[1].astype("i8")],
                   [matrix.astype("u4").view("c8")]]:
        assert krng.digest(*arrays) == defined([1, 2, 3, 4])
    rows = (mix(defined([1, 2])) + mix(defined([3, 4]))) % 2**64
    assert krng.digest(structs, any_order=True) == krng.digest(*matrix.T, any_order=True) == rows
    assert krng.digest([1, 3], any_order=True) == (defined([1]) + defined([3])) % 2**64


def test_the_functions_are_ufuncs_with_the_types_of_cpp():
    x = np.array([-1, 0, 4], "f4")
    with np.errstate(all="raise"):
        results = [krng.math.log(x), krng.math.pow(x, x), krng.math.exp(x.astype("i1")),
                   krng.math.pow(x, 2.0), krng.math.sqrt(2)]
    assert [each.dtype for each in results] == ["f4", "f4", "f8", "f8", "f8"]
    assert krng.math.fmax.reduce(x) == 4 and krng.math.abs(x, out=x) is x and x[0] == 1


def test_each_call_takes_one_step():
    rng = krng.Source(42)
    calls = [lambda r: r.normal(), lambda r: r.normal(size=0), lambda r: r.gamma(MEANS),
             lambda r: r.permutation(0), lambda r: r.choice(9, 4), lambda r: r.choice(0, 0),
             lambda r: r.choice(9, 4, replace=False), lambda r: krng.Permutation(9, r)([0, 1, 2]),
             lambda r: r.resample([1, 2, 3]), lambda r: r.resample([], 0),
             lambda r: r.choice(3, 2, False, [1, 2, 3]), lambda r: r.dirichlet([1, 2], 0),
             lambda r: r.multinomial([5, 9], [0.5, 0.5]), lambda r: krng.Sobol(2, r).points(3),
             lambda r: krng.LatinHypercube(3, 2, r).points(3)]
    for step, call in enumerate(calls):
        assert np.array_equal(call(rng), call(rng.at(step)))
        assert rng.step() == step + 1


@pytest.mark.parametrize("is_hard", [False, True])
@pytest.mark.parametrize("axis", [0, 1])
@pytest.mark.parametrize("mask", [MEANS % 5 == 0, np.ma.nomask])
def test_a_mask_moves_with_its_data(is_hard, axis, mask):
    x = np.ma.array(MEANS, mask=mask, hard_mask=is_hard, copy=True)
    order = STREAMS.permutation(x.shape[axis])
    expected = [np.take(part, order, axis).tolist() for part in (MEANS, np.ma.getmaskarray(x))]
    results = [STREAMS.permutation(x, axis), STREAMS.choice(x, len(order), False, axis=axis), x]
    STREAMS.shuffle(x, axis)
    for result in results:
        assert [result.data.tolist(), np.ma.getmaskarray(result).tolist()] == expected
    assert x.hardmask == is_hard


@pytest.mark.parametrize("is_hard", [False, True])
@pytest.mark.parametrize("direction", [1, -1])
@pytest.mark.parametrize("name, parameter, dtype", [
    ("normal", 1, float), ("pareto", 3, float), ("pareto", 1e17, float), ("geometric", 0.3, int),
    ("integers", 2, bool)])
def test_a_masked_output_is_filled_whole(is_hard, direction, name, parameter, dtype):
    mask = np.arange(20) % 3 == 0
    out = np.ma.array(np.zeros(20, dtype)[::direction], mask=mask.copy(), hard_mask=is_hard)
    assert getattr(STREAMS, name)(parameter, out=out) is out
    assert np.array_equal(out.data, getattr(STREAMS, name)(parameter, size=20, dtype=dtype))
    assert np.array_equal(out.mask, mask)


def test_a_matrix_is_sampled_as_an_array():
    assert np.array_equal(STREAMS.choice(MEANS.view(np.matrix), (2, 3)),
                          STREAMS.choice(MEANS, (2, 3)))


@pytest.mark.parametrize("real", [0.3, np.float32(2.5), np.array(0.5), np.nan])
@pytest.mark.parametrize("call", [
    krng.Source, krng.Streams, krng.BitGenerator, krng.seed, krng.Source(1).seed,
    krng.Source(1).at, STREAMS, STREAMS.split, STREAMS.state, STREAMS(0).discard,
    STREAMS.permutation, STREAMS.choice, krng.Pool(1, 3).acquire, krng.Permutation(3, STREAMS),
    krng.Permutation(3, STREAMS).inverse, lambda x: krng.Source([1, x]), lambda x: STREAMS(1, x),
    lambda x: STREAMS.pair(1, x), lambda x: krng.Streams.from_bits(1, x),
    lambda x: krng.Pool(x, 3), lambda x: krng.Pool(1, 3, x), lambda x: krng.Permutation(x, STREAMS),
    lambda x: STREAMS.normal(size=1, window=(x, 9))])
def test_a_fraction_is_no_seed_step_id_or_index(call, real):
    with pytest.raises((TypeError, ValueError), match="an integer|a whole number"):
        call(real)


def test_a_fill_lets_other_threads_run():
    def is_running_when_this_thread_goes_on():
        done = []
        thread = threading.Thread(target=lambda: done.append(STREAMS.gamma(0.5, out=out)))
        thread.start()
        is_running = not done
        thread.join()
        return is_running

    out = np.zeros(1 << 22)
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)  # so the fill's thread keeps the GIL unless it gives it up
    try:
        assert any(is_running_when_this_thread_goes_on() for _ in range(50))
    finally:
        sys.setswitchinterval(interval)
    assert np.array_equal(out[:99], STREAMS.gamma(0.5, size=99))


READ_ONLY = np.broadcast_to(0.0, 3)
BAD_DRAWS = [
    (ValueError, "sigma must be finite", lambda r, out: r.normal(0, -1, out=out)),
    (ValueError, "sigma must be finite", lambda r, out: r.normal(0, [1, 1, np.nan], out=out)),
    (ValueError, "sigma must be finite", lambda r, out: r.normal(0, -1, 0)),
    (ValueError, "scale must be from 0 .* got -1", lambda r, out: r.exponential([0, -1, 1])),
    (ValueError, "scale must be from 0 to 4e", lambda r, out: r.exponential(1e307)),
    (ValueError, "shape must be", lambda r, out: r.pareto([1e17, 0.05, 0], out=out)),
    (ValueError, "scale must be", lambda r, out: r.weibull(0, scale=-1, out=out)),
    (ValueError, "sigma must be", lambda r, out: r.lognormal(1000, -1, out=out)),
    (ValueError, "mu must be", lambda r, out: r.vonmises(np.inf, 1e30, out=out)),
    (ValueError, "0 or 1 for the dtype bool", lambda r, out: r.integers(3, dtype=bool)),
    (ValueError, "0 or 1 for the dtype bool", lambda r, out: r.integers(-1, 1, dtype=bool)),
    (TypeError, "must have the dtype bool", lambda r, out: r.integers(2, dtype=bool, out=out)),
    (ValueError, "is broadcast", lambda r, out: r.normal(out=as_strided(out, (3,), (0,)))),
    (ValueError, "whole number; got 2.5", lambda r, out: r.binomial(2.5, 0.5)),
    (ValueError, "whole number; got inf", lambda r, out: r.integers(np.inf)),
    (ValueError, "from -128 to 127; got -129", lambda r, out: r.integers(-129, 0, dtype="i1")),
    (ValueError, "too large for float32", lambda r, out: r.normal(1e39, dtype="f4")),
    (ValueError, "too large for float64", lambda r, out: r.normal(10**400)),
    (ValueError, "overflow float16", lambda r, out: r.normal(0, 1e4, dtype="f2")),
    (ValueError, "overflow Int", lambda r, out: r.poisson(3e9, dtype="i4")),
    (ValueError, "alpha must be from 0", lambda r, out: r.dirichlet([1, -1, 1], out=out)),
    (ValueError, "at least one class", lambda r, out: r.dirichlet([])),
    (ValueError, "more than 1", lambda r, out: r.multinomial(3, [1, 1, 1])),
    (ValueError, "n must be from 0", lambda r, out: r.multinomial([3, -1], [0.5, 0.5])),
    (TypeError, "no option 'sise'", lambda r, out: r.normal(sise=3)),
    (TypeError, "has the dtypes", lambda r, out: r.exponential(0, dtype=int)),
    (ValueError, "weight", lambda r, out: r.discrete([1, -1])),
    (ValueError, "weight", lambda r, out: r.discrete([])),
    (ValueError, "must be a list", lambda r, out: r.discrete(3)),
    (ValueError, "knot", lambda r, out: r.piecewise_linear([0, 1, 2], [1, 1])),
    (ValueError, "must be one number", lambda r, out: r.tabulated_poisson([1, 2])),
    (ValueError, "size must be from 0", lambda r, out: r.normal(size=-1)),
    (ValueError, "does not broadcast", lambda r, out: r.normal([1, 2], out=out)),
    (ValueError, "out must have the shape", lambda r, out: r.normal(size=4, out=out)),
    (ValueError, "out must have the shape", lambda r, out: r.on_circle(out=out)),
    (ValueError, "read-only", lambda r, out: r.normal(out=READ_ONLY)),
    (ValueError, "no distribution 'gauss'", lambda r, out: r.draw("gauss")),
    (TypeError, "must be a real number", lambda r, out: r.normal("1")),
    (TypeError, "must be a real number", lambda r, out: r.normal(None)),
    (TypeError, "must be a real number", lambda r, out: r.normal(1j)),
    (TypeError, "size must be an integer", lambda r, out: r.normal(size=2.0)),
    (TypeError, "has the dtypes", lambda r, out: r.normal(dtype=int)),
    (TypeError, "out must have the dtype", lambda r, out: r.normal(dtype="f4", out=out)),
    (TypeError, "out must have the dtype", lambda r, out: r.normal(out=out.view(">f8"))),
    (TypeError, "must be a NumPy array", lambda r, out: r.normal(out=[0.0])),
    (TypeError, "not both", lambda r, out: r.exponential(1, rate=1)),
    (TypeError, r"takes the parameters \(mean, sigma\)", lambda r, out: r.draw("normal", 1)),
    (TypeError, "needs (a )?Streams", lambda r, out: r.normal(out=out, window=(0, 3))),
]


@pytest.mark.parametrize("error, message, call", BAD_DRAWS)
def test_a_refused_call_names_its_cause_and_changes_nothing(error, message, call):
    rng, gen, out = krng.Source(1), STREAMS(0), np.zeros(3)
    for origin in (rng, gen):
        with pytest.raises(error, match=message):
            call(origin, out)
    assert rng.step() == 0 and gen() == STREAMS(0)() and not out.any()


@pytest.mark.parametrize("message, call", [
    ("is negative, at index 1", lambda rng, gen: rng.resample([1, -1])),
    ("is NaN", lambda rng, gen: rng.resample([1, np.nan], log=True)),
    ("all zero", lambda rng, gen: rng.resample([0, 0], 1, "multinomial")),
    ("no weights", lambda rng, gen: rng.resample([], 1)),
    ("scheme must be", lambda rng, gen: rng.resample([1], 1, "residual")),
    ("not be longer", lambda rng, gen: rng.weighted_sample([1], 2)),
    ("fewer weights", lambda rng, gen: rng.choice(3, 2, False, [0, 1, 0])),
    ("dimensions must be", lambda rng, gen: krng.LatinHypercube(3, 0, rng)),
    ("not negative", lambda rng, gen: gen.weighted_index([1, -1])),
    ("within the range", lambda rng, gen: gen.round_randomly(1e19)),
    ("k must be from 1 to 2", lambda rng, gen: gen.distinct_indices(3, 2))])
def test_a_refused_choice_draws_nothing(message, call):
    rng, gen = krng.Source(1), STREAMS(0)
    with pytest.raises(ValueError, match=message):
        call(rng, gen)
    assert rng.step() == 0 and gen() == STREAMS(0)()


@pytest.mark.parametrize("error, message, call", [
    (ValueError, "a seed must be from 0", lambda: krng.Source(-1)),
    (ValueError, "a seed must be from 0", lambda: krng.Source(1, -2**64)),
    (ValueError, "list of seeds is empty", lambda: krng.Source([])),
    (TypeError, "a seed must be an integer", lambda: krng.Source(1.0)),
    (TypeError, "a seed must be an integer", lambda: krng.Source(None, 1)),
    (TypeError, "comes from streams", lambda: krng.Generator(42)),
    (TypeError, "two to six indices", lambda: STREAMS(*range(7))),
    (ValueError, "each of several indices", lambda: STREAMS(0, 2**31)),
    (ValueError, "indow", lambda: STREAMS.normal(size=3, window=(1, 3))),
    (ValueError, "2 dimensions", lambda: STREAMS.normal(size=(3, 3), window=(0, 3))),
    (ValueError, "cannot take 4 items from 3", lambda: STREAMS.choice(3, 4, replace=False)),
    (ValueError, "a weight for each", lambda: STREAMS.choice(3, p=[1, 1])),
    (ValueError, "pass the last", lambda: STREAMS(0).discard(2**58)),
    (ValueError, "from 0 to 1; got 2", lambda: krng.quantile("normal", [0.5, 2], 0, 1)),
    (ValueError, "gamma in float64 has no quantile", lambda: krng.quantile("gamma", 0.5, 1, 1)),
    (ValueError, "dimensions must be from 1 to 21201", lambda: krng.Sobol(21202)),
    (ValueError, "a dimension must be from 0 to 1", lambda: krng.Sobol(2).point(0, [1, 2])),
    (ValueError, "points must be from 0 to 1;", lambda: krng.Sobol(2).points(2, 2**64 - 1)),
    (ValueError, "must be below n", lambda: krng.LatinHypercube(3, 2, STREAMS).point(3, 0)),
    (ValueError, "floats cannot tell", lambda: krng.LatinHypercube(2**24, 2).points(1, 0, "f4")),
    (TypeError, "has the dtypes", lambda: krng.LatinHypercube(3, 2).points(1, 0, "u8")),
    (ValueError, "is negative, in row 1", lambda: krng.DiscreteTables([[1], [-1]])),
    (ValueError, "all zeros", lambda: krng.DiscreteTables([0, 0])[0](STREAMS(0))),
    (ValueError, "knots decrease", lambda: krng.PiecewiseLinearTables([1, 0], [1, 1])),
    (ValueError, "knots must have", lambda: krng.PiecewiseLinearTables([0, 1, 2], [1, 1])),
    (ValueError, "same number of rows", lambda: krng.digest([1], [1, 2], any_order=True)),
    (TypeError, "digest takes numbers", lambda: krng.digest(["a"])),
    (ValueError, "needs a pool whose engine", lambda: krng.Pool(1, 3).get_state_for(0, 0)),
    (ValueError, "come from a Pool", lambda: krng.engine("drop-in", 1)),
    (TypeError, "shuffle takes", lambda: STREAMS.shuffle((1, 2))),
    (ValueError, "is broadcast", lambda: STREAMS.shuffle(as_strided(np.zeros(3), (3,), (0,)))),
    (ValueError, "never assigned", lambda: krng.Streams.from_bits(0, 0)),
    (ValueError, "must be below n", lambda: krng.Permutation(3, STREAMS)([0, 3])),
    (ValueError, "index must be from 0 to 2", lambda: krng.Pool(1, 3).acquire(3)),
    (ValueError, "engine must be one of", lambda: krng.Pool(1, 3, engine="mt19937")),
    (ValueError, "24 bytes", lambda: krng.GeneratorState(bytes(23))),
    (ValueError, "never set", lambda: krng.GeneratorState(bytes(24)).acquire()),
])
def test_other_mistakes(error, message, call):
    with pytest.raises(error, match=message):
        call()
