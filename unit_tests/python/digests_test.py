"""The package gives the frozen digests, but for a short list of them."""

from fnmatch import fnmatch

import pytest
from digest_routes import FROZEN, ROUTES

WITHOUT_A_ROUTE = {
    "arithmetic/*": "they test how a compiler treats single operations, and draw nothing",
    "linalg/*": "that part of krng is built on Kokkos Kernels",
    "scatter_sum/*": "they draw nothing, and their values are what a kernel's threads add up",
    "tally/*": "likewise; krng.load reads a tally's totals from its checkpoint",
}


def test_each_digest_has_a_route_or_a_reason():
    excused = {pattern: {key for key in FROZEN if fnmatch(key, pattern)}
               for pattern in WITHOUT_A_ROUTE}
    assert all(excused.values())
    assert set(FROZEN) - set(ROUTES) == set().union(*excused.values())


@pytest.mark.parametrize("key", ROUTES)
def test_the_route_gives_the_digest(key):
    value = 0xCBF29CE484222325
    for byte in ROUTES[key]().tobytes():
        value = (value ^ byte) * 0x100000001B3 & 0xFFFFFFFFFFFFFFFF
    assert value == FROZEN[key]
