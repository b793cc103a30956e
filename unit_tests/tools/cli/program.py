"""What the tests of the krng program share. Each test takes the program as its first argument."""

import io
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import numpy as np

PROGRAM = os.path.abspath(sys.argv.pop(1))
DATA = Path(__file__).resolve().parent / "data"
ROOT = DATA.parents[3]


def command(*arguments):
    return [PROGRAM, *map(str, arguments)]


class Test(unittest.TestCase):
    """Runs in an empty folder of its own."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(folder.name)

    def krng(self, *arguments, status=0, **options):
        """Checks the exit code, and returns the finished process."""
        options.setdefault("stdout", subprocess.PIPE)
        result = subprocess.run(command(*arguments), stderr=subprocess.PIPE, check=False, **options)
        self.assertEqual(result.returncode, status, (arguments, result.stdout, result.stderr))
        return result

    def output(self, *arguments, **options):
        return self.krng(*arguments, **options).stdout.decode()

    def refuses(self, cause, *arguments, **options):
        result = self.krng(*arguments, status=2, **options)
        self.assertIn(cause, result.stderr.decode())
        self.assertFalse(result.stdout)

    def dump(self, *arguments):
        return np.load(io.BytesIO(self.krng("dump", "-f", "npy", *arguments).stdout))

    def listed(self, what):
        """Returns the backends or the engines."""
        line = next(line for line in self.output("list").splitlines() if line.startswith(what))
        return line.split(": ")[1].split(", ")

    def peak_megabytes(self, *arguments):
        # A sanitizer would hold on to freed memory.
        asan = os.environ.get("ASAN_OPTIONS", "") + ":quarantine_size_mb=0"
        with subprocess.Popen(command(*arguments), stdout=subprocess.DEVNULL,
                              env={**os.environ, "ASAN_OPTIONS": asan}) as process:
            _, status, usage = os.wait4(process.pid, 0)
        self.assertEqual(status, 0)
        return usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
