"""krng's words for NumPy's own distributions, and so for SciPy's."""

import math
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
    - for ``None``, those of a new integer of 128 bits, which its seed sequence keeps;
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
                 | np.random.SeedSequence | None = None) -> None:
        if hasattr(self, "_engine"):  # NumPy's generators hold the address of the first one
            raise TypeError("krng: a BitGenerator is made only once; set its state instead")
        given: Any = seed
        sequence = None
        if isinstance(seed, np.random.SeedSequence):
            sequence, given = seed, seed.generate_state(2, np.uint64)
        elif seed is None or (isinstance(seed, int) and seed >= 2**64):
            sequence = np.random.SeedSequence(seed)
            given = sequence.entropy
        generator = given.clone() if isinstance(given, Generator) else family_of(given)(0)
        if generator._origin.name() != _ENGINE:
            raise ValueError(f"krng: a BitGenerator needs a generator of the engine {_ENGINE}")
        self._engine = generator._origin
        self._sequence = sequence or np.random.SeedSequence(self._engine.state())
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

    def advance(self, delta: int) -> "BitGenerator":
        """Moves on as if ``delta`` values of ``random_raw`` had been drawn, and returns itself.

        A negative ``delta`` goes back, and the period is ``2**121``. The first ``2**57`` values are
        all that the C++ generator has. The rest come from other keys of Philox, and so are not
        those of any other id.
        """
        words = 2 * integer(delta, "delta", -math.inf, math.inf) % 2**122
        with self.lock:
            self._engine.advance(*divmod(words, 2**58))
        return self

    def jumped(self, jumps: int = 1) -> "BitGenerator":
        """Returns a new bit generator that is ``jumps * 2**64`` values ahead of this one."""
        with self.lock:
            ahead = Generator(self._engine).clone()
        ahead._origin.advance(integer(jumps, "jumps", -math.inf, math.inf) * 2**7 % 2**64, 0)
        return BitGenerator(ahead)

    def spawn(self, n_children: int) -> list["BitGenerator"]:
        """Returns independent bit generators, and new ones at every call."""
        children = self._sequence.spawn(integer(n_children, "n_children", 0, 2**31 - 1))
        return [BitGenerator(child) for child in children]

    def __reduce__(self) -> Any:
        # NumPy 1 pickles a Generator from this very form: a class, one argument and the state.
        return BitGenerator, (self._sequence,), self.state

    def __setstate__(self, state: Mapping[str, Any]) -> None:
        self.state = state
