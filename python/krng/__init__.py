"""krng's random numbers in Python, with the bits that a C++ program gets on any backend.

Start with a ``Source``, whose methods return arrays. A ``Streams`` is one step of a source, and a
``Generator`` gives the numbers of one work item in that step.

>>> import krng
>>> rng = krng.Source(42)
>>> x = rng.normal(0.0, 2.0, size=1_000_000)  # krng::fill(x, rng, krng::Normal<double>{0, 2})
>>> gen = rng.at(7)(123456)                   # the generator of particle 123456 at step 7
>>> u, g = gen.uniform(), gen.gamma(2.5)

Ids and steps are integers from 0 to ``2**64 - 1``, and the seed of a ``Source`` may be larger. For
a negative one from C++, pass ``x % 2**64``.

Every call raises ``TypeError`` for an argument of the wrong type, and ``ValueError`` for one that
is out of range. Such a call takes no step and draws nothing. A checkpoint that cannot be read or
written raises ``CheckpointError``, which is a ``ValueError``.
"""

from . import _core, math
from ._bit_generator import BitGenerator
from ._catalog import distributions, quantile
from ._checkpoints import load, load_bytes, save, save_bytes
from ._core import CheckpointError
from ._digest import digest
from ._generator import Generator, GeneratorState, Lease, engine
from ._permutation import Permutation
from ._points import LatinHypercube, Sobol
from ._pool import Pool
from ._streams import Source, Streams, default_source, entropy_seed, seed
from ._sums import reproducible_sum
from ._tables import DiscreteTables, PiecewiseLinearTables
from ._window import Window

__version__: str = _core.version

__all__ = [
    "BitGenerator", "CheckpointError", "DiscreteTables", "Generator", "GeneratorState",
    "LatinHypercube", "Lease", "Permutation", "PiecewiseLinearTables", "Pool", "Sobol", "Source",
    "Streams", "Window", "default_source", "digest", "distributions", "engine", "entropy_seed",
    "load", "load_bytes", "math", "quantile", "reproducible_sum", "save", "save_bytes", "seed",
    "simd_path",
]


def simd_path() -> str:
    """Returns the name of the instruction set that fills use. All of them give the same values.

    It is the widest that the processor has, unless the environment variable ``KRNG_SIMD`` names
    another. Raises ``ValueError`` if that variable names none that can be used.

    >>> krng.simd_path() in ("portable", "avx2", "avx512", "neon")
    True
    """
    return _core.simd_path()
