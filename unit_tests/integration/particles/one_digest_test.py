"""Runs pic.cpp or dsmc.cpp in many ways.

Usage: one_digest_test.py DIGEST SOURCE PROGRAM NATIVE_PROGRAM ORDINARY_PROGRAM [LAUNCHER...]

The launcher, which takes the number of ranks next, is given if the programs use MPI.
"""

import itertools
import os
import re
import subprocess
import sys
import tempfile
import unittest
from collections import Counter
from pathlib import Path

DIGEST, SOURCE, USUAL, NATIVE, ORDINARY, *LAUNCHER = sys.argv[1:]


def launch(program, *options, threads=2, ranks=1):
    start = [*LAUNCHER, ranks] if LAUNCHER else []
    return subprocess.run([*map(str, [*start, program, *options])], capture_output=True, text=True,
                          env={**os.environ, "OMP_NUM_THREADS": str(threads),
                               "KOKKOS_NUM_THREADS": str(threads)})


def output(*arguments, **settings):
    """Fails if the program does, as it will when a physical answer is wrong."""
    result = launch(*arguments, **settings)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def digest(*arguments, **settings):
    return re.search(r"digest (\w+)", output(*arguments, **settings))[1]


def lines_by_version():
    """Counts the lines of code that are in both versions, or in the one that they name."""
    version = "both"
    counts = Counter()
    for line in map(str.strip, Path(SOURCE).read_text().splitlines()):
        switches = {"#ifdef ORDINARY": "ordinary", "#ifndef ORDINARY": "krng", "#else": "krng",
                    "#endif": "both"}
        if line in switches:
            version = switches[line]
        elif line and not line.startswith("//"):
            counts[version] += 1
    return counts


class Particles(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.file = Path(folder.name) / "restart"

    def check(self, *arguments, **settings):
        with self.subTest(arguments=arguments, **settings):
            self.assertEqual(digest(*arguments, **settings), DIGEST)

    def test_backends_and_threads(self):
        for program, threads in itertools.product((USUAL, NATIVE), (1, 2, 7)):
            self.check(program, threads=threads)

    def test_stopped_by_one_build_and_resumed_by_the_other(self):
        for first, second in (USUAL, NATIVE), (NATIVE, USUAL):
            output(first, "--stop", self.file, threads=7)
            self.check(second, "--resume", self.file)

    @unittest.skipUnless(LAUNCHER, "the program has one rank")
    def test_ranks(self):
        for ranks in (2, 3, 4):
            self.check(USUAL, ranks=ranks)
        output(USUAL, "--stop", self.file, ranks=3)
        self.check(NATIVE, "--resume", self.file, ranks=2)

    def test_the_ordinary_program_is_right_but_has_no_one_result(self):
        self.assertNotEqual(digest(ORDINARY, threads=1), digest(ORDINARY, threads=7))

    def test_at_most_a_fifth_of_the_lines_differ(self):
        lines = lines_by_version()
        print(dict(lines))
        for version in "ordinary", "krng":
            self.assertIn(lines[version], range(1, (lines["both"] + lines[version]) // 5 + 1))

    def test_a_bad_restart_file_is_named(self):
        output(USUAL, "--stop", self.file)
        self.file.write_bytes(self.file.read_bytes()[:1000])
        result = launch(USUAL, "--resume", self.file)
        self.assertEqual(result.returncode, 2)
        self.assertIn("cut off", result.stderr)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
