"""The library's values, from one krng_draws process."""

import subprocess

import numpy as np


class Draws:
    def __init__(self, program):
        self._process = subprocess.Popen([program], stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._process.communicate()

    def _ask(self, request):
        self._process.stdin.write(f"{request}\n".encode())
        self._process.stdin.flush()
        return self._process.stdout.readline().decode()

    def samplers(self):
        """Every "name<type>" of the catalog."""
        return self._ask("list").split()

    def __call__(self, name, value_type, arguments, seed, count):
        """A fill of `count` values; vectors are the rows of a matrix."""
        reply = self._ask(f"{name} {value_type} ({arguments}) {seed} {count}")
        if not reply.startswith("ok "):
            raise RuntimeError(f"{name}<{value_type}>({arguments}): {reply or 'krng_draws ended'}")
        _, dtype, components = reply.split()
        size = count * int(components) * np.dtype(dtype).itemsize
        values = np.frombuffer(self._process.stdout.read(size), dtype)
        return values.reshape((count,) if components == "1" else (count, int(components)))
