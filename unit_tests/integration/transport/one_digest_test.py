"""Runs the transport example in many ways.

Usage: one_digest_test.py DIGEST PROGRAM UNOPTIMISED_PROGRAM FAST_MATH_PROGRAM [LAUNCHER...]

With a launcher, which takes the number of ranks next, the last program is built for MPI.
"""

import itertools
import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

DIGEST, USUAL, UNOPTIMISED, FAST, *LAUNCHER = sys.argv[1:]


def launch(program, *options, threads=2, ranks=1):
    start = [*LAUNCHER, ranks] if LAUNCHER and program == FAST else []
    return subprocess.run([*map(str, [*start, program, *options])], capture_output=True, text=True,
                          env={**os.environ, "OMP_NUM_THREADS": str(threads),
                               "KOKKOS_NUM_THREADS": str(threads)})


def digests(*arguments, **settings):
    """Returns the digest of each execution space that ran."""
    result = launch(*arguments, **settings)
    assert result.returncode == 0, result.stdout + result.stderr
    return dict(re.findall(r"^(\w+)\n(?:  .*\n)*?  digest (\w+)", result.stdout, re.M))


class Transport(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.file = Path(folder.name) / "restart"

    def check(self, *arguments, **settings):
        with self.subTest(arguments=arguments, **settings):
            self.assertEqual(set(digests(*arguments, **settings).values()), {DIGEST})

    def test_threads_and_flags(self):
        for program, threads in itertools.product((USUAL, UNOPTIMISED, FAST), (1, 2, 7)):
            self.check(program, threads=threads)

    def test_stopped_on_one_space_and_resumed_on_each(self):
        for space in digests(USUAL):
            digests(FAST, "--on", space, "--stop", self.file, threads=7)
            self.check(USUAL, "--resume", self.file, threads=1)

    @unittest.skipUnless(LAUNCHER, "there is no MPI")
    def test_ranks(self):
        for ranks in (2, 3, 4):
            self.check(FAST, ranks=ranks)
        digests(FAST, "--stop", self.file, ranks=3)
        self.check(FAST, "--resume", self.file, ranks=2)

    def test_the_plain_program_depends_on_threads_and_on_flags(self):
        first = digests(USUAL, "--plain", threads=1)
        self.assertNotEqual(digests(USUAL, "--plain", threads=7), first)
        self.assertNotEqual(digests(FAST, "--plain", threads=1), first)

    def test_a_bad_restart_file_is_named(self):
        digests(USUAL, "--stop", self.file)
        self.file.write_bytes(self.file.read_bytes()[:1000])
        result = launch(USUAL, "--resume", self.file)
        self.assertEqual(result.returncode, 2)
        self.assertIn("cut off", result.stderr)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
