"""The command line, progress, and krng stream. unit_tests/tools/model checks Philox's words."""

import os
import pty
import select
import subprocess
import unittest

import numpy as np
import program
from program import DATA


class Usage(program.Test):
    def test_help_and_version(self):
        overview = self.output("--help")
        for name in ("check", "fingerprint", "dump", "compare", "stream", "list"):
            self.assertIn(f"\n  {name} ", overview)
            self.assertIn(f"Usage: krng {name}", self.output(name, "--help"))
        self.assertRegex(self.output("--version"), r"^krng \d+\.\d+\.\d+\n$")

    def test_mistakes(self):
        self.refuses("Usage: krng")
        self.refuses("chekc", "chekc")
        self.refuses("B is required", "compare", "a")
        self.refuses("sideways", "stream", "--across", "sideways")
        self.refuses("--across", "stream", "--words-each", 2)
        self.refuses("from 1 to", "stream", "--across", "ids", "--words-each", 0)
        self.refuses("'mt19937' is no engine", "stream", "--engine", "mt19937")
        self.refuses("leave out --engine", "stream", "--engine", "xorwow", "--across", "pairs")
        for seed in ("-1", "1.5", "", "one", "e3", "2e19", 2**64):
            self.refuses("--seed must be a whole number", "stream", "--seed", seed)

    def test_numbers(self):
        outputs = {self.krng("stream", "-n", 4, "-s", seed).stdout
                   for seed in ("10", "010", "0xA", "1e1")}
        self.assertEqual(len(outputs), 1)

    def test_only_drawing_on_a_backend_starts_kokkos(self):
        chatty = {**os.environ, "KOKKOS_PRINT_CONFIGURATION": "1"}
        self.assertIn("Kokkos Version", self.output("dump", "normal", "-o", "a", env=chatty))
        for arguments in (["--help"], ["list"], ["compare", "a", "a"], ["stream", "-n", 1]):
            result = self.krng(*arguments, env=chatty)
            self.assertNotIn(b"Kokkos Version", result.stdout)
            self.assertEqual(result.stderr, b"")

    def test_a_terminal_gets_progress_and_no_binary(self):
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, terminal)
        self.refuses("binary", "stream", "-n", 1, stdout=terminal)
        self.refuses("binary", "dump", "normal", "-n", 1, "-f", "npy", stdout=terminal)
        subprocess.run(program.command("dump", "uniform", "-n", 2**20, "-o", "a.npy"),
                       stderr=terminal, check=True)
        self.assertTrue(select.select([screen], [], [], 60)[0])
        self.assertIn(b"dump: 50%", os.read(screen, 1000))

    @unittest.skipUnless(os.path.exists("/dev/full"), "needs /dev/full")
    def test_output_that_is_lost_is_an_error(self):
        with open("/dev/full", "wb") as full:
            for arguments in (["stream"], ["compare", DATA / "c_order.npy", DATA / "c_order.npy"]):
                self.refuses("No space left", *arguments, stdout=full)


class Stream(program.Test):
    def words(self, *arguments):
        return np.frombuffer(self.krng("stream", *arguments).stdout, "<u4")

    def test_a_closed_pipe_ends_it_quietly(self):
        with subprocess.Popen(program.command("stream"), stdout=subprocess.PIPE,
                              stderr=subprocess.PIPE) as process:
            start = process.stdout.read(400000)
            process.stdout.close()
            self.assertEqual((process.stderr.read(), process.wait()), (b"", 0))
        self.assertEqual(start, self.words("-n", 100000).tobytes())

    def test_each_engine_gives_the_words_behind_its_frozen_digest(self):
        # The digest's first row is Engine(key, 0), with the key of Streams(20111115).
        key = 0xF141CB8C417777B0
        for engine in self.listed("engines"):
            outputs = self.dump("--digest", f"{engine}/direct")[0]
            expected = outputs.astype(outputs.dtype.newbyteorder("<")).view("<u4")
            words = self.words("-e", engine, "-s", key, "-n", len(expected))
            self.assertEqual(words.tolist(), expected.tolist())

    def test_an_engine_is_interleaved_too(self):
        for engine in self.listed("engines"):
            short, long = (self.words("-e", engine, "--across", "ids", "--words-each", each,
                                      "-n", 10 * each).reshape(10, each) for each in (3, 4))
            self.assertEqual(short.tolist(), long[:, :3].tolist())
            self.assertEqual(len(set(long.flat)), 40)


if __name__ == "__main__":
    unittest.main()
