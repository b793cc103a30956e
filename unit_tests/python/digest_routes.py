"""For each digest's key, a function that gives its values, by the recipes in tools/catalog/list."""

import functools
import itertools
import re
from pathlib import Path

import numpy as np
from digest_inputs import function_arguments, quantile_arguments, sum_terms, weights

import krng

LINES = (Path(__file__).parents[2] / "tools/catalog/digests.txt").read_text().splitlines()
FROZEN = {key: int(value, 16) for key, value in (x.split() for x in LINES if x[0] != "#")}
ROUTES = {}

SEED = 20111115
STREAMS = krng.Streams(SEED)
LENGTH, ITEMS, PARTICLES = 70001, range(4096), range(600)
SPREAD = 0x9E3779B97F4A7C15
ENGINES = "philox4x32|xoshiro256pp|xorwow|mrg32k3a"
DTYPES = {"float": "float32", "double": "float64", "half": "float16", "bhalf": "bfloat16",
          "complex_float": "complex64", "complex_double": "complex128"}


def route(pattern, finish=None):
    """The function gets the pattern's groups. By default its values are widened to 64 bits."""
    def add(function):
        for match in filter(None, (re.fullmatch(pattern, key) for key in FROZEN)):
            ROUTES[match[0]] = lambda m=match: (finish or words)(function(*m.groups()))
        return function
    return add


def words(values):
    array = values if isinstance(values, np.ndarray) else np.array(values, np.uint64)
    return np.ascontiguousarray(array).view(f"u{array.itemsize}").astype(np.uint64)


def word_of(value, dtype="f8"):
    return int(words(np.array(value, dtype))[0])


def spread(i):
    return i * SPREAD % 2**64


def folded(values, start=0):
    return functools.reduce(lambda h, w: (0x100000001B3 * h + w) % 2**64, values, start)


# Distributions and engines

@route(r"(\w+)<(\w+)>\((.*)\)/(fill|streams|pool)", np.asarray)
def distribution(name, type_name, text, way):
    given = [int(x) if re.fullmatch(r"-?\d+", x) else float(x) for x in text.split(",") if x]
    parameters = {"discrete": [given], "dirichlet": [given], "multinomial": [*given[:1], given[1:]],
                  "piecewise_linear": [given[::2], given[1::2]]}.get(name, given)
    dtype = DTYPES.get(type_name, type_name)
    stored = "float32" if type_name.endswith("half") else dtype
    if way == "fill":
        return STREAMS.draw(name, *parameters, size=LENGTH, dtype=dtype).astype(stored)

    def draw(gen, size=None):
        return gen.draw(name, *parameters, size=size, dtype=dtype)

    if way == "pool":
        slots = map(krng.Pool(STREAMS, len(ITEMS)).acquire, ITEMS)
        return np.array([draw(gen) for gen in slots for _ in range(4)], stored)
    first, rest = zip(*((draw(gen), draw(gen, 3)) for gen in map(STREAMS, ITEMS)))
    return np.concatenate([np.array(first, stored)[:, None], np.array(rest, stored)], axis=1)


@route(f"({ENGINES})/(direct|streams|pool)", np.asarray)
def engine(name, way):
    make = {"direct": lambda i: krng.engine(name, STREAMS.key(), i),
            "streams": lambda i: STREAMS.engine(name, i),
            "pool": krng.Pool(STREAMS, len(ITEMS), engine=name).acquire}[way]
    return np.array([gen() for gen in map(make, ITEMS) for _ in range(4)],
                    "u8" if name == "xoshiro256pp" else "u4")


# Kernels

@functools.cache
def hashes(over):
    def hashed(gen):
        h = gen()
        return folded((gen() for _ in range(1000 if h % 64 == 0 else h % 41)), h)

    if over.endswith("pool"):
        pool = krng.Pool(STREAMS, len(ITEMS), engine=over[:-5] or "philox4x32")
        return [[hashed(pool.acquire(i)) for i in ITEMS] for _ in range(3)]
    if over == "range":
        return [[hashed(STREAMS((i - 2048) % 2**64)) for i in ITEMS]]
    rank = int(over[-1])
    sides = [2**((12 + d) // rank) for d in range(rank)]
    box = itertools.product(*(range(-side // 2, side // 2) for side in sides))
    return [[hashed(STREAMS(*point)) for point in box]]


@route(r"parallel_(for|reduce)/(range|box\d|\w*pool)")
def loop(call, over):
    return hashes(over) if call == "for" else [sum(launch) % 2**64 for launch in hashes(over)]


@route(r"draws/(\w+)")
def draws(name):
    if name == "pool":
        pool = krng.Pool(STREAMS, len(ITEMS))
        return np.array([pool.acquire(i).integers(0, 3 << 62, 3, "u8", True)
                         for _ in range(3) for i in ITEMS])
    gens = [STREAMS(*divmod(i, 64)) if name == "box2" else STREAMS(i) for i in ITEMS]
    values = np.array([gen.gamma(0.5, size=3) if name == "gamma" else gen.normal(size=3)
                       for gen in gens])
    return [words(values).sum()] if name == "sum" else values


@route(r"per_element/(\w+)")
def per_element(name):
    m = np.arange(LENGTH) % 61
    parameters = {"normal": (1, m / 4), "gamma": (m / 8, 1), "poisson": (1.5 * m,),
                  "uniform_int": (0, m.astype("u8") << np.uint64(58))}[name]
    return STREAMS.draw(name, *parameters, dtype="u8" if name == "uniform_int" else None)


# Particles

def particle(gen, i, kind):
    if kind == "words":
        return folded(gen() for _ in range(1 + i % 23))
    values = gen.normal(size=3) if kind == "normal" else gen.random(101, "f4")
    return folded(words(values).tolist())


@route(r"by_id/(\w+)")
def by_id(kind):
    return [particle(STREAMS(spread(i)), i, kind) for i in PARTICLES]


@route(r"carried/(\w+)")
def carried(kind):
    states = [STREAMS.state(i).spawn() for i in PARTICLES]
    return [particle(states[i].acquire(), i, each)
            for each in ("words", kind, "words") for i in PARTICLES]


@route(r"variates/(\w+)")
def variates(type_name):
    def item(i):
        gen, group = STREAMS(i), 4 if type_name == "float" else 2
        gen.discard(i % 4)
        values = gen.standard_normal(-(-i // group) * group, DTYPES[type_name])
        return folded([*words(values[:i]).tolist(), gen()])

    return [item(i) for i in range(300)]


@route("pair_variates/normal")
def pair_variates():
    return [folded(word_of(STREAMS.pair(spread(i), spread(i // 2 + k)).normal()) for k in range(i))
            for i in range(150)]


@route("cell/shuffle")
def cell_shuffle():
    lists = np.tile(np.arange(24), (len(PARTICLES), 1))
    for i in PARTICLES:
        STREAMS(i).shuffle(lists[i, :i % 25])
    return lists


@route("cell/draws")
def cell_draws():
    return [folded([*gen.distinct_indices(3, 3 + i % 20).tolist(),
                    gen.round_randomly((i - 300) / 64), gen.new_id()])
            for i, gen in enumerate(map(STREAMS, PARTICLES))]


# Layouts, shuffles and choices by weight

@route(r"(fill|window)/(left|right|strided|vector)(\d?)")
def layout(call, order, rank):
    shape = {"": (10001,), "2": (131, 77), "3": (37, 5, 67), "5": (7, 3, 9, 2, 11)}[rank]
    origin = np.array([2**33] + [7] * (len(shape) - 1))
    window = krng.Window(origin, origin + shape + 4) if call == "window" else None

    def empty(dtype):
        if order == "strided":
            return np.empty((*shape, 3), dtype)[..., 1]
        return np.empty(shape, dtype, "F" if order == "left" else "C")

    return np.array([words(STREAMS.draw(name, *parameters, out=empty(dtype), window=window))
                     for name, *parameters, dtype in
                     [("uniform", 0, 1, "f4"), ("normal", 0, 1, "f8"), ("gamma", 2.5, 1, "f8")]])


@route("fill/long_(uniform|normal)")
def long_fill(name):
    return STREAMS.draw(name, 0, 1, size=2**20 + 1003, dtype="f4" if name == "uniform" else "f8")


@route("random_permutation/(short|long)")
def permutation(length):
    return STREAMS.permutation(1000 if length == "short" else LENGTH)


@route(r"shuffle/(\w+)")
def shuffle(part):
    rows = np.arange(5 * (LENGTH if part == "column" else 4096)).reshape(-1, 5)
    rows = np.asfortranarray(rows) if part == "left_rows" else rows
    shuffled = rows[:, 1] if part == "column" else rows
    STREAMS.shuffle(shuffled)
    return shuffled


@route(r"sample_without_replacement/(\w+)")
def sample(kind):
    items = {"dense": 5000, "sparse": 10**12, "rows": np.arange(5 * LENGTH).reshape(-1, 5)}[kind]
    return STREAMS.choice(items, 4096, replace=False)


@route(r"resample/([a-z]+)_(log_)?(\w+)")
def resample(scheme, log, type_name):
    return STREAMS.resample(weights(DTYPES[type_name], log), 50001, scheme, log=log)


@route(r"weighted_sample/(log_)?(\w+)")
def weighted_sample(log, type_name):
    return STREAMS.weighted_sample(weights(DTYPES[type_name], log), 5001, log=log)


@route(r"tables/(\w+)")
def tables(type_name):
    dtype = DTYPES[type_name]
    rows = weights(dtype, None)[:70000].reshape(1000, 70)
    discrete = krng.DiscreteTables(rows)
    spectra = krng.PiecewiseLinearTables(np.arange(70, dtype=dtype)**2, rows)
    return [[discrete[i % 1000](gen), word_of(spectra[i % 1000](gen), dtype),
             gen.weighted_index(rows[i % 1000])] for i, gen in enumerate(map(STREAMS, ITEMS))]


# Orders and quasi-Monte Carlo points

@route("Permutation/sizes")
def orders():
    each = (krng.Permutation(SPREAD >> i // 2 % 64, STREAMS) for i in ITEMS)
    return [(order.inverse if i % 2 else order)(i % order.size()) for i, order in enumerate(each)]


@route("LatinHypercube/(points|fill)")
def hypercube(way):
    def item(i):
        n = (SPREAD >> i % 64) // 4096 + 1
        dtype = "f4" if n <= 2**23 else "f8"
        return word_of(krng.LatinHypercube(n, 5, STREAMS).point(i % n, i % 5, dtype), dtype)

    if way == "fill":
        return krng.LatinHypercube(LENGTH, 7, STREAMS).points(5003, 1001)
    return [item(i) for i in ITEMS]


@route(r"Sobol/(plain|scrambled)_(?:points|[a-z]+_(\w+))")
def sobol(kind, type_name):
    source = STREAMS if kind == "scrambled" else None
    if type_name:
        return krng.Sobol(7, source).points(5003, 2**32 - 1001, DTYPES[type_name])
    indices = [SPREAD >> d % 64 for d in range(21201)]
    return krng.Sobol(21201, source).point(indices, range(21201), "u8")


# Streams and states

@route("(pair|split)/streams")
def derived(call):
    gens = (STREAMS.pair(spread(i // 64), spread(i % 64)) if call == "pair"
            else STREAMS.split(spread(i // 64)).split(i % 64)(i) for i in ITEMS)
    return [gen() | gen() << 32 for gen in gens]


@route("(split|seeds|checkpoint)/source")
def source(kind):
    def steps(rng):
        child = rng.split("thermostat")
        return [[s.key(), s.mask()] for s in (rng.next(), child.next(), child.split("x").next())]

    rng = krng.Source(SEED, 0, SPREAD) if kind == "seeds" else krng.Source(STREAMS)
    first = steps(rng)
    return steps(krng.load_bytes(krng.save_bytes(rng))) if kind == "checkpoint" else first


@route("state/spawn")
def spawn():
    def family(i):
        parent = STREAMS.state(spread(i))
        with parent.acquire() as gen:
            gen.discard(1 + i % 7)
        child = parent.spawn()
        states = [parent, child, child.spawn()]
        return [state.acquire()() for state in states] + np.frombuffer(bytes(parent), "u8").tolist()

    return [family(i) for i in ITEMS]


def last_of_some(gen, i):
    gen.discard(i % 7)
    return gen()


@route(f"(resize|checkpoint)/(?:({ENGINES})_)?pool")
def changed_pool(change, name):
    def launch():
        return [last_of_some(pool.acquire(i), i) for i in range(pool.size())]

    pool = krng.Pool(STREAMS, 0, engine=name or "philox4x32")
    for size in (2048, 1024, 4096) if change == "resize" else (4096,):
        pool.resize(size)
        values = launch()
    if change == "resize":
        return values
    pool = krng.load_bytes(krng.save_bytes(pool))
    return launch()


def call_each_kind(pool):
    """By the list in the docstring of krng.Pool."""
    return [each for gen in map(pool.acquire, ITEMS) for each in (
        gen(), gen() >> 32, word_of(gen.uniform_open(dtype="f4"), "f4"),
        word_of(krng.math.fma(gen.uniform_open(), 8, -3)), word_of(gen.normal(1, 2)),
        word_of(gen.integers(-10, 1000, dtype="i4"), "i4"), gen() >> 1,
        word_of(gen.uniform_open()))]


@route("get_state/(indexed|reseeded)|checkpoint/(drop_in)")
def drop_in(kind, is_saved):
    pool = krng.Pool(SEED, len(ITEMS), 1000 if is_saved else 0, "drop-in")
    if kind == "indexed":
        return call_each_kind(pool) + call_each_kind(pool)
    gens = [krng.engine("xoshiro256pp", spread(i)) for i in ITEMS]
    first = [gen() for gen in gens]
    for i in ITEMS[::2]:
        pool.reseed(i, gens[i])
    calls = call_each_kind(pool)
    return call_each_kind(krng.load_bytes(krng.save_bytes(pool))) if is_saved else first + calls


@route("get_state/for(_use)?")
def state_for(has_use):
    pool = krng.Pool(SEED, 0, engine="drop-in")
    return [last_of_some(pool.get_state_for(spread(i // 64), spread(i % 64),
                                            i % 5 if has_use else 0), i) for i in ITEMS]


# Functions and sums

@route(r"math/(\w+)_(float|double)")
def function(name, type_name):
    a, b = function_arguments(DTYPES[type_name], name == "formula")
    if name == "formula":
        with np.errstate(all="ignore"):
            value = krng.math.fma(a, b, -(a * b)) + ((a + b) - a) * 3 + a / 10 - a / b
        return np.where(np.isnan(value), np.nan, value)
    if name == "sincos":
        return np.where(np.signbit(b), *krng.math.sincos(a))
    ufunc = getattr(krng.math, name)
    return ufunc(*(a, b)[:ufunc.nin])


@route(r"quantile/(\w+)_(float|double)")
def quantile(name, type_name):
    real = np.dtype(DTYPES[type_name]).type
    p, location, scale, shape, lo, hi = quantile_arguments(real)
    chance, end = shape.astype(float) / 4, location + scale
    parameters = {
        "uniform": (location, end), "truncated_normal": (location, scale, lo, hi),
        "exponential": (scale,), "rayleigh": (scale,), "weibull": (shape, scale),
        "pareto": (shape, scale), "power_law": (location, scale, scale + shape),
        "triangular": (location, krng.math.fma(chance.astype(real), scale, location), end),
        "henyey_greenstein": (shape / 2 - 1,), "bernoulli": (chance,), "geometric": (chance,),
        "uniform_int": (0, [2**64 - 1 >> i % 64 for i in range(len(p))]),
    }.get(name, (location, scale))
    dtype = {"bernoulli": bool, "geometric": "i8", "uniform_int": "u8"}.get(name, real)
    return krng.quantile(name, p, *parameters, dtype=dtype)


@route(r"(sum/|parallel_reduce/sum_)(float|double)")
def reproducible_sum(call, type_name):
    if call == "parallel_reduce/sum_":
        return np.array(krng.reproducible_sum(sum_terms(DTYPES[type_name], True)))
    return krng.reproducible_sum(sum_terms(DTYPES[type_name], False), axis=0)


@route(r"digest/(\w+)")
def digest(type_name):
    rows = sum_terms(DTYPES[type_name], True)
    return [krng.digest(part, any_order=any_order)
            for part in (rows, rows[:, :3]) for any_order in (False, True)]
