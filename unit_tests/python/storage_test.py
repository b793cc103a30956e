"""Checkpoints that the C++ library wrote, pickles, and leases."""

import copy
import itertools
import pickle
import struct
import zlib
from pathlib import Path

import numpy as np
import pytest

import krng

DATA = Path(__file__).parents[1] / "streams/checkpoint/data"


def test_a_source_loads_and_saves_as_in_cpp(tmp_path):
    path = DATA / "v1_source.krng"
    rng = krng.load(path)
    assert rng.split("thermostat").step() == 5
    assert rng.split(b"\0/\n\xff").at(0) == krng.Source(7).at(0)
    krng.save(tmp_path / "é.krng", rng)
    assert (tmp_path / "é.krng").read_bytes() == krng.save_bytes(rng) == path.read_bytes()
    assert rng.next() == krng.Source(42).at(3)

    other = krng.Source(0)
    child = other.split("thermostat")
    krng.load_bytes(bytearray(path.read_bytes()), other)
    assert child.next() == krng.Source(42).split("thermostat").at(5)


@pytest.mark.parametrize("engine", ["philox4x32", "xoshiro256pp", "xorwow", "mrg32k3a"])
def test_a_pool_goes_on_where_cpp_left_it(engine):
    pool = krng.load(str(DATA / f"v1_pool_{engine}.krng"))
    assert (pool.size(), pool.first_id()) == (7, 100)
    fresh = krng.Pool(42, 7, 100, engine)
    for i in range(7):
        fresh.acquire(i).discard(1 + i % 5)
        assert pool.acquire(i).gamma(2.5) == fresh.acquire(i).gamma(2.5)


@pytest.mark.parametrize("name", [path.name for path in sorted(DATA.glob("v*"))
                                  if "pool" in path.name or "drop_in" in path.name])
def test_a_pool_saves_as_in_cpp(name, tmp_path):
    pool = krng.load(DATA / name)
    for i in range(pool.size()):
        pool.acquire(i)
    krng.save(tmp_path / name, pool)
    # A pool that has a reserve is written in version 2.
    assert (tmp_path / name).read_bytes() == (DATA / name.replace("v1_pool_shr", "v2_pool_shr")
                                              ).read_bytes()


def test_a_dropped_slot_goes_on_after_a_restart():
    pool, whole = krng.Pool(1, 9), krng.Pool(1, 20)
    assert pool.acquire(7)() == whole.acquire(7)()
    pool.resize(4)
    for _ in range(2):
        pool = krng.load_bytes(krng.save_bytes(pool))
    pool.resize(20)
    assert [pool.acquire(i)() for i in (7, 19)] == [whole.acquire(i)() for i in (7, 19)]


def test_a_pool_does_not_grow_into_anothers_ids():
    parts = [krng.Pool(1, 5, first_id) for first_id in (0, 5)]
    parts[0].resize(9)
    parts[0].resize(5)
    parts[1].resize(0)
    pool = krng.load_bytes(krng.save_bytes(krng.load_bytes(b"".join(map(krng.save_bytes, parts)))))
    with pytest.raises(ValueError, match="another pool has the id 5"):
        pool.resize(6)


def test_the_other_kinds_of_checkpoint():
    assert krng.load(DATA / "v1_tally.krng").tolist() == [1.5, -2, -np.inf]
    assert krng.load([DATA / "v1_pool_shrunk.krng"]).size() == 1

    drop_in = krng.load(DATA / "v1_drop_in.krng")
    words = krng.Pool(42, 1, 4).acquire(0)
    words.discard(4)
    assert drop_in.acquire(0).normal() == words.normal()
    assert drop_in.acquire(1)() == 0xF0124CCD0060D9E  # the fourth of Xoshiro256pp(5)


@pytest.mark.parametrize("name", ["source", "pool_xorwow", "tally", "drop_in"])
def test_every_damaged_checkpoint_is_refused(name):
    data = (DATA / f"v1_{name}.krng").read_bytes()
    for at in range(len(data)):
        for damaged in (data[:at], data[:at] + bytes([data[at] ^ 0x41]) + data[at + 1:]):
            with pytest.raises(ValueError, match="krng"):
                krng.load_bytes(damaged)


def test_files_that_do_not_load_are_named(tmp_path):
    (tmp_path / "text").write_text("seed = 42\n" * 9)
    pool = DATA / "v1_pool_xorwow.krng"
    for paths, message in [(tmp_path / "none", 'none" cannot be opened'),
                           (tmp_path / "text", 'text" is not a krng checkpoint'),
                           (tmp_path, "cannot be read"), ([], "list of files is empty"),
                           ([pool, pool], "two checkpoints hold the id 100"),
                           ([DATA / "v1_source.krng"] * 2, "only a pool")]:
        with pytest.raises(krng.CheckpointError, match=message):
            krng.load(paths)


@pytest.mark.parametrize("make, use", [
    (lambda: krng.Source(1), lambda rng: (rng.normal(), rng.split("child").normal())),
    (lambda: krng.Streams(1), lambda streams: streams.normal()),
    (lambda: krng.Streams(1)(2, 3), lambda gen: gen()),
    (lambda: krng.Streams(1).state(2), lambda state: state.acquire()()),
    (lambda: krng.Permutation(10**9, krng.Source(1)), lambda order: order(5)),
    (lambda: krng.load(DATA / "v1_pool_mrg32k3a.krng"), lambda pool: pool.acquire(2)()),
    (lambda: krng.Sobol(2, krng.Source(1)), lambda points: points.point(5, 1)),
    (lambda: krng.LatinHypercube(9, 2, krng.Source(1)), lambda points: points.point(5, 1)),
    (lambda: krng.BitGenerator(1), lambda bits: bits.random_raw()),
])
def test_a_pickle_or_a_copy_goes_on_by_itself(make, use):
    original = make()
    use(original)
    twins = [pickle.loads(pickle.dumps(original, 0)), copy.deepcopy(original), copy.copy(original)]
    assert [use(twin) for twin in twins] == [use(original)] * 3


COPIERS = [copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x)),
           lambda x: pickle.loads(pickle.dumps(copy.deepcopy(x), 0))]


def descendant(source, names):
    for name in names:
        source = source.split(name)
    return source


@pytest.mark.parametrize("copier", COPIERS)
def test_sources_that_are_copied_together_stay_linked(copier):
    for paths in itertools.permutations(["", "a", "a", "abc", "d"], 4):
        rng = krng.Source(42)
        rng.split("d").seed(7)
        originals = [descendant(rng, path) for path in paths]
        for source in originals:
            source.next()
        twins = copier(originals)
        assert [twin.next() for twin in twins] == [source.next() for source in originals]
        assert list(map(krng.save_bytes, twins)) == list(map(krng.save_bytes, originals))


@pytest.mark.parametrize("copier", COPIERS)
def test_only_relatives_are_linked(copier):
    krng.seed(42)
    child, rng, stranger = copier([descendant(krng.default_source(), "a" * 2000),
                                   krng.default_source(), krng.Source(42)])
    child.next()
    assert [descendant(top, "a" * 2000).step()
            for top in (rng, stranger, krng.default_source())] == [1, 0, 0]


def test_a_childs_pickle_does_not_grow_with_its_siblings():
    rng = krng.Source(42)
    alone = pickle.dumps(rng.split("0"))
    assert pickle.dumps([rng.split(str(j)) for j in range(100)][0]) == alone


def test_the_pickles_of_release_0_2_load():
    data = (Path(__file__).parent / "data/release_0_2.pickle").read_bytes()
    rng, child, streams, gen, state, order, pool, bits = pickle.loads(data)
    assert rng.next() == krng.Source(42).at(1)
    assert child.next() == rng.split("child").next() == krng.Source(42).split("child").at(2)
    assert streams == krng.Streams(1) and state == streams.state(7)
    assert order(5) == krng.Permutation(1000, streams)(5)
    for loaded, fresh in [(gen, streams(7)), (bits.random_raw, krng.BitGenerator(42).random_raw),
                          (copy.copy(pool).acquire(1), krng.Pool(42, 3, 5, "xorwow").acquire(1))]:
        fresh()
        assert loaded() == fresh()


def test_a_pool_that_release_0_1_saved_with_no_seed_loads():
    body = struct.pack("<Q10sI4Q", 10, b"philox4x32", 2, 0, 0, 3, 0)
    record = struct.pack("<8sIIQ", b"\x89KRNG\r\n\x1a", 1, 2, len(body)) + body
    pool = krng.load_bytes(record + struct.pack("<I", zlib.crc32(record)))
    for each in (pool, copy.copy(pool), pickle.loads(pickle.dumps(pool))):
        assert (each.size(), each.first_id()) == (0, 3)


def test_a_lease_is_as_in_cpp():
    streams = krng.Streams(1)
    state, words = streams.state(2), streams(2)
    with state.acquire() as gen:
        assert gen.normal() == words.normal()
        assert state.spawn() == streams.state(2).spawn()  # the lease's words do not count yet
        for mistake in (state.acquire, gen.clone):
            with pytest.raises(ValueError, match="lease"):
                mistake()
    with pytest.raises(ValueError, match="the lease has ended"):
        gen.normal()
    words.discard(4)
    particle = np.array([(1.5, bytes(state))], "f8,V24")
    assert krng.GeneratorState(particle["f1"][0]).acquire()() == words()


def test_an_entropy_seed_can_be_printed_and_used_again():
    seed = krng.entropy_seed()
    assert seed != krng.entropy_seed()
    assert krng.Source(int(str(seed))).at(0) == krng.Source([seed]).at(0)
