"""The functions of ``krng::math`` as NumPy's ufuncs, with the bits that C++ gets on any backend.

Each has the name and the meaning of the C++ function, and ``sincos`` returns two arrays. As in C++,
the result is a ``float32`` if every argument is one, and otherwise a ``float64``. So a Python
number beside an array of ``float32`` counts as a ``double``. None of them warns or raises outside
its domain, where it returns NaN.

>>> krng.math.pow(2, [3, 10]).tolist()
[8.0, 1024.0]
"""

from typing import TYPE_CHECKING, Any

from . import _core

_ALIASES = {"fabs": "abs", "fmin": "min", "fmax": "max"}
__all__ = [*_core.ufuncs, *_ALIASES]
globals().update({name: _core.ufuncs.get(_ALIASES.get(name, name)) for name in __all__})

if TYPE_CHECKING:
    def __getattr__(name: str) -> Any: ...
