"""What has NumPy's name has NumPy's arguments and NumPy's meaning."""

import inspect
from pathlib import Path

import numpy as np
import pytest
import scipy.stats

import krng

# No default and no symmetric choice here, so that a swapped or inverted parameter shows.
CALLS = {
    "random": {}, "standard_normal": {}, "standard_exponential": {}, "standard_cauchy": {},
    "uniform": dict(low=-3, high=5), "normal": dict(loc=1, scale=3), "exponential": dict(scale=3),
    "lognormal": dict(mean=1, sigma=3), "laplace": dict(loc=1, scale=3),
    "logistic": dict(loc=1, scale=3), "gumbel": dict(loc=1, scale=3), "weibull": dict(a=3),
    "pareto": dict(a=3), "rayleigh": dict(scale=3), "triangular": dict(left=1, mode=2, right=7),
    "standard_t": dict(df=2), "wald": dict(mean=2, scale=5), "gamma": dict(shape=2, scale=5),
    "standard_gamma": dict(shape=3), "chisquare": dict(df=3), "beta": dict(a=2, b=5),
    "vonmises": dict(mu=3, kappa=2), "integers": dict(low=-2, high=3), "poisson": dict(lam=3),
    "binomial": dict(n=9, p=0.3), "geometric": dict(p=0.3), "negative_binomial": dict(n=4, p=0.3),
    "choice": dict(a=[5, 7, 9]), "dirichlet": dict(alpha=[0.5, 2, 7]),
    "multinomial": dict(n=9, pvals=[0.1, 0.3, 0.1]),
}


def test_every_shared_name_is_compared():
    shared = {name for name in dir(np.random.Generator) if name[0] != "_"} & set(dir(krng.Source))
    assert shared - {"spawn"} == {*CALLS, "permutation", "shuffle"}


@pytest.mark.parametrize("name", CALLS)
def test_a_call_has_numpys_law(name):
    arguments = CALLS[name]
    theirs = getattr(np.random.default_rng(1), name)(**arguments, size=20_000)
    ours = getattr(krng.Source(1), name)(**arguments, size=20_000)
    assert (ours.dtype, ours.shape) == (theirs.dtype, theirs.shape)
    for pair in zip(np.atleast_2d(ours.T), np.atleast_2d(theirs.T)):
        assert scipy.stats.ks_2samp(*pair).pvalue > 1e-4
    assert np.array_equal(getattr(krng.Source(1), name)(*arguments.values(), 20_000), ours)


def test_calls_that_differ_from_cpp_keep_its_bits_within_reach():
    streams = krng.Streams(1)
    assert streams.exponential(rate=0.3) == streams.draw("exponential", 0.3)
    assert streams.exponential(4) == streams.draw("exponential", 0.25)
    assert streams.geometric(0.01) == streams.draw("geometric", 0.01) + 1
    assert streams.pareto(3) == streams.draw("pareto", 3, 1) - 1
    assert streams.integers(10**9) == streams.draw("uniform_int", 0, 10**9 - 1)
    assert streams.log_normal(1, 2) == streams.lognormal(1, 2)


@pytest.mark.parametrize("dtype", "i1 u1 i2 u2 i4 u4 i8 u8".split())
def test_integers_reach_both_ends_of_each_type(dtype):
    rng, limits = krng.Source(1), np.iinfo(dtype)
    assert set(rng.integers(limits.max - 1, limits.max + 1, 99, dtype).tolist()) == {
        limits.max - 1, limits.max}
    assert rng.integers([limits.min, limits.max], [limits.min + 1, limits.max + 1],
                        dtype=dtype).tolist() == [limits.min, limits.max]
    assert rng.integers(-1, np.uint8(0)) == -1
    for low, high in [(limits.min, np.array(limits.min, dtype)), (0, limits.max + 2), (3, 3)]:
        with pytest.raises(ValueError, match="high is left out"):
            rng.integers(low, high, dtype=dtype)


def test_choices_and_shuffles():
    streams = krng.Streams(1)
    order = streams.permutation(6)
    matrix = np.arange(18).reshape(3, 6)
    assert np.array_equal(streams.permutation(matrix, axis=-1), matrix[:, order])
    letters = list("abcdef")
    streams.shuffle(letters)
    assert letters == ["abcdef"[i] for i in order]
    assert streams.choice(6, replace=False) == order[0]
    assert np.array_equal(streams.choice(matrix, (2, 2), False, axis=1),
                          matrix[:, order[:4].reshape(2, 2)])
    assert set(streams.choice(["x", "y", "z"], 99, p=[1, 0, 3])) == {"x", "z"}


def test_a_weighted_sample_has_numpys_law():
    def counts(rng):
        pairs = np.array([rng.choice(4, 2, False, [0.1, 0.2, 0.3, 0.4]) for _ in range(3000)])
        return np.unique(pairs @ [4, 1], return_counts=True)[1]

    table = [counts(krng.Source(1)), counts(np.random.default_rng(1))]
    assert np.shape(table) == (2, 12) and scipy.stats.chi2_contingency(table)[1] > 1e-4


def test_a_seed_may_be_none_or_long():
    assert krng.Source().at(0) != krng.Source(None).at(0)
    assert krng.Source(5 << 64 | 3).at(0) == krng.Source(3, 5).at(0) != krng.Source(3).at(0)
    assert krng.Source([7, 2**128]).at(0) == krng.Source(7, 0, 0, 1).at(0)
    rng = krng.Source(1)
    child = rng.split("child")
    child.next()
    rng.seed(2**100)
    assert child.next() == krng.Source(2**100).split("child").next()


def test_spawned_sources_are_new_even_after_a_restart():
    rng = krng.Source(1)
    children = rng.spawn(2) + krng.load_bytes(krng.save_bytes(rng)).spawn(2)
    assert len({source.at(0) for source in [rng, *children, *children[0].spawn(2)]}) == 7
    assert children[3].at(0) == krng.Source(rng.at(1).split(1)).at(0)


def test_everything_public_has_a_docstring():
    for name in set(krng.__all__) - {"CheckpointError"}:
        public = getattr(krng, name)
        members = inspect.getmembers(public, inspect.isfunction) if inspect.isclass(public) else []
        for each in [public, *(member for key, member in members if key[0] != "_")]:
            assert each.__doc__, each


def test_the_manuals_example_runs():
    page = (Path(__file__).parents[2] / "docs/python.md").read_text()
    names = {}
    exec(page.split("```python")[1].split("```")[0], names)
    assert np.array_equal(names["x"], krng.Source(42).at(0).normal(0, 2, 1_000_000))
