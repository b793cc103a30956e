"""krng's words for NumPy's own distributions, and so for SciPy's."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from ._arguments import integer
from ._generator import Generator
from ._streams import Source, Streams, family_of

_ENGINE = "philox4x32"


class BitGenerator(np.random.BitGenerator):
    """Gives krng's random words to ``numpy.random.Generator``, and so to SciPy.

    Only the words are krng's. NumPy's own algorithms turn them into values, so of its methods only
    ``random()`` has the bits of a C++ program. ``seed`` says whose words they are:

    - for an integer or a list of them, those of ``Source(seed).next()(0)``;
    - for a ``Source``, those of id 0 in its next step, which it takes;
    - for a ``Streams``, those of id 0;
    - for a ``Generator``, those of a clone of it;
    - for a ``numpy.random.SeedSequence``, which NumPy's ``spawn()`` passes, those of two seeds that
      it generates.

    Raises ``ValueError`` for a ``Lease``, and for a generator whose engine is not ``philox4x32``.

    >>> import numpy
    >>> rng = numpy.random.Generator(krng.BitGenerator(42))
    >>> rng.random() == krng.Source(42).at(0)(0).random()
    True
    """

    def __init__(self, seed: int | Iterable[int] | Source | Streams | Generator
                 | np.random.SeedSequence) -> None:
        if hasattr(self, "_engine"):  # NumPy's generators hold the address of the first one
            raise TypeError("krng: a BitGenerator is made only once; set its state instead")
        given: Any = seed
        if isinstance(seed, np.random.SeedSequence):
            given = seed.generate_state(2, np.uint64)
        generator = given.clone() if isinstance(given, Generator) else family_of(given)(0)
        if generator._engine.name() != _ENGINE:
            raise ValueError(f"krng: a BitGenerator needs a generator of the engine {_ENGINE}")
        self._engine = generator._engine
        self._sequence = (seed if isinstance(seed, np.random.SeedSequence)
                          else np.random.SeedSequence(self._engine.state()))
        super().__init__(self._sequence)
        self._engine.lend_to_numpy(getattr(self, "capsule"))  # older stubs of NumPy lack it

    @property
    def state(self) -> Mapping[str, Any]:
        """The position in the words, as a dictionary. Assign it again to go back to that position.

        Assigning raises ``TypeError`` for anything but a dictionary, and ``ValueError`` for one
        that is not the state of a ``krng.BitGenerator``.
        """
        with self.lock:
            return {"bit_generator": "krng", "state": self._engine.state()}

    @state.setter
    def state(self, value: Mapping[str, Any]) -> None:
        if not isinstance(value, Mapping):
            raise TypeError(f"krng: the state must be a dictionary; got {value!r}")
        if value.get("bit_generator") != "krng":
            raise ValueError("krng: the state must be that of a krng.BitGenerator")
        words = [integer(word, "a state's word", 0, 2**32 - 1) for word in value.get("state", [])]
        with self.lock:
            self._engine.set_state(words)

    def __reduce__(self) -> Any:
        # NumPy 1 pickles a Generator from this very form: a class, one argument and the state.
        return BitGenerator, (self._sequence,), self.state

    def __setstate__(self, state: Mapping[str, Any]) -> None:
        self.state = state
